"""Every released bot. Each is loaded on first use, so that listing them needs no NumPy."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bura.bots.bot import Bot
from bura.bots.yardsticks import Novice, Steady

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
        from bura.bots.v1.learned import LearnedBot
        from bura.bots.v1.network import Network

        return LearnedBot(name, Network.load(_WEIGHTS / weights), temperature_percent)

    return load


def _ismcts(name: str) -> Bot:
    from bura.bots.v1.ismcts import Ismcts

    return Ismcts()


# Weakest first. A later version of a name goes after the earlier ones, which stay for ever.
_RELEASES = (
    _Release("novice@1", lambda name: Novice(), 0.134),
    _Release("steady@1", lambda name: Steady(), 0.5),
    _Release("sharp@1", _learned("orderless-1.npz", 650), 0.551),
    _Release("ismcts@1", _ismcts, 0.62, is_on_ladder=False),
    _Release("orderless@1", _learned("orderless-1.npz", 100), 0.65, is_on_ladder=False),
    _Release("champion@1", _learned("champion-1.npz", 100), 0.656),
)


def get(name: str) -> Bot:
    """The bot of that name. `steady@1` is frozen; the bare `steady` is the newest version."""
    return _load(_find(name))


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
