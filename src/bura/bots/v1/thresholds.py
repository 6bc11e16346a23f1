"""Raising and folding at fixed chances of winning the deal, as a network judges them.

The chances are compared as whole-number logits, so that every processor decides alike.
"""

from hashlib import sha256
from itertools import islice

from bura.bots.v1.network import WIN_CHANCES, Network
from bura.bots.v1.observing import observe_sight
from bura.kernel.bits import PACK_SIZE, is_bura, is_moscow, suit_of
from bura.kernel.sight import (
    Sight,
    tally,
    their_hand,
    their_part,
    they_hide_trump_card,
    to_sight,
)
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
    if sight.is_my_turn:
        seen = observe_sight(sight)
        return int(network.outputs(seen.features, WIN_CHANCES)[seen.is_open].max())
    # The network judges only for the seat on turn, so it is asked in their place.
    theirs = (_imagined(sight, f"{seed}:{world}") for world in range(_WORLDS))
    return -sorted(_win_logit(network, each, seed) for each in theirs)[_WORLDS // 2]


def _imagined(mine: Sight, key: str) -> Sight:
    """The other seat's sight, with the cards that I have not seen dealt at random."""
    known = tally(mine)
    unseen = [1 << card for card in range(PACK_SIZE) if known.unseen >> card & 1]
    unseen.sort(key=lambda card: sha256(f"{key}:{card}".encode()).digest())
    if they_hide_trump_card(mine, known):
        unseen.insert(0, mine.trump_card)
    shown, hidden = their_hand(mine)
    for _ in unseen:  # a combination would have taken effect already
        hand = shown | sum(unseen[:hidden])
        if not is_moscow(hand) and not is_bura(hand, suit_of(mine.trump_card)):
            break
        unseen.append(unseen.pop(0))
    hand, rest = shown | sum(unseen[:hidden]), iter(unseen[hidden:])
    tricks = []
    for trick in mine.tricks:
        seen, missing = their_part(trick)
        answer = seen | sum(islice(rest, missing)) if trick.i_led else 0
        answer = trick.answer if trick.is_face_up else answer
        tricks.append(trick._replace(i_led=not trick.i_led, i_took=not trick.i_took, answer=answer))
    return mine._replace(seat=1 - mine.seat, hand=hand, is_my_turn=1, tricks=tricks)
