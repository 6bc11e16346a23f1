"""Bura's bots, seated at an OpenSpiel game."""

import random

import pyspiel

from bura import bots
from bura.envs.actions import to_number
from bura.envs.openspiel.state import BuraState


class BuraBot(pyspiel.Bot):  # type: ignore[misc]
    """A bot, or a bot's name. It plays any seat, and is handed only that seat's view."""

    def __init__(self, bot: bots.Bot | str, seed: int = 1) -> None:
        super().__init__()
        self._bot = bots.get(bot) if isinstance(bot, str) else bot
        self._random = random.Random(seed)

    def step(self, state: BuraState) -> int:
        if state.current_player() < 0:
            raise ValueError("it is nobody's turn: the deck is being shuffled, or the game is over")
        view = state.view(state.current_player())
        return to_number(self._bot.choose(view, self._random.getrandbits(64)), view)

    def restart_at(self, state: BuraState) -> None:
        """There is nothing to forget: the view holds the score and the whole deal so far."""
