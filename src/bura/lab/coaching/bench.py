"""Benchmarks of the coach: how fast it is, and how far its losses are from those of rollouts."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from statistics import fmean
from time import perf_counter

import numpy as np

from bura import bots, coach
from bura.coach.estimates import judge
from bura.lab.bench import Figures
from bura.lab.coaching.rollouts import gaps_to, roll_out
from bura.lab.players import seat
from bura.records import Record
from bura.rules import Action, ActionKind, Deal, Rules, View

_TIMED_GAMES = 40
_VIEWS = 400
_WORLDS = 300
_TRIES_PER_WORLD = 60
_SHARE_OF_VIEWS = 0.3  # so that few come from the same deal

_Chooser = Callable[[View, int], Action]


def coach_suite() -> Figures:
    """The champion's own games, and as many of the longest kind: one card a trick to the end."""
    coach.warm_up()
    rng, figures = random.Random(1), {}
    for name, choose in (("usual", judge().choose), ("longest", _play_slowly)):
        games = [list(_play(choose, choose, rng)) for _ in range(_TIMED_GAMES)]
        records = [Record(game[-1].deck, game[-1].actions) for game in games]
        views = [deal.view(deal.turn) for game in games for deal in game if deal.turn is not None]
        reviews = [_milliseconds(partial(coach.review, record)) for record in records]
        hints = [_milliseconds(partial(_help, view)) for view in views]
        for job, times in (("review", reviews), ("hint", hints)):
            figures[f"{name}_{job}_mean_ms"] = fmean(times)
            figures[f"{name}_{job}_slowest_ms"] = max(times)
    return figures


def margins_suite() -> Figures:
    """Each action's loss beside the rollouts'. Their own noise is taken out of the error."""
    rows = np.concatenate(list(islice(_compared_views(), _VIEWS)))
    loss, error, real_loss, noise = rows.T
    is_mistake = loss > error
    squares = (loss - real_loss) ** 2 - (noise / 1.96) ** 2
    return {
        "actions": len(rows),
        "loss_rms_error_points": 100 * float(np.sqrt(max(squares.mean(), 0))),
        "within_margin_percent": 100 * fmean(abs(loss - real_loss) <= np.hypot(error, noise)),
        "mistakes": int(is_mistake.sum()),
        "mistakes_that_lost_percent": 100 * fmean(real_loss[is_mistake] > 0),
    }


def _compared_views() -> Iterator[list[tuple[float, float, float, float]]]:
    """Views against the champion, from its own games and from `steady`'s."""
    # The margin's constants were fitted on seed 1.
    rng, worlds_rng, player = random.Random(2), np.random.default_rng(2), seat(judge())
    while True:
        choosers: list[_Chooser] = [judge().choose] * 2
        judged_seat = rng.randrange(2)
        choosers[judged_seat] = rng.choice((judge(), bots.get("steady"))).choose
        for deal in _play(choosers[0], choosers[1], rng):
            if deal.turn != judged_seat or rng.random() > _SHARE_OF_VIEWS:
                continue
            view = deal.view(judged_seat)
            # A claim that must fail is too easy to judge.
            best, *others = (choice for choice in coach.hint(view).choices if choice.win_chance)
            if not others:
                continue
            results = roll_out(view, player, _WORLDS, worlds_rng, _TRIES_PER_WORLD)
            if results is not None:
                gaps, noise = gaps_to(view.legal.index(best.action), results)
                columns = ((view.legal.index(other.action), other) for other in others)
                yield [(other.loss, other.error, gaps[i], noise[i]) for i, other in columns]


def _play(first: _Chooser, second: _Chooser, rng: random.Random) -> Iterator[Deal]:
    pack = Rules().pack
    deal = Deal.from_deck(rng.sample(pack, len(pack)))
    yield deal
    while deal.turn is not None:
        deal = deal.play((first, second)[deal.turn](deal.view(deal.turn), rng.getrandbits(64)))
        yield deal


def _play_slowly(view: View, seed: int) -> Action:
    slow = [action for action in view.legal if len(action.cards) == 1]
    return slow[seed % len(slow)] if slow else Action(ActionKind.PASS)


def _help(view: View) -> object:
    """All that a player who asks for help is sent."""
    return coach.hint(view), coach.claim_meter(view), coach.track(view)


def _milliseconds(job: Callable[[], object]) -> float:
    began = perf_counter()
    job()
    return 1000 * (perf_counter() - began)
