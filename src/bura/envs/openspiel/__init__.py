"""Bura as an OpenSpiel game. Importing this registers it as `python_bura`."""

from bura.envs.extras import needing_extra

with needing_extra("openspiel"):
    import pyspiel

from bura.envs.openspiel.bot import BuraBot
from bura.envs.openspiel.game import GAME_TYPE, BuraGame
from bura.envs.openspiel.state import BuraState

__all__ = ["BuraBot", "BuraGame", "BuraState"]

pyspiel.register_game(GAME_TYPE, BuraGame)
