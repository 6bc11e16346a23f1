"""Contests between two bots. Each game's decks are played from every side, to cancel luck."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from math import factorial, sqrt
from time import monotonic

import numpy as np

from bura.bots import Bot
from bura.bots.bot import require_rules
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.tables import (
    MOST_MOVES,
    Tables,
    deal_cards,
    play_moves,
    shuffle_decks,
    write_half_points,
)
from bura.lab.matches import Forfeit, play_game
from bura.lab.players import FORFEIT, Player, seat
from bura.rules.house import STANDARD, Rules

# Batches grow while they are quick, so that slow bots still move the progress bar.
_FEWEST_DECKS, _MOST_DECKS, _QUICK_SECONDS = 4, 1024, 0.5
_FEW_ROUNDS = 30


@dataclass(frozen=True, slots=True)
class Contest:
    """The score is the first bot's share of the games, from 0 to 1. Sides that tie share one."""

    bots: tuple[str, str]
    deals: int  # games: under a match's rules, whole matches
    score: float
    interval: tuple[float, float]  # 95%
    forfeits: tuple[int, int]
    first_faults: tuple[str | None, str | None]


def play_match(
    first: Bot,
    second: Bot,
    deals: int,
    seed: int,
    rules: Rules = STANDARD,
    on_progress: Callable[[int], None] = lambda deals: None,
) -> Contest:
    """Play that many games, rounded up so that the first bot has each side equally often.

    The second has every other side. The seed fixes every deck and choice.
    """
    for bot in (first, second):
        require_rules(bot, rules)
    tables = (_KernelTables if rules.is_classic else _RuleBookTables)(first, second, seed, rules)
    rounds, played, batch = -(-deals // rules.sides), 0, _FEWEST_DECKS
    counts = np.zeros(rules.sides * factorial(rules.sides) + 1, np.int64)
    while played < rounds:
        began = monotonic()
        numbers = np.arange(played, min(played + batch, rounds))
        counts += np.bincount(tables.play(numbers), minlength=len(counts))
        played += len(numbers)
        on_progress(rules.sides * len(numbers))
        if monotonic() - began < _QUICK_SECONDS:
            batch = min(2 * batch, _MOST_DECKS)
    score, interval = summarise(counts)
    return Contest(
        bots=(first.name, second.name),
        deals=rules.sides * rounds,
        score=score,
        interval=interval,
        forfeits=(int(tables.forfeits[0]), int(tables.forfeits[1])),
        first_faults=(tables.first_faults[0], tables.first_faults[1]),
    )


def summarise(counts: Ints) -> tuple[float, tuple[float, float]]:
    """The mean and its 95% interval, from how many rounds had each score, evenly from 0 to 1."""
    rounds, scores = int(counts.sum()), np.linspace(0, 1, len(counts))
    mean = float(counts @ scores) / rounds
    # Rounds may all agree by chance. A lost and a won round more keep the interval honest.
    is_doubtful = rounds < _FEW_ROUNDS or np.count_nonzero(counts) == 1
    counts = counts + np.isin(scores, (0, 1)) * is_doubtful
    variance = float(counts @ (scores - mean) ** 2) / (int(counts.sum()) - 1)
    margin = 1.96 * sqrt(variance / rounds)
    return mean, (max(mean - margin, 0.0), min(mean + margin, 1.0))


class _KernelTables:
    """Single deals of `standard`, many at once."""

    def __init__(self, first: Bot, second: Bot, seed: int, rules: Rules) -> None:
        self._players, self._seed, self._rules = (seat(first), seat(second)), seed, rules
        self.forfeits = np.zeros(2, np.int64)

    @property
    def first_faults(self) -> list[str | None]:
        return [player.first_fault for player in self._players]

    def play(self, numbers: Ints) -> Ints:
        return _play_decks(self._players, numbers, self._seed, self._rules, self.forfeits)


class _RuleBookTables:
    """Any other rules, a game at a time."""

    def __init__(self, first: Bot, second: Bot, seed: int, rules: Rules) -> None:
        self._bots, self._seed, self._rules = (first, second), seed, rules
        self.forfeits = np.zeros(2, np.int64)
        self.first_faults: list[str | None] = [None, None]

    def play(self, numbers: Ints) -> Ints:
        sides = range(self._rules.sides)
        return np.array([sum(self._share(int(each), side) for side in sides) for each in numbers])

    def _share(self, number: int, side: int) -> int:
        """The first bot's, on that side, in parts that any number of winners can divide."""
        rules, whole = self._rules, factorial(self._rules.sides)
        seated = [int(rules.side_of(each) != side) for each in range(rules.seats)]
        secret = sha256(f"{self._seed}:{number}".encode()).digest()
        try:
            winners = play_game([self._bots[each] for each in seated], rules, secret).winners
        except Forfeit as forfeit:
            loser = seated[forfeit.seat]
            self.forfeits[loser] += 1
            self.first_faults[loser] = self.first_faults[loser] or str(forfeit)
            return whole * loser
        sharing = set(map(rules.side_of, winners or range(rules.seats)))
        return whole // len(sharing) if side in sharing else 0


def _play_decks(
    players: tuple[Player, Player], numbers: Ints, seed: int, rules: Rules, forfeits: Ints
) -> Ints:
    """The first player's half points for each deck, both seats added. Adds to `forfeits`."""
    first_seats, numbers = np.repeat([0, 1], len(numbers)), np.tile(numbers, 2)
    tables, rows = Tables.empty(len(numbers), rules.bura_wins == "deal"), np.arange(len(numbers))
    shuffle_decks(tables, rows, random_bits(to_key(seed, "decks"), numbers))
    deal_cards(tables, rows)
    forfeited_by = np.full(len(rows), -1)
    while (is_live := tables.is_playing & (forfeited_by < 0)).any():
        movers = tables.turns ^ first_seats
        # A deck's two deals share their seeds, so like bots make like choices and luck cancels.
        seeds = random_bits(to_key(seed, "choices"), numbers * MOST_MOVES + tables.move_counts)
        for index, player in enumerate(players):
            waiting = rows[is_live & (movers == index)]
            moves = player.moves(tables, waiting, seeds[waiting])
            play_moves(tables, waiting[moves != FORFEIT], moves[moves != FORFEIT])
            forfeited_by[waiting[moves == FORFEIT]] = index
    half_points = np.empty_like(rows)
    write_half_points(tables, first_seats, half_points)
    forfeits += np.bincount(forfeited_by[forfeited_by >= 0], minlength=2)
    half_points = np.where(forfeited_by < 0, half_points, 2 * forfeited_by)
    by_deck: Ints = half_points.reshape(2, -1).sum(axis=0)
    return by_deck
