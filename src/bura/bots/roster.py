"""Every released bot. Each is loaded on first use, so that listing them needs no NumPy."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from bura.bots.bot import Bot, knows
from bura.bots.yardsticks import Novice, Steady
from bura.rules import Rules

_WEIGHTS = Path(__file__).parent / "v1" / "weights"


class UnknownBot(ValueError):
    """A name that no bot has."""


class _Release(NamedTuple):
    name: str
    load: Callable[[str], Bot]
    strength: float  # as measured for docs/strength.md
    is_on_ladder: bool = True

    @property
    def bare_name(self) -> str:
        return self.name.partition("@")[0]


def _learned(weights: str, temperature_percent: int) -> Callable[[str], Bot]:
    def load(name: str) -> Bot:
        from bura.bots.network import read_arrays
        from bura.bots.v1.learned import DealBot, to_network

        path = _WEIGHTS / weights
        return DealBot(name, to_network(read_arrays(path), path), temperature_percent)

    return load


def _family(earlier: str, is_loose: bool) -> Callable[[str], Bot]:
    def load(name: str) -> Bot:
        from bura.bots.learned import LearnedBot
        from bura.bots.v2.shipped import FamilyBot

        return FamilyBot(name, cast(LearnedBot, get(earlier)), is_loose)

    return load


def _thresholds(name: str) -> Bot:
    from bura.bots.v2.shipped import model_for
    from bura.bots.v2.thresholds import TUNED, ThresholdBot

    model = model_for(Rules(), name)
    return ThresholdBot(name, model.policy, model=model, thresholds=TUNED)


def _rollout(name: str) -> Bot:
    from bura.bots.rollout import Rollout

    return Rollout()


def _ismcts(name: str) -> Bot:
    from bura.bots.v1.ismcts import Ismcts

    return Ismcts()


# Weakest first. A later version of a name goes after the earlier ones, which stay for ever.
_RELEASES = (
    _Release("novice@1", lambda name: Novice(), 0.134),
    _Release("steady@1", lambda name: Steady(), 0.5),
    _Release("sharp@1", _learned("orderless-1.npz", 650), 0.551),
    _Release("sharp@2", _family("sharp@1", is_loose=True), 0.551),
    _Release("ismcts@1", _ismcts, 0.62, is_on_ladder=False),
    _Release("rollout@1", _rollout, 0.638, is_on_ladder=False),
    _Release("orderless@1", _learned("orderless-1.npz", 100), 0.65, is_on_ladder=False),
    _Release("thresholds@1", _thresholds, 0.65, is_on_ladder=False),
    _Release("champion@1", _learned("champion-1.npz", 100), 0.656),
    _Release("champion@2", _family("champion@1", is_loose=False), 0.656),
)


def get(name: str, rules: Rules | None = None) -> Bot:
    """The bot of that name. `steady@1` is frozen; the bare `steady` is the newest version.

    Given rules, a bare name is the first version that plays them as the newest does. A record
    names that one, so that as many releases as possible can verify it.
    """
    bot = _load(_find(name))
    for_rules = getattr(bot, "for_rules", None)
    if rules and for_rules and "@" not in name and knows(bot, rules):
        return _load(_find(for_rules(rules).name))
    return bot


def names() -> tuple[str, ...]:
    """The ladder's bare names, weakest first. `get` also knows the baselines that measure it."""
    return tuple(dict.fromkeys(release.bare_name for release in _RELEASES if release.is_on_ladder))


def strength(name: str) -> float:
    """The bot's measured score against `steady`, from 0 to 1, with a draw as a half."""
    return _find(name).strength


def _find(name: str) -> _Release:
    wanted = name.strip().lower()
    for release in reversed(_RELEASES):
        if wanted in (release.name, release.bare_name):
            return release
    known = ", ".join(dict.fromkeys(release.bare_name for release in _RELEASES))
    raise UnknownBot(f"there is no bot named {name[:40]!r}: choose from {known}")


@cache
def _load(release: _Release) -> Bot:
    return release.load(release.name)
