"""Bots at the kernel's tables, many at once, compiled from the source that `choose` runs."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from bura.bots.bot import Bot
from bura.bots.layout import Layout
from bura.bots.learned import LearnedBot
from bura.bots.network import Observations
from bura.bots.v1.learned import DealBot
from bura.bots.v2.endgame import may_be_solved
from bura.bots.v2.shipped import FamilyBot
from bura.kernel.bits import Ints
from bura.kernel.chance import position_keys
from bura.kernel.compiler import compiled
from bura.kernel.encoding import fill
from bura.kernel.moves import NO_MOVE
from bura.kernel.standing import calls_made
from bura.kernel.tables import Tables, sight_at
from bura.rules import Rules

_STOCK = 2  # in a position


def batched_bot(bot: Bot, rules: Rules) -> LearnedBot | None:
    """The network that plays for the bot under these rules, if nothing else does."""
    bot = bot.for_rules(rules) if isinstance(bot, FamilyBot) else bot
    if isinstance(bot, DealBot) and rules.raises:  # its raises are worked out from views
        return None
    return bot if isinstance(bot, LearnedBot) else None


def learned_moves(bot: LearnedBot, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
    """The very moves that `choose` would make."""
    position = np.empty((4, len(rows)), np.int64)
    _write_positions(tables, rows, position)
    seen = observe_tables(bot.layout, tables, rows)
    if bot.narrows_endings:
        for index in np.flatnonzero(position[_STOCK] == 0).tolist():
            if may_be_solved(tables.game(row := rows[index])):
                bot.narrow(seen, index, tables.sight(row, int(tables.turns[row])))
    return bot.moves(seen, position_keys(seeds, *position))


def observe_tables(layout: Layout, tables: Tables, rows: Ints) -> Observations:
    """What the seat to act sees at each of these tables."""
    seen = Observations(
        np.empty((len(rows), layout.features), np.uint8),
        np.empty((len(rows), layout.choices), np.int8),
        np.empty((len(rows), layout.choices), np.bool_),
    )
    observer(layout.observe)(tables, rows, *seen)
    return seen


@cache
def observer(observe: Callable[..., Any]) -> Callable[..., None]:
    def observe_rows(tables: Tables, rows: Ints, features: Any, moves: Any, is_open: Any) -> None:
        for i, row in enumerate(rows):
            fill(features[i], 0)
            fill(moves[i], NO_MOVE)
            fill(is_open[i], False)
            observe(sight_at(tables, row, tables.turns[row]), features[i], moves[i], is_open[i])

    return compiled(observe_rows)


@compiled
def _write_positions(tables: Tables, rows: Ints, position: Ints) -> None:
    for i, row in enumerate(rows):
        sight = sight_at(tables, row, tables.turns[row])
        position[0, i], position[1, i], position[2, i] = sight.hand, sight.table, sight.stock
        position[3, i] = calls_made(sight.standing)
