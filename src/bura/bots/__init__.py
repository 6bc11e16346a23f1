"""Computer players: a view and a seed in, an action out."""

from bura.bots.bot import Bot
from bura.bots.yardsticks import Novice, Steady

__all__ = ["Bot", "UnknownBot", "get", "names"]

# Weakest first. A later version of a name goes after the earlier ones, which stay for ever.
_BOTS: tuple[Bot, ...] = (Novice(), Steady())


class UnknownBot(ValueError):
    """A name that no bot has."""


def get(name: str) -> Bot:
    """The bot of that name. `steady@1` is frozen; the bare `steady` is the newest version."""
    wanted = name.strip().lower()
    for bot in reversed(_BOTS):
        if wanted in (bot.name, bot.name.partition("@")[0]):
            return bot
    raise UnknownBot(f"there is no bot named {name[:40]!r}: choose from {', '.join(names())}")


def names() -> tuple[str, ...]:
    """Every bot's bare name."""
    return tuple(dict.fromkeys(bot.name.partition("@")[0] for bot in _BOTS))
