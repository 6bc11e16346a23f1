"""Many deals at once, stepped together."""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import PACK_SIZE, Ints
from bura.kernel.compilable import inlined
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle, trump_card
from bura.kernel.moves import legal_menu, menu_move, menu_size
from bura.kernel.sight import MOST_TRICKS, TRICK, Sight
from bura.kernel.state import PLAYING, Setup, Side, State, after, half_points, start, to_setup
from bura.kernel.yardsticks import steady_move

# More than a deal can hold. It also spaces the arena's seeds, so changing it changes every match.
MOST_MOVES = 3 * MOST_TRICKS + 1

# A state is stored as a row: the mover's side, the waiter's side, then its other fields.
HAND, TURN, TABLE, DRAWN, ENDING = 0, 6, 7, 9, 11
_STATE_LENGTH = 12


class Tables(NamedTuple):
    """A deal in each row. Compiled functions take the whole, and the rows to work on.

    They check no bounds: every row must exist, and have its place in the other arrays given.
    """

    decks: Ints
    bura_ends_deal: Ints
    states: Ints
    logs: Any  # the `TRICK` records of each row and seat
    moves: Ints  # every move so far
    move_counts: Ints

    @staticmethod
    def empty(size: int, bura_ends_deal: bool = True) -> "Tables":
        return Tables(
            decks=np.zeros((size, DECK_LENGTH), np.int64),
            bura_ends_deal=np.full(size, bura_ends_deal, np.int64),
            states=np.zeros((size, _STATE_LENGTH), np.int64),
            logs=np.zeros((size, 2, MOST_TRICKS), TRICK),
            moves=np.zeros((size, MOST_MOVES), np.int64),
            move_counts=np.zeros(size, np.int64),
        )

    @property
    def turns(self) -> Ints:
        return self.states[:, TURN]

    @property
    def is_playing(self) -> Any:
        return self.states[:, ENDING] == PLAYING


@inlined
def setup_at(tables: Tables, row: int) -> Setup:
    return to_setup(tables.decks[row], tables.bura_ends_deal[row])


@inlined
def state_at(tables: Tables, row: int) -> State:
    s = tables.states[row]
    mover, waiter = Side(s[0], s[1], s[2]), Side(s[3], s[4], s[5])
    return State(mover, waiter, s[6], s[7], s[8], s[9], s[10], s[11])


@inlined
def _store(tables: Tables, row: int, state: State) -> None:
    s = tables.states[row]
    s[0], s[1], s[2] = state.mover
    s[3], s[4], s[5] = state.waiter
    _, _, s[6], s[7], s[8], s[9], s[10], s[11] = state


@inlined
def sight_at(tables: Tables, row: int) -> Sight:
    """What the mover knows."""
    state = state_at(tables, row)
    return Sight(
        state.turn,
        state.mover.hand,
        state.table,
        state.returned,
        1,
        trump_card(tables.decks[row]),
        PACK_SIZE - state.drawn,
        tables.bura_ends_deal[row],
        tables.logs[row, state.turn, : state.tricks],
    )


@compiled
def shuffle_decks(tables: Tables, rows: Ints, keys: Ints) -> None:
    for i, row in enumerate(rows):
        shuffle(tables.decks[row], keys[i])


@compiled
def deal_cards(tables: Tables, rows: Ints) -> None:
    """Begin again with the rows' decks. Moscow or Bura may end a deal at once."""
    for row in rows:
        tables.move_counts[row] = 0
        _store(tables, row, start(setup_at(tables, row), tables.logs[row]))


@compiled
def play_moves(tables: Tables, rows: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        state, setup = state_at(tables, row), setup_at(tables, row)
        menu = legal_menu(state.mover.hand, state.table, setup.trumps)
        is_legal = False
        for index in range(menu_size(menu)):
            is_legal |= menu_move(menu, index) == moves[i]
        if state.ending != PLAYING or not is_legal:
            raise ValueError("a move is not legal at its table")
        tables.moves[row, tables.move_counts[row]] = moves[i]
        tables.move_counts[row] += 1
        _store(tables, row, after(state, moves[i], setup, tables.logs[row]))


@compiled
def write_menus(tables: Tables, rows: Ints, menus: Ints) -> None:
    for i, row in enumerate(rows):
        state = state_at(tables, row)
        menus[i] = legal_menu(state.mover.hand, state.table, setup_at(tables, row).trumps)


@compiled
def write_steady_moves(tables: Tables, rows: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        moves[i] = steady_move(state_at(tables, row), setup_at(tables, row).trumps)


@compiled
def write_half_points(tables: Tables, seats: Ints, scores: Ints) -> None:
    """What each finished deal is worth to the given seat."""
    for row, seat in enumerate(seats):
        scores[row] = half_points(state_at(tables, row), seat)
