"""The games of the family, as data. Nothing else asks for a game's name."""

from enum import StrEnum
from typing import Literal, NamedTuple

from bura.rules.cards import PACK, Cards, Rank

BuraWins = Literal["deal", "trick"]
Discards = Literal["hidden", "open"]

LONGEST_MATCH = 21  # the most that `to` may be
SHORT_PACK: Cards = tuple(card for card in PACK if card.rank >= Rank.JACK)


class DealEnd(StrEnum):
    CLAIM = "claim"  # a seat claims the target, truly or not
    REACH = "reach"  # a side's pile reaches the target
    COUNT = "count"  # every card is played


class Preset(NamedTuple):
    pack: Cards
    hand_size: int
    deal_end: DealEnd
    target: int
    options: tuple[str, ...]  # what a table may choose, in the order that they are written
    seat_counts: tuple[int, ...] = (2,)
    discards: Discards = "hidden"
    has_moscow: bool = False
    has_bura: bool = True
    molodka_claims: bool = False
    scores_penalties: bool = False
    to: int = 11
    raises: bool = True


PRESETS = {
    "standard": Preset(
        PACK,
        hand_size=3,
        deal_end=DealEnd.CLAIM,
        target=31,
        options=("seats", "bura_wins", "to", "raises"),
        has_moscow=True,
        molodka_claims=True,
        to=1,
        raises=False,
    ),
    "georgian3": Preset(
        SHORT_PACK,
        hand_size=3,
        deal_end=DealEnd.CLAIM,
        target=31,
        options=("seats", "to", "raises"),
    ),
    "georgian5": Preset(
        PACK,
        hand_size=5,
        deal_end=DealEnd.REACH,
        target=61,
        options=("seats", "to", "raises"),
        seat_counts=(2, 4),
        discards="open",
    ),
    "burkozel": Preset(
        PACK,
        hand_size=4,
        deal_end=DealEnd.COUNT,
        target=31,  # a loser with this many gets the least penalty
        options=("seats", "discards", "to"),
        seat_counts=(2, 3, 4),
        has_bura=False,
        scores_penalties=True,
        to=12,
        raises=False,
    ),
}
