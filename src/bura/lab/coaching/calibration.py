"""Do the win chances come true? `python -m bura.lab.coaching.calibration FILE.png` draws it."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bura.bots.network import Floats
from bura.kernel.bits import Ints
from bura.kernel.tables import Tables
from bura.lab.bench import Figures
from bura.lab.coaching.games import (
    FAMILY,
    dealt,
    face_up_points,
    label_of,
    match_shares,
    new_keys,
    play_matches,
)
from bura.lab.coaching.judging import judge_player, judged
from bura.rules import Rules
from bura.rules.house import STANDARD

_DEALS = 16_000
_MATCHES = 6_000
_SHARE_JUDGED = 4  # one step in so many, in a match: its decisions all share one result
_TENTHS = 10
_POINTS_PER_STEP = 2  # finer steps leave the baseline too few games in each


class Forecasts(NamedTuple):
    """A row for each decision."""

    chances: Floats  # of the action that was played
    scores: Floats  # what the game came to for that seat
    points: Ints  # both seats' face-up points as one number, in a single deal of `standard`


def calibration_suite() -> Figures:
    """The champion against itself, in single deals and in matches of every game."""
    figures = {}
    for rules, forecasts in every_forecast():
        said, happened, _ = by_tenth(forecasts)
        prefix = "" if rules.is_classic else f"{label_of(rules)}_"
        figures[f"{prefix}decisions"] = float(len(forecasts.chances))
        figures[f"{prefix}worst_tenth_points"] = 100 * float(np.abs(said - happened).max())
        if rules.is_classic:
            figures |= _beside_points(forecasts)
    return figures


def every_forecast() -> Iterator[tuple[Rules, Forecasts]]:
    for rules in FAMILY:
        yield rules.single_deal, forecast(_DEALS, 1, rules.single_deal)
        yield rules, forecast(_MATCHES, 1, rules)


def forecast(games: int, seed: int, rules: Rules = STANDARD) -> Forecasts:
    rng = np.random.default_rng(seed)
    tables, steps = dealt(new_keys(rng, games), rules), []
    for rows, moves in play_matches(tables, judge_player(rules), rng):
        if rules.to > 1:
            is_judged = rng.integers(_SHARE_JUDGED, size=len(rows)) == 0
            rows, moves = rows[is_judged], moves[is_judged]
        opinion = judged(tables, rows, rules)
        shown = _face_up(tables, rows) if rules.is_classic else np.zeros_like(rows)
        columns = (opinion.chances_after(moves), rows, tables.turns[rows], shown)
        steps.append([column[opinion.is_free] for column in columns])
    chances, rows, seats, shown = map(np.concatenate, zip(*steps, strict=True))
    return Forecasts(chances, match_shares(tables, rows, seats), shown)


def by_tenth(forecasts: Forecasts) -> tuple[Floats, Floats, Ints]:
    """For each tenth of the range: the mean forecast, the mean score, and how many decisions."""
    tenths = np.minimum(forecasts.chances * _TENTHS, _TENTHS - 1).astype(np.int64)
    counts = np.bincount(tenths, minlength=_TENTHS)
    said, happened = (
        np.bincount(tenths, weights, _TENTHS) / np.maximum(counts, 1) for weights in forecasts[:2]
    )
    return said, happened, counts


def draw(path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.2), layout="constrained")
    deals, matches = figure.subplots(1, 2, sharey=True)
    for rules, forecasts in every_forecast():
        said, happened, _ = by_tenth(forecasts)
        label = f"{rules.name}, {rules.seats} seats"
        axes = deals if rules.to == 1 else matches
        axes.plot(100 * said, 100 * (happened - said), ".-", linewidth=0.8, label=label)
    for axes, title in ((deals, "Single deals"), (matches, "Matches")):
        axes.axhspan(-3, 3, color="0.94", zorder=0)
        axes.axhline(0, color="0.7", zorder=1)
        axes.set(title=title, xlabel="the coach's win chance, %", xlim=(0, 100))
    deals.set_ylabel("won less forecast, points")
    figure.legend(*deals.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.savefig(path, dpi=100)


def _beside_points(forecasts: Forecasts) -> Figures:
    """Against a table of win rates by points, which is filled from other deals."""
    others = forecast(_DEALS, seed=2)
    size = 1 + max(others.points.max(), forecasts.points.max())
    wins, games = (np.bincount(others.points, weights, size) for weights in (others.scores, None))
    by_points = ((wins + 0.5) / (games + 1))[forecasts.points]
    return {
        "brier_times_100": 100 * float(np.mean((forecasts.chances - forecasts.scores) ** 2)),
        "points_only_brier_times_100": 100 * float(np.mean((by_points - forecasts.scores) ** 2)),
    }


def _face_up(tables: Tables, rows: Ints) -> Ints:
    """Enough to claim is a step of its own."""
    steps = (np.minimum(face_up_points(tables, rows), STANDARD.target) + 1) // _POINTS_PER_STEP
    shown: Ints = steps[:, 0] * STANDARD.target + steps[:, 1]
    return shown


if __name__ == "__main__":
    draw(*sys.argv[1:])
