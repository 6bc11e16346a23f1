"""Benchmarks of the coach: how fast it is, and how far its losses are from those of rollouts."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean
from time import process_time

from bura import bots, coach
from bura.lab.bench import Figures
from bura.lab.coaching.games import FAMILY, label_of
from bura.lab.coaching.margins import accuracy, compare
from bura.records import Record
from bura.rules import Action, ActionKind, Match, Rules, View
from bura.rules.house import STANDARD
from bura.rules.presets import DealEnd

_TIMED_GAMES = 40
_TIMED_MATCHES = 3
_MATCH_LENGTH = 11
_VIEWS = 400
_VIEWS_PER_MATCH_GAME = 100

_Chooser = Callable[[View, int], Action]


def coach_suite() -> Figures:
    """The champion's own games, and as many of the longest kind: one card a trick to the end.

    Then its matches to 11 in every game, and in `standard` also with no raises to shorten them.
    """
    coach.warm_up()
    rng, champion, figures = random.Random(1), bots.get(coach.MATCH_JUDGE).choose, {}
    for name, choose in (("usual", champion), ("longest", _play_slowly)):
        reviews, hints = _times(STANDARD, choose, _TIMED_GAMES, rng)
        for job, times in (("review", reviews), ("hint", hints)):
            figures[f"{name}_{job}_mean_ms"] = fmean(times)
            figures[f"{name}_{job}_slowest_ms"] = max(times)
    match_hints = []
    for rules in (replace(rules, to=_MATCH_LENGTH) for rules in (STANDARD, *FAMILY)):
        reviews, hints = _times(rules, champion, _TIMED_MATCHES, rng)
        figures[f"{label_of(rules)}_review_slowest_ms"] = max(reviews)
        match_hints += hints
    return figures | {
        "match_hint_mean_ms": fmean(match_hints),
        "match_hint_slowest_ms": max(match_hints),
    }


def margins_suite() -> Figures:
    """For a single deal of `standard`, for each game's matches, and for all their calls."""
    figures, calls = accuracy(compare(STANDARD, _VIEWS), ""), []
    for rules in FAMILY:
        compared = compare(rules, _VIEWS_PER_MATCH_GAME)
        figures |= accuracy([each for each in compared if not each.is_call], f"{label_of(rules)}_")
        calls += [each for each in compared if each.is_call]
    return figures | accuracy(calls, "calls_")


def _times(
    rules: Rules, choose: _Chooser, count: int, rng: random.Random
) -> tuple[list[float], list[float]]:
    """Of each game's review, and of the help at each of its turns."""
    games = [list(_play(rules, choose, rng)) for _ in range(count)]
    views = [match.view(match.turn) for game in games for match in game if match.turn is not None]
    reviews = [_milliseconds(partial(_review, Record.from_match(game[-1]))) for game in games]
    return reviews, [_milliseconds(partial(_help, view)) for view in views]


def _play(rules: Rules, choose: _Chooser, rng: random.Random) -> Iterator[Match]:
    match = Match.start(rules)
    while match.winners is None:
        if match.turn is None:
            match = match.deal(rng.sample(rules.pack, len(rules.pack)))
        else:
            match = match.play(choose(match.view(match.turn), rng.getrandbits(64)))
        yield match


def _play_slowly(view: View, seed: int) -> Action:
    slow = [action for action in view.legal if len(action.cards) == 1]
    return slow[seed % len(slow)] if slow else Action(ActionKind.PASS)


def _review(record: Record) -> object:
    return coach.review(record).to_json()


def _help(view: View) -> object:
    """All that a player who asks for help is sent."""
    has_claim = view.rules.preset.deal_end is DealEnd.CLAIM
    return coach.hint(view), has_claim and coach.claim_meter(view), coach.track(view)


def _milliseconds(job: Callable[[], object]) -> float:
    """Of the processor's time, so that other work on the machine counts little."""
    began = process_time()
    job()
    return 1000 * (process_time() - began)
