"""The champion's critic: a network that sees both hands and both piles, but not the stock's order.

It measures luck once a game is over, and never judges a decision. Changing its features changes
what the released weights mean.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bura.bots.v1.network import UNIT, Floats, Network
from bura.kernel.bits import (
    ACES,
    HAND_SIZE,
    PACK_SIZE,
    TARGET,
    TENS,
    beaten_by,
    beaters_of,
    count,
    highest,
    points,
    rank_of,
    split,
    suit_of,
)
from bura.kernel.compilable import compilable
from bura.kernel.deck import draw
from bura.kernel.encoding import by_strength, card_face, flag, gauge, one_of, share
from bura.kernel.moves import BEAT, SLOTS, answer_menu, menu_move
from bura.kernel.state import Setup, Side, State

CRITIC_FEATURES = 192
NOBODY = -1  # the fixed opponent's seat, at a table of pure self-play

_WEIGHTS = Path(__file__).parent / "weights" / "critic-1.npz"


@cache
def load_critic() -> Network:
    with np.load(_WEIGHTS) as arrays:
        return Network(tuple(arrays[f"arr_{i}"].astype(np.float64) for i in range(len(arrays))))


def mover_chances(features: NDArray[np.uint8]) -> Floats:
    """The mover's win chance for each row that `describe` wrote."""
    return to_chances(load_critic().outputs(features, slice(0, 1))[:, 0])


def to_chances(logits: Any) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / (2 * UNIT))
    return chances


@compilable
def describe(out: Any, state: State, setup: Setup, opponent_seat: int) -> None:
    """The whole position from the mover's side, but for the order of the stock."""
    each = (PACK_SIZE - state.drawn) // 2
    stock = draw(setup.deck, state.drawn, each) | draw(setup.deck, state.drawn + 1, each)
    mover, waiter, table, trumps = state.mover, state.waiter, state.table, setup.trumps
    at = _describe_hand(out, 0, mover.hand, waiter.hand, table, stock, trumps)
    at = _describe_hand(out, at, waiter.hand, mover.hand, table, stock, trumps)
    at = _describe_pile(out, at, mover, table)
    at = _describe_pile(out, at, waiter, table)
    at = one_of(out, at, count(table), HAND_SIZE + 1)
    at = flag(out, at, table & trumps)
    at = gauge(out, at, points(table), 7, 4)
    at = share(out, at, rank_of(highest(table)) if table else 0, 8)
    at = flag(out, at, table != 0 and _can_beat(mover.hand, table, trumps))
    at = gauge(out, at, 2 * each, 10, 3)
    at = share(out, at, 4 * count(stock & trumps), 2 * each)
    at = share(out, at, 8 * count(stock & ACES), 2 * each)
    at = share(out, at, 8 * count(stock & TENS), 2 * each)
    at = flag(out, at, not setup.bura_ends_deal)
    at = flag(out, at, opponent_seat == state.turn)
    at = flag(out, at, opponent_seat == 1 - state.turn)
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
    at = flag(out, at, 0 < count(group) <= count(other) and _can_beat(other, group, trumps))
    at = one_of(out, at, count(hand & trumps) - 1, 2)
    at = flag(out, at, count(hand & ACES) == 2)
    return share(out, at, points(hand), 16)


@compilable
def _describe_pile(out: Any, at: int, side: Side, table: int) -> int:
    total = points(side.face_up | side.face_down)
    at = gauge(out, at, total, 2, 15)
    at = flag(out, at, total >= TARGET)
    at = flag(out, at, total + points(table) >= TARGET)
    at = gauge(out, at, points(side.face_up), 3, 10)
    at = flag(out, at, points(side.face_up) >= TARGET)
    at = flag(out, at, points(side.face_up | table) >= TARGET)
    at = gauge(out, at, count(side.face_down), 1, 5)
    at = share(out, at, count(side.face_down), 8)
    return share(out, at, points(side.face_down), 10)


@compilable
def _can_beat(hand: int, lead: int, trumps: int) -> bool:
    return menu_move(answer_menu(hand, lead, trumps), 0) & ~SLOTS == BEAT
