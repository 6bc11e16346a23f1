"""Bots seated at the kernel's tables. Each makes the very move that its `choose` would."""

from abc import ABC, abstractmethod

import numpy as np

from bura.bots import Bot
from bura.bots.batched import batched_bot, learned_moves
from bura.bots.learned import LearnedBot
from bura.bots.yardsticks import Steady
from bura.kernel.bits import Ints, to_bits
from bura.kernel.following import Follower
from bura.kernel.moves import to_move
from bura.kernel.tables import Tables, write_steady_moves
from bura.lab.entrants import describe
from bura.rules import Rules
from bura.rules.cards import format_cards
from bura.rules.house import STANDARD

FORFEIT = -1


class Player(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.first_fault: str | None = None

    @abstractmethod
    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        """The move at each of these tables, or `FORFEIT`."""


def seat(bot: Bot, rules: Rules = STANDARD) -> Player:
    """The fastest way to have this bot play many games."""
    if type(bot) is Steady:
        return _SteadyPlayer(bot.name)
    if learned := batched_bot(bot, rules):
        return LearnedPlayer(bot.name, learned)
    return ViewPlayer(bot, rules)


class _SteadyPlayer(Player):
    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        moves = np.empty_like(rows)
        write_steady_moves(tables, rows, moves)
        return moves


class LearnedPlayer(Player):
    def __init__(self, name: str, bot: LearnedBot) -> None:
        super().__init__(name)
        self.bot = bot

    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        return learned_moves(self.bot, tables, rows, seeds)


class ViewPlayer(Player):
    """Any bot at all: follows each table with a `Match`, and hands the bot its view."""

    def __init__(self, bot: Bot, rules: Rules = STANDARD) -> None:
        super().__init__(bot.name)
        self._bot, self._follower = bot, Follower(rules)

    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        pairs = zip(rows.tolist(), seeds.astype(np.uint64).tolist(), strict=True)
        return np.array([self._move(tables, row, seed) for row, seed in pairs], np.int64)

    def _move(self, tables: Tables, row: int, seed: int) -> int:
        match = self._follower.match_at(tables, row)
        view = match.view(int(tables.turns[row]))
        try:
            played = match.play(self._bot.choose(view, seed)).present.actions[-1]
        except (Exception, SystemExit) as error:
            fault = f"{describe(error)} (holding {format_cards(view.hand)})"
            self.first_fault = self.first_fault or fault
            return FORFEIT
        return to_move(played, to_bits(view.hand))
