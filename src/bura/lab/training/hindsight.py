"""What training sees and play never does: both hands, and where each legal move would lead."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bura.coach.critic import CRITIC_FEATURES, describe
from bura.kernel.bits import (
    PACK_SIZE,
    RANKS,
    Ints,
)
from bura.kernel.compiler import compiled
from bura.kernel.encoding import suit_order
from bura.kernel.moves import LONGEST_MENU
from bura.kernel.sight import tally
from bura.kernel.state import PLAYING, after, half_points
from bura.kernel.tables import Tables, setup_at, sight_at, state_at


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
        describe(features[row], state_at(tables, row), setup_at(tables, row), seat)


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
            describe(found.features[listed], ahead, setup, seat)
            found.places[listed] = row * moves.shape[1] + choice
            found.keeps_turn[listed] = ahead.turn == state.turn
            listed += 1
    return listed
