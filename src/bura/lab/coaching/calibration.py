"""Do the win chances come true? `python -m bura.lab.coaching.calibration FILE.png` draws it."""

import sys
from typing import NamedTuple

import numpy as np

from bura.bots.v1.network import Floats
from bura.coach.estimates import judge
from bura.kernel.bits import TARGET, Ints, points
from bura.lab.bench import Figures
from bura.lab.coaching.games import dealt, judged, new_keys, scores, self_play
from bura.lab.players import seat

_DEALS = 16_000
_TENTHS = 10
_POINTS_PER_STEP = 2  # finer steps leave the baseline too few games in each
_FACE_UP = [1, 4]  # the mover's and the waiter's, in a table's state


class Forecasts(NamedTuple):
    """A row for each decision."""

    chances: Floats  # of the action that was played
    scores: Floats  # what the deal came to for that seat
    points: Ints  # both seats' face-up points, as one number


def calibration_suite() -> Figures:
    """The champion against itself, beside a table of win rates by points from other deals."""
    forecasts, others = forecast(_DEALS, seed=1), forecast(_DEALS, seed=2)
    said, happened, _ = by_tenth(forecasts)
    size = 1 + max(others.points.max(), forecasts.points.max())
    wins, games = (np.bincount(others.points, weights, size) for weights in (others.scores, None))
    by_points = ((wins + 0.5) / (games + 1))[forecasts.points]
    return {
        "decisions": len(forecasts.chances),
        "worst_tenth_points": 100 * float(np.abs(said - happened).max()),
        "brier_times_100": 100 * float(np.mean((forecasts.chances - forecasts.scores) ** 2)),
        "points_only_brier_times_100": 100 * float(np.mean((by_points - forecasts.scores) ** 2)),
    }


def forecast(deals: int, seed: int) -> Forecasts:
    rng = np.random.default_rng(seed)
    tables, steps = dealt(new_keys(rng, deals)), []
    for rows, moves in self_play(tables, seat(judge()), new_keys(rng, deals)):
        played, _, is_free = judged(tables, rows, moves)
        piles = tables.states[rows][:, _FACE_UP].tolist()
        shown = np.array([_step(mine) * TARGET + _step(theirs) for mine, theirs in piles])
        steps.append([column[is_free] for column in (played, rows, tables.turns[rows], shown)])
    chances, rows, seats, shown = map(np.concatenate, zip(*steps, strict=True))
    return Forecasts(chances, np.abs(seats - scores(tables, 0)[rows]), shown)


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

    said, happened, counts = by_tenth(forecast(_DEALS, seed=1))
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    whole, gaps = figure.subplots(1, 2)
    whole.plot([0, 100], [0, 100], color="0.7")
    whole.plot(100 * said, 100 * happened, "o", color="#14663f")
    whole.set_ylabel("deals won, %")
    gaps.axhspan(-2, 2, color="0.92")
    gaps.axhline(0, color="0.7")
    gaps.plot(100 * said, 100 * (happened - said), "o", color="#14663f")
    gaps.set(ylabel="won less forecast, points", ylim=(-4, 4))
    for axes in (whole, gaps):
        axes.set(xlabel="the coach's win chance, %", xlim=(0, 100))
    figure.suptitle(f"{counts.sum():,} decisions of the champion against itself, by tenths")
    figure.savefig(path, dpi=110)


def _step(pile: int) -> int:
    """Enough to claim is a step of its own."""
    return (min(points(pile), TARGET) + 1) // _POINTS_PER_STEP


if __name__ == "__main__":
    draw(*sys.argv[1:])
