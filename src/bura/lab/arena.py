"""Contests between two bots. Each game's decks are played from every side, to cancel luck."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from math import sqrt
from time import monotonic

import numpy as np

from bura.bots import Bot
from bura.bots.bot import require_rules
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.game import NOBODY, to_game
from bura.kernel.standing import WHOLE_GAME
from bura.kernel.tables import (
    Tables,
    deal_cards,
    play_moves,
    score_deals,
    shuffle_decks,
    write_shares,
)
from bura.lab.players import FORFEIT, Player, seat
from bura.lab.transcripts import Transcripts
from bura.records import Record
from bura.rules.house import STANDARD, Rules

# Batches grow while they are quick, so that slow bots still move the progress bar.
_FEWEST_DECKS, _MOST_DECKS, _QUICK_SECONDS = 4, 1024, 0.5
_FEW_ROUNDS = 30
_SEEDS_PER_DEAL = 55  # changing it changes every contest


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
    on_record: Callable[[Record], None] | None = None,
) -> Contest:
    """Play that many games, rounded up so that the first bot has each side equally often.

    The second has every other side. The seed fixes every deck and choice. A bot that forfeits
    loses the game at all of its seats. `on_record` is given each game, round by round.
    """
    for bot in (first, second):
        require_rules(bot, rules)
    players = seat(first, rules), seat(second, rules)
    forfeits = np.zeros(2, np.int64)
    rounds, played, batch = -(-deals // rules.sides), 0, _FEWEST_DECKS
    counts = np.zeros(rules.sides * WHOLE_GAME + 1, np.int64)
    while played < rounds:
        began = monotonic()
        numbers = np.arange(played, min(played + batch, rounds))
        transcripts = Transcripts() if on_record else None
        shares = _play_rounds(players, numbers, seed, rules, forfeits, transcripts)
        counts += np.bincount(shares, minlength=len(counts))
        played += len(numbers)
        if monotonic() - began < _QUICK_SECONDS:
            batch = min(2 * batch, _MOST_DECKS)
        if on_record and transcripts:
            for record in transcripts.records((first.name, second.name), seed, rules):
                on_record(record)
                on_progress(1)
        else:
            on_progress(rules.sides * len(numbers))
    score, interval = summarise(counts)
    return Contest(
        bots=(first.name, second.name),
        deals=rules.sides * rounds,
        score=score,
        interval=interval,
        forfeits=(int(forfeits[0]), int(forfeits[1])),
        first_faults=(players[0].first_fault, players[1].first_fault),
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


def _play_rounds(
    players: tuple[Player, Player],
    numbers: Ints,
    seed: int,
    rules: Rules,
    forfeits: Ints,
    transcripts: Transcripts | None,
) -> Ints:
    """The first player's shares in each round, a game on each side added. Adds to `forfeits`."""
    first_sides = np.repeat(np.arange(rules.sides), len(numbers))
    numbers = np.tile(numbers, rules.sides)
    tables, rows = Tables.empty(len(numbers), to_game(rules)), np.arange(len(numbers))
    shares, forfeited_by = np.zeros_like(rows), np.full_like(rows, NOBODY)
    for deal in count(1):
        # A round's games share their decks and seeds, so like bots choose alike and luck cancels.
        later = f":{deal}:" if deal > 1 else ""
        shuffle_decks(tables, rows, random_bits(to_key(seed, f"decks{later}"), numbers[rows]))
        deal_cards(tables, rows)
        while len(live := rows[tables.is_playing[rows] & (forfeited_by[rows] == NOBODY)]):
            movers = tables.turns[live] % rules.sides != first_sides[live]
            for index, player in enumerate(players):
                waiting = live[movers == index]
                counters = numbers[waiting] * _SEEDS_PER_DEAL + tables.move_counts[waiting]
                seeds = random_bits(to_key(seed, f"choices{later}"), counters)
                moves = player.moves(tables, waiting, seeds)
                play_moves(tables, waiting[moves != FORFEIT], moves[moves != FORFEIT])
                forfeited_by[waiting[moves == FORFEIT]] = index
        if transcripts:
            transcripts.add_deals(tables, rows, numbers, first_sides)
        rows = rows[forfeited_by[rows] == NOBODY]
        is_over = np.empty(len(rows), np.bool_)
        score_deals(tables, rows, is_over)
        if not len(rows := rows[~is_over]):
            break
    write_shares(tables, np.arange(len(shares)), first_sides, shares)
    forfeits += np.bincount(forfeited_by[forfeited_by != NOBODY], minlength=2)
    shares = np.where(forfeited_by == NOBODY, shares, WHOLE_GAME * forfeited_by)
    by_round: Ints = shares.reshape(rules.sides, -1).sum(axis=0)
    return by_round
