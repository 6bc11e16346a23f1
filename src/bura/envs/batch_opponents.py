"""The bots that can answer at thousands of tables at once."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bura import bots
from bura.bots.batched import batched_bot, learned_moves, observe_tables
from bura.bots.bot import require_rules
from bura.bots.v1.learned import DealBot
from bura.bots.yardsticks import Novice, Steady
from bura.kernel.bits import Ints
from bura.kernel.tables import Tables, write_novice_moves, write_steady_moves
from bura.rules import Rules

# Takes the tables, the rows at which it is to act and a random key for each, and gives its moves.
Opponent = Callable[[Tables, Ints, Ints], Ints]


def find_opponent(name: str, rules: Rules) -> Opponent:
    bot = bots.get(name, rules)
    require_rules(bot, rules)
    learned = batched_bot(bot, rules)
    if isinstance(learned, DealBot):
        # Its keys are not mixed with the position, so that a seed gives the games it always gave.
        return lambda tables, rows, keys: learned.moves(
            observe_tables(learned.layout, tables, rows), keys
        )
    if learned:
        return partial(learned_moves, learned)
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
    write_novice_moves(tables, rows, keys, moves)
    return moves
