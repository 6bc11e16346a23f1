"""Who is online."""

from collections.abc import Callable

from bura.cardroom.live.news import News
from bura.cardroom.runner import Runner


class Online:
    def __init__(self, runner: Runner, on_change: Callable[[], None]) -> None:
        self._runner = runner
        self._on_change = on_change

    def note(self, player_id: str) -> None:
        """One of the player's inbox sockets has opened or closed."""

    def note_poll(self, player_id: str) -> None:
        """They have asked for their challenges, as a listening bot does each second."""

    async def keep_leases(self, news: News) -> None:
        pass
