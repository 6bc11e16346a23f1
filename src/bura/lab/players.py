"""Bots seated at the kernel's tables. Each makes the very move that its `choose` would."""

from abc import ABC, abstractmethod

import numpy as np

from bura.bots import Bot
from bura.bots.batched import observe_tables
from bura.bots.v1.learned import LearnedBot
from bura.bots.yardsticks import Steady
from bura.kernel.bits import PACK_SIZE, Ints, to_bits
from bura.kernel.chance import position_keys
from bura.kernel.deck import from_deck
from bura.kernel.moves import to_action, to_move
from bura.kernel.tables import DRAWN, HAND, TABLE, Tables, write_steady_moves
from bura.lab.entrants import describe
from bura.rules import Deal, Rules
from bura.rules.cards import format_cards

FORFEIT = -1


class Player(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.first_fault: str | None = None

    @abstractmethod
    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        """The move at each of these tables, or `FORFEIT`."""


def seat(bot: Bot) -> Player:
    """The fastest way to have this bot play many deals."""
    if type(bot) is Steady:
        return _SteadyPlayer(bot.name)
    if type(bot) is LearnedBot:
        return _LearnedPlayer(bot)
    return ViewPlayer(bot)


class _SteadyPlayer(Player):
    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        moves = np.empty_like(rows)
        write_steady_moves(tables, rows, moves)
        return moves


class _LearnedPlayer(Player):
    def __init__(self, bot: LearnedBot) -> None:
        super().__init__(bot.name)
        self._bot = bot

    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        states = tables.states[rows].T
        keys = position_keys(seeds, states[HAND], states[TABLE], PACK_SIZE - states[DRAWN])
        return self._bot.moves(observe_tables(tables, rows), keys)


class ViewPlayer(Player):
    """Any bot at all: follows each table with a `Deal`, and hands the bot its view."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot.name)
        self._bot = bot
        self._deals: dict[int, tuple[bytes, list[int], Deal]] = {}

    def moves(self, tables: Tables, rows: Ints, seeds: Ints) -> Ints:
        pairs = zip(rows.tolist(), seeds.astype(np.uint64).tolist(), strict=True)
        return np.array([self._move(tables, row, seed) for row, seed in pairs], np.int64)

    def _move(self, tables: Tables, row: int, seed: int) -> int:
        deal = self._follow(tables, row)
        view = deal.view(int(tables.turns[row]))
        try:
            played = deal.play(self._bot.choose(view, seed)).actions[-1]
        except (Exception, SystemExit) as error:
            fault = f"{describe(error)} (holding {format_cards(view.hand)})"
            self.first_fault = self.first_fault or fault
            return FORFEIT
        return to_move(played, to_bits(view.hand))

    def _follow(self, tables: Tables, row: int) -> Deal:
        rules = Rules(bura_wins="deal" if tables.bura_ends_deal[row] else "trick")
        deck, moves = tables.decks[row].tobytes(), tables.moves[row, : tables.move_counts[row]]
        known_deck, known_moves, deal = self._deals.get(row, (b"", [], None))
        is_same = known_deck == deck and known_moves == moves[: len(known_moves)].tolist()
        if deal is None or not is_same or deal.rules != rules:
            known_moves, deal = [], Deal.from_deck(from_deck(tables.decks[row]), rules)
        for move in moves[len(known_moves) :].tolist():
            deal = deal.play(to_action(move, to_bits(deal.view(deal.turn or 0).hand)))
        self._deals[row] = (deck, moves.tolist(), deal)
        return deal
