"""What the first champion's critic sees: both hands and both piles, but not the stock's order.

Changing this changes what its released weights mean.
"""

from typing import Any

from bura.bots.v1.terms import HAND_SIZE, TARGET, by_strength, split
from bura.kernel.bits import (
    ACES,
    PACK_SIZE,
    TENS,
    beaten_by,
    beaters_of,
    can_beat,
    count,
    highest,
    points,
    rank_of,
    suit_of,
)
from bura.kernel.compilable import compilable
from bura.kernel.deck import stock_of
from bura.kernel.encoding import card_face, flag, gauge, one_of, share
from bura.kernel.standing import Standing
from bura.kernel.state import Setup, State

CRITIC_FEATURES = 192


@compilable
def describe(out: Any, state: State, standing: Standing, setup: Setup, learner_side: int) -> None:
    """The whole position from the mover's side, but for the order of the stock.

    `learner_side` is `NOBODY`, unless a fixed opponent has the other seat.
    """
    each = (PACK_SIZE - state.drawn) // 2
    stock, table, trumps = stock_of(setup.game, setup.deck, state.drawn), state.table, setup.trumps
    mover, waiter = state.hands[0], state.hands[1] & ~table
    at = _describe_hand(out, 0, mover, waiter, table, stock, trumps)
    at = _describe_hand(out, at, waiter, mover, table, stock, trumps)
    at = _describe_pile(out, at, state.piles[0], state.face_down, table)
    at = _describe_pile(out, at, state.piles[1], state.face_down, table)
    at = one_of(out, at, count(table), HAND_SIZE + 1)
    at = flag(out, at, table & trumps)
    at = gauge(out, at, points(table), 7, 4)
    at = share(out, at, rank_of(highest(table)) if table else 0, 8)
    at = flag(out, at, table != 0 and can_beat(mover, table, trumps))
    at = gauge(out, at, 2 * each, 10, 3)
    at = share(out, at, 4 * count(stock & trumps), 2 * each)
    at = share(out, at, 8 * count(stock & ACES), 2 * each)
    at = share(out, at, 8 * count(stock & TENS), 2 * each)
    at = flag(out, at, not setup.game.bura_ends_deal)
    at = flag(out, at, learner_side == 1 - state.turn)
    at = flag(out, at, learner_side == state.turn)
    if at != CRITIC_FEATURES:
        raise AssertionError("the critic's features do not fill their row")


@compilable
def _describe_hand(
    out: Any, at: int, hand: int, other: int, table: int, stock: int, trumps: int
) -> int:
    for card in by_strength(hand, trumps):
        beaters = beaters_of(card, trumps) if card else 0
        at = card_face(out, at, card, trumps)
        at = flag(out, at, beaters & other & suit_of(card))
        at = share(out, at, count(beaters & (stock | other) & suit_of(card)), 4)
        at = flag(out, at, (hand ^ card) & suit_of(card))
        at = flag(out, at, table & beaten_by(card, trumps))
    _, middle, _ = split(hand)
    group = hand & suit_of(middle)
    group = group if count(group) > 1 else 0
    at = one_of(out, at, count(group) - 2, 2)
    at = share(out, at, points(group), 12)
    at = flag(out, at, 0 < count(group) <= count(other) and can_beat(other, group, trumps))
    at = one_of(out, at, count(hand & trumps) - 1, 2)
    at = flag(out, at, count(hand & ACES) == 2)
    return share(out, at, points(hand), 16)


@compilable
def _describe_pile(out: Any, at: int, pile: int, hidden: int, table: int) -> int:
    total, face_up, face_down = points(pile), pile & ~hidden, pile & hidden
    at = gauge(out, at, total, 2, 15)
    at = flag(out, at, total >= TARGET)
    at = flag(out, at, total + points(table) >= TARGET)
    at = gauge(out, at, points(face_up), 3, 10)
    at = flag(out, at, points(face_up) >= TARGET)
    at = flag(out, at, points(face_up | table) >= TARGET)
    at = gauge(out, at, count(face_down), 1, 5)
    at = share(out, at, count(face_down), 8)
    return share(out, at, points(face_down), 10)
