"""The bots that can answer at thousands of tables at once."""

from collections.abc import Callable

import numpy as np

from bura import bots
from bura.bots.batched import observe_tables
from bura.bots.v1.learned import LearnedBot
from bura.bots.yardsticks import Novice, Steady
from bura.kernel.bits import Ints
from bura.kernel.compiler import compiled
from bura.kernel.tables import Tables, setup_at, state_at, write_steady_moves
from bura.kernel.yardsticks import novice_move

# Takes the tables, the rows at which it is to act and a random key for each, and gives its moves.
Opponent = Callable[[Tables, Ints, Ints], Ints]


def find_opponent(name: str) -> Opponent:
    bot = bots.get(name)
    if isinstance(bot, LearnedBot):
        return lambda tables, rows, keys: bot.moves(observe_tables(tables, rows), keys)
    if isinstance(bot, Steady):
        return _steady
    if isinstance(bot, Novice):
        return _novice
    raise ValueError(f"{bot.name} cannot play in batches: choose from {', '.join(bots.names())}")


def _steady(tables: Tables, rows: Ints, keys: Ints) -> Ints:
    moves = np.empty_like(rows)
    write_steady_moves(tables, rows, moves)
    return moves


def _novice(tables: Tables, rows: Ints, keys: Ints) -> Ints:
    moves = np.empty_like(rows)
    _write_novice_moves(tables, rows, keys, moves)
    return moves


@compiled
def _write_novice_moves(tables: Tables, rows: Ints, keys: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        moves[i] = novice_move(state_at(tables, row), setup_at(tables, row).trumps, keys[i])
