"""How far the coach's losses are from those of rollouts."""

from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bura import coach
from bura.kernel.following import match_at
from bura.lab.bench import Figures
from bura.lab.coaching.games import dealt, joined, new_keys, play_matches
from bura.lab.coaching.judging import judge_player
from bura.lab.coaching.rollouts import gaps_to, roll_out
from bura.rules import Rules, View
from bura.rules.actions import CALLS

_WORLDS = 300
_TRIES_PER_WORLD = 60
_GAMES_PER_BATCH = 256
_VIEWS_PER_BATCH = 256


class Compared(NamedTuple):
    """One action against the coach's best, in swings."""

    loss: float
    error: float
    real_loss: float  # by the rollouts
    noise: float  # the 95% margin of that
    is_call: bool  # whether either is a raise or its answer


def compare(rules: Rules, views: int, seed: int = 2) -> list[Compared]:
    """The margins' constants were fitted on seed 1."""
    rng = np.random.default_rng(seed)
    by_view = filter(None, (list(_compared(view, rng)) for view in _views(rules, rng)))
    return [each for compared in islice(by_view, views) for each in compared]


def accuracy(compared: list[Compared], prefix: str) -> Figures:
    """The rollouts' own noise is taken out of the error."""
    loss, error, real_loss, noise, _ = np.array(compared).reshape(-1, len(Compared._fields)).T
    is_mistake = loss > error
    figures = {"actions": float(len(compared)), "mistakes": float(is_mistake.sum())}
    if compared:
        squares = (loss - real_loss) ** 2 - (noise / 1.96) ** 2
        figures["loss_rms_error_points"] = 100 * float(np.sqrt(max(squares.mean(), 0)))
        is_within = abs(loss - real_loss) <= np.hypot(error, noise)
        figures["within_margin_percent"] = 100 * fmean(is_within)
    if is_mistake.any():
        figures["mistakes_that_lost_percent"] = 100 * fmean(real_loss[is_mistake] > 0)
    return {prefix + name: figure for name, figure in figures.items()}


def _views(rules: Rules, rng: np.random.Generator) -> Iterator[View]:
    """Drawn evenly from the champion's games against itself."""
    while True:
        tables = dealt(new_keys(rng, _GAMES_PER_BATCH), rules)
        steps = play_matches(tables, judge_player(rules), rng)
        positions = joined([tables.take(rows) for rows, _ in steps])
        for row in rng.permutation(len(positions.turns))[:_VIEWS_PER_BATCH].tolist():
            yield match_at(rules, positions, row).view(int(positions.turns[row]))


def _compared(view: View, rng: np.random.Generator) -> Iterator[Compared]:
    hint = coach.hint(view)
    # A claim that must fail is too easy to judge.
    impossible = coach.FactCode.CLAIM_IMPOSSIBLE
    choices = [choice for choice in hint.choices if choice.facts[0].code is not impossible]
    if len(choices) < 2:
        return
    results = roll_out(view, judge_player(view.rules), _WORLDS, rng, _TRIES_PER_WORLD)
    if results is None:
        return
    for choice in choices[1:]:
        better, loss, error = (choice.parts or [(hint.best.action, choice.loss, choice.error)])[-1]
        gaps, noise = gaps_to(view.legal.index(better), results)
        column, is_call = view.legal.index(choice.action), {better.kind, choice.action.kind} & CALLS
        figures = (figure / hint.swing for figure in (loss, error, gaps[column], noise[column]))
        yield Compared._make((*figures, bool(is_call)))
