"""What training sees and play never does: both hands, and where each legal move would lead."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import (
    ACES,
    HAND_SIZE,
    PACK_SIZE,
    RANKS,
    TARGET,
    TENS,
    Ints,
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
from bura.kernel.compiler import compiled
from bura.kernel.deck import draw
from bura.kernel.encoding import by_strength, card_face, flag, gauge, one_of, share, suit_order
from bura.kernel.moves import BEAT, LONGEST_MENU, SLOTS, answer_menu, menu_move
from bura.kernel.sight import tally
from bura.kernel.state import PLAYING, Setup, Side, State, after, half_points
from bura.kernel.tables import Tables, setup_at, sight_at, state_at

CRITIC_FEATURES = 192
NOBODY = -1  # the fixed opponent's seat, at a table of pure self-play


class Successors(NamedTuple):
    """One move ahead. Positions that play goes on from are listed for the critic to judge."""

    values: NDArray[np.float32]  # by table and choice: the mover's score, if the deal ends
    features: NDArray[np.uint8]
    places: Ints  # each listed position's index in the flattened `values`
    keeps_turn: NDArray[np.bool_]


def critic_features(tables: Tables, opponent_seats: Ints) -> NDArray[np.uint8]:
    features = np.empty((len(opponent_seats), CRITIC_FEATURES), np.uint8)
    _describe_tables(tables, opponent_seats, features)
    return features


def successors(tables: Tables, opponent_seats: Ints, moves: Ints) -> Successors:
    """Try each table's moves, skipping negative ones. All of them meet the same stock."""
    most = len(moves) * LONGEST_MENU
    found = Successors(
        np.zeros(moves.shape, np.float32),
        np.empty((most, CRITIC_FEATURES), np.uint8),
        np.empty(most, np.int64),
        np.empty(most, np.bool_),
    )
    listed = _look_ahead(tables, opponent_seats, moves, found)
    return Successors(
        found.values, found.features[:listed], found.places[:listed], found.keeps_turn[:listed]
    )


def hidden_cards(tables: Tables, rows: Ints) -> NDArray[np.int8]:
    """What the belief outputs should say: 1 or 0, and -1 for a card that the mover has seen."""
    truth = np.empty((len(rows), 2, PACK_SIZE), np.int8)
    _locate(tables, rows, truth)
    return truth.reshape(len(rows), 2 * PACK_SIZE)


@compiled
def _locate(tables: Tables, rows: Ints, truth: Any) -> None:
    for i, row in enumerate(rows):
        state, sight = state_at(tables, row), sight_at(tables, row)
        known = tally(sight)
        for suit, start in enumerate(suit_order(sight, known)):
            for rank in range(RANKS):
                for place, cards in enumerate((state.waiter.hand, state.mover.face_down)):
                    is_unseen, is_there = (
                        known.unseen >> start + rank & 1,
                        cards >> start + rank & 1,
                    )
                    truth[i, place, suit * RANKS + rank] = is_there if is_unseen else -1


@compiled
def _describe_tables(tables: Tables, opponent_seats: Ints, features: Any) -> None:
    for row, seat in enumerate(opponent_seats):
        _describe(features[row], state_at(tables, row), setup_at(tables, row), seat)


@compiled
def _look_ahead(tables: Tables, opponent_seats: Ints, moves: Ints, found: Successors) -> int:
    listed = 0
    for row, seat in enumerate(opponent_seats):
        state, setup = state_at(tables, row), setup_at(tables, row)
        for choice, move in enumerate(moves[row]):
            if move < 0:
                continue
            ahead = after(state, move, setup, None)
            if ahead.ending != PLAYING:
                found.values[row, choice] = half_points(ahead, state.turn) / 2
                continue
            _describe(found.features[listed], ahead, setup, seat)
            found.places[listed] = row * moves.shape[1] + choice
            found.keeps_turn[listed] = ahead.turn == state.turn
            listed += 1
    return listed


@compilable
def _describe(out: Any, state: State, setup: Setup, opponent_seat: int) -> None:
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
