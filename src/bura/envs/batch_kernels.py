"""The two loops that every step runs over every table, compiled with the rules as constants.

Reading the rules from each row, as the kernel's own loops do, would take twice as long.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from bura.envs.observation import write_observation
from bura.kernel.bits import Ints
from bura.kernel.compiler import compiled
from bura.kernel.game import Game
from bura.kernel.moves import CALL, first_move, later_moves, menu_size, packed, unpacked
from bura.kernel.sight import menu_of
from bura.kernel.state import after, to_setup
from bura.kernel.tables import (
    Tables,
    _store_standing,
    _store_state,
    after_move,
    game_at,
    sight_at,
    standing_at,
    state_at,
)


class Kernels(NamedTuple):
    play: Callable[[Tables, Ints, Ints], None]  # a number for each of the rows, which must be legal
    observe: Callable[[Tables, Any, Any], None]  # into observations and masks that are all zeros


@cache
def specialised(game: Game) -> Kernels:
    def play(tables: Tables, rows: Ints, numbers: Ints) -> None:
        for i, row in enumerate(rows):
            move, state = unpacked(numbers[i], game.hand_size), state_at(tables, row)
            setup, log = to_setup(game, tables.decks[row]), tables.logs[row]
            tables.moves[row, tables.move_counts[row]] = move
            tables.move_counts[row] += 1
            if move < CALL:
                state = after(state, move, setup, log)
            else:
                state, standing = after_move(state, standing_at(tables, row), move, setup, log)
                _store_standing(tables, row, standing)
            _store_state(tables, row, state)

    def observe(tables: Tables, observations: Any, masks: Any) -> None:
        for row in range(len(masks)):
            # Past this test the compiler knows the row's rules too, and drops their divisions.
            if game_at(tables, row) != game:
                raise ValueError("a table plays other rules")
            sight = sight_at(tables, row, tables.turns[row])
            write_observation(sight, observations[row])
            menu = menu_of(sight)
            for _ in range(menu_size(menu)):
                masks[row, packed(first_move(menu), game.hand_size)] = True
                menu = later_moves(menu)

    return Kernels(compiled(play), compiled(observe))
