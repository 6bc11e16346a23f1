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
from bura.kernel.moves import first_move, later_moves, menu_size, packed, unpacked
from bura.kernel.sight import menu_of
from bura.kernel.tables import Tables, game_at, make_move, sight_at


class Kernels(NamedTuple):
    play: Callable[[Tables, Ints, Ints], None]  # a number for each of the rows, which must be legal
    observe: Callable[[Tables, Any, Any], None]  # into observations and masks that are all zeros


@cache
def specialised(game: Game) -> Kernels:
    def play(tables: Tables, rows: Ints, numbers: Ints) -> None:
        for i, row in enumerate(rows):
            make_move(tables, row, game, unpacked(numbers[i], game.hand_size))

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
