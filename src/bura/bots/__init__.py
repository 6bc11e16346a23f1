"""Computer players: a view and a seed in, an action out."""

from bura.bots.bot import Bot, knows
from bura.bots.roster import UnknownBot, get, names, strength

__all__ = ["Bot", "UnknownBot", "get", "knows", "names", "strength"]
