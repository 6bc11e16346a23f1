"""Raising and folding at fixed chances of winning the deal, as a network judges them.

The chances are compared as whole-number logits, so that every processor decides alike.
"""

from hashlib import sha256
from itertools import islice

from bura.bots.network import Network
from bura.bots.v1.layout import LAYOUT
from bura.bots.v1.terms import THEY, they_hide_trump_card
from bura.kernel.bits import PACK_SIZE, suit_of
from bura.kernel.sight import Sight, hand_of, part_of, tally, to_sight
from bura.kernel.state import is_combination
from bura.kernel.witness import Trick
from bura.rules import Action, View
from bura.rules.raising import ACCEPT, FOLD, RAISE

_RAISE_FROM = 1_735  # 70%, as a logit in the network's units
_COUNTER_FROM = 2_839  # 80%
# 35%. Folding pays only under 25%, but the estimate ignores what the raise itself gives away.
_FOLD_BELOW = -1_268
_WORLDS = 9


def choose_call(network: Network, view: View, seed: int) -> Action | None:
    """Raise, accept or fold. None means to play a card."""
    if not view.offer and RAISE not in view.legal:
        return None
    logit = _win_logit(network, to_sight(view.as_single_deal()), seed)
    if not view.offer:
        return RAISE if logit >= _RAISE_FROM else None
    if RAISE in view.legal and logit >= _COUNTER_FROM:
        return RAISE
    would_lose_match = view.score[1 - view.side] + view.value >= view.rules.to
    return FOLD if logit < _FOLD_BELOW and not would_lose_match else ACCEPT


def _win_logit(network: Network, sight: Sight, seed: int) -> int:
    if sight.turn == 0:
        seen = LAYOUT.observe_sight(sight)
        return int(network.outputs(seen.features, LAYOUT.win_chances)[seen.is_open].max())
    # The network judges only for the seat on turn, so it is asked in their place.
    theirs = (_imagined(sight, f"{seed}:{world}") for world in range(_WORLDS))
    return -sorted(_win_logit(network, each, seed) for each in theirs)[_WORLDS // 2]


def _imagined(mine: Sight, key: str) -> Sight:
    """The other seat's sight, with the cards that I have not seen dealt at random."""
    known = tally(mine)
    unseen = [1 << card for card in range(PACK_SIZE) if known.unseen >> card & 1]
    unseen.sort(key=lambda card: sha256(f"{key}:{card}".encode()).digest())
    if they_hide_trump_card(mine):
        unseen.insert(0, mine.trump_card)
    shown, hidden = hand_of(mine, THEY)
    for _ in unseen:  # a combination would have taken effect already
        hand = shown | sum(unseen[:hidden])
        if not is_combination(mine.game, hand, suit_of(mine.trump_card)):
            break
        unseen.append(unseen.pop(0))
    hand, rest = shown | sum(unseen[:hidden]), iter(unseen[hidden:])
    tricks = []
    for trick in mine.tricks:
        seen, missing = part_of(trick, THEY)
        tricks.append(_reversed(trick, seen | sum(islice(rest, missing))))
    return mine._replace(hand=hand, turn=0, trick=_reversed(mine.trick, shown), tricks=tricks)


def _reversed(trick: Trick, their_part: int) -> Trick:
    """As the other seat saw it."""
    my_part = trick.parts[0] if trick.contenders & 1 else trick.parts[0] & trick.returned
    return trick._replace(
        leader=1 - trick.leader,
        taker=1 - trick.taker,
        parts=(their_part, my_part, 0, 0),
        played=_swapped(trick.played),
        contenders=_swapped(trick.contenders),
    )


def _swapped(seats: int) -> int:
    return seats >> 1 | (seats & 1) << 1
