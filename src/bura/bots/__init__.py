"""Computer players: a view and a seed in, an action out."""

from bura.bots.bot import Bot
from bura.bots.roster import UnknownBot, get, names, strength

__all__ = ["Bot", "UnknownBot", "get", "names", "strength"]
