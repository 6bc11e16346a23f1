"""Benchmarks of the kernel, the bots and the arena. A ratio's two sides are taken in turn."""

import random
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean, median, quantiles
from time import perf_counter

from bura import bots, kernel
from bura.lab.arena import play_match
from bura.rules import Match, Rules, View

Figures = dict[str, float]

_ROUNDS = 7
_KERNEL_DEALS = 1 << 20
_OPENSPIEL_GAME = "oh_hell(players=3,num_suits=4,num_cards_per_suit=9,num_tricks_fixed=3)"
_OPENSPIEL_DEALS = 40_000
_OPENSPIEL_DECISIONS_PER_DEAL = 12  # three bids and nine cards
_TIMED_DEALS = 300
_WARM_UP_VIEWS = 20
_OTHER_GAMES = (
    *("to=7 raises=on", "georgian3", "georgian5", "georgian5 seats=4"),
    *("burkozel", "burkozel discards=open", "burkozel seats=3", "burkozel seats=4"),
)
_ARENA_DEALS = 20_000


def kernel_suite() -> Figures:
    """Random play on one thread, beside OpenSpiel's C++ on its nearest game."""
    import pyspiel

    game = pyspiel.load_game(_OPENSPIEL_GAME)
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play_openspiel() -> int:
        for seed in range(_OPENSPIEL_DEALS):
            pyspiel.evaluate_bots(game.new_initial_state(), players, seed)
        return _OPENSPIEL_DEALS * _OPENSPIEL_DECISIONS_PER_DEAL

    ours, theirs = rates_of(lambda: _play_kernel(_KERNEL_DEALS), play_openspiel)
    return {
        "kernel_decisions_per_second": median(ours),
        "openspiel_decisions_per_second": median(theirs),
        "kernel_to_openspiel": median_ratio(ours, theirs),
    }


def threads_suite() -> Figures:
    """Two threads against one, beside what two processes get from the same cores."""
    with ProcessPoolExecutor(2, get_context("spawn"), _play_kernel, (1,)) as pool:
        one, threads, processes = rates_of(
            lambda: _play_kernel(_KERNEL_DEALS),
            lambda: kernel.playouts(2 * _KERNEL_DEALS, threads=2).decisions,
            lambda: sum(pool.map(_play_kernel, [_KERNEL_DEALS] * 2)),
        )
    return {
        "two_threads_to_one": median_ratio(threads, one),
        "two_processes_to_one": median_ratio(processes, one),
    }


def bots_suite() -> Figures:
    """The time of a decision through `choose`, on the same views for each bot."""
    views = list(_champion_views(Rules()))
    figures: Figures = {}
    for name in (*bots.names(), "ismcts"):
        figures |= _decision_times(name, bots.get(name), views)
    for rules in map(Rules.parse, _OTHER_GAMES):
        label = f"champion_{rules}".replace(" ", "_")
        figures |= _decision_times(label, bots.get("champion"), list(_champion_views(rules)))
    return figures


def _decision_times(label: str, bot: bots.Bot, views: list[View]) -> Figures:
    milliseconds = []
    for seed, view in enumerate(views[:_WARM_UP_VIEWS] + views):
        began = perf_counter()
        bot.choose(view, seed)
        milliseconds.append(1000 * (perf_counter() - began))
    milliseconds = milliseconds[-len(views) :]
    p99 = quantiles(milliseconds, n=100)[-1]
    return {f"{label}_mean_ms": fmean(milliseconds), f"{label}_p99_ms": p99}


def arena_suite() -> Figures:
    """The most memory that a match allocates, and the same at ten times the deals."""
    champion, steady = bots.get("champion"), bots.get("steady")
    play_match(champion, steady, _ARENA_DEALS, seed=1)  # what loads on first use is not counted
    peaks = []
    for deals in (_ARENA_DEALS, 10 * _ARENA_DEALS):
        tracemalloc.start()
        play_match(champion, steady, deals, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return {"peak_megabytes": peaks[0] / 1e6, "peak_at_ten_times_the_deals": peaks[1] / peaks[0]}


def _play_kernel(deals: int) -> int:
    return kernel.playouts(deals).decisions


def rates_of(*jobs: Callable[[], int]) -> list[list[float]]:
    """Each job's decisions a second in each round, after one round to warm up."""
    rates: list[list[float]] = [[] for _ in jobs]
    for _ in range(1 + _ROUNDS):
        for job, measured in zip(jobs, rates, strict=True):
            began = perf_counter()
            measured.append(job() / (perf_counter() - began))
    return [measured[1:] for measured in rates]


def median_ratio(rates: list[float], base_rates: list[float]) -> float:
    return median(rate / base for rate, base in zip(rates, base_rates, strict=True))


def _champion_views(rules: Rules) -> Iterator[View]:
    rng, match = random.Random(1), Match.start(rules)
    for _ in range(_TIMED_DEALS):
        match = match if match.needs_deck else Match.start(rules)
        match = match.deal(rng.sample(rules.pack, len(rules.pack)))
        while match.turn is not None:
            view = match.view(match.turn)
            yield view
            match = match.play(bots.get("champion").choose(view, rng.getrandbits(64)))
