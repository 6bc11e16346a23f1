"""A table's rules as whole numbers, which compiled code can take as data or as constants."""

from functools import cache
from typing import NamedTuple

from bura.kernel.bits import to_bits
from bura.rules import Rules, UnsupportedRules
from bura.rules.presets import DealEnd, Preset

KERNEL = "the kernel"
MOST_SEATS, MOST_SIDES, MOST_HELD = 4, 3, 5
NOBODY = -1


class Game(NamedTuple):
    pack: int
    pack_size: int
    hand_size: int
    seats: int
    sides: int
    target: int
    has_claim: int
    ends_at_target: int
    has_moscow: int
    has_bura: int
    molodka_claims: int
    scores_penalties: int
    # The rest are options. Tables that differ only in these can share a batch and a network.
    bura_ends_deal: int
    hides_discards: int
    to: int
    raises: int


FIXED_FIELDS = Game._fields.index("bura_ends_deal")


def fits_kernel(rules: Rules) -> bool:
    """Not if hands are too large, or would not stay equal."""
    is_small = rules.hand_size <= MOST_HELD and rules.seats <= MOST_SEATS
    return is_small and len(rules.pack) % rules.seats == 0


def to_game(rules: Rules) -> Game:
    """Raises `UnsupportedRules` unless they fit the kernel."""
    return _to_game(rules, rules.preset)


@cache
def _to_game(rules: Rules, preset: Preset) -> Game:
    if not fits_kernel(rules):
        raise UnsupportedRules(KERNEL, rules)
    return Game(
        pack=to_bits(rules.pack),
        pack_size=len(rules.pack),
        hand_size=rules.hand_size,
        seats=rules.seats,
        sides=rules.sides,
        target=rules.target,
        has_claim=int(preset.deal_end is DealEnd.CLAIM),
        ends_at_target=int(preset.deal_end is DealEnd.REACH),
        has_moscow=int(preset.has_moscow),
        has_bura=int(preset.has_bura),
        molodka_claims=int(preset.molodka_claims),
        scores_penalties=int(preset.scores_penalties),
        bura_ends_deal=int(rules.bura_wins == "deal"),
        hides_discards=int(rules.discards == "hidden"),
        to=rules.to,
        raises=int(rules.raises),
    )
