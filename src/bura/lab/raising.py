"""Tuning the fixed chances that learned raising is measured against."""

from dataclasses import replace
from functools import cache
from typing import cast

from bura import bots
from bura.bots.v2.learned import MatchBot
from bura.bots.v2.thresholds import ThresholdBot, Thresholds
from bura.lab.arena import play_match
from bura.lab.bench import Figures
from bura.lab.quick_network import QuickNetwork
from bura.rules import Rules

_RULES = Rules(to=7, raises=True)
_MATCHES = 10_000
_SEED = 5  # not the arena's default, on which the result is reported
_FIRST = Thresholds(raise_from=60, counter_from=68, fold_below=21)
_STEPS = (8, 4)


def thresholds_suite() -> Figures:
    """Move one threshold at a time, for as long as that does better against the champion."""
    baseline = cast(ThresholdBot, bots.get("thresholds@1"))
    network = QuickNetwork.of(baseline.network)
    champion = replace(MatchBot.of("champion", baseline.model), network=network)

    @cache
    def score(thresholds: Thresholds) -> float:
        bot = replace(baseline, network=network, thresholds=thresholds)
        return play_match(bot, champion, _MATCHES, _SEED, _RULES).score

    best = _FIRST
    for step in _STEPS:
        while (better := max(_neighbours(best, step), key=score)) != best:
            best = better
    tried = score.cache_info().currsize
    return {**best._asdict(), "score_percent": 100 * score(best), "tried": tried}


def _neighbours(thresholds: Thresholds, step: int) -> list[Thresholds]:
    """These themselves come first, and so win a tie."""
    moved = (
        thresholds._replace(**{name: min(max(percent + change, 1), 99)})
        for name, percent in thresholds._asdict().items()
        for change in (-step, step)
    )
    return [thresholds, *moved]
