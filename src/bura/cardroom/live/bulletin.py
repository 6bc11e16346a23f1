"""This server's copy of the operators' settings, so that drawing a page needs no query."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bura.cardroom.people.moderation import settings
from bura.cardroom.people.moderation.settings import Notice
from bura.cardroom.runner import Runner
from bura.store import StorageError

_CHECK_SECONDS = 2


class Bulletin:
    def __init__(self, runner: Runner, on_notice: Callable[[], None]) -> None:
        self.notice: Notice | None = None
        self.invitation: str | None = None  # None while the site is open to all
        self._runner = runner
        self._on_notice = on_notice
        self._reading = asyncio.Lock()  # or an older read could finish last

    async def refresh(self) -> None:
        async with self._reading:
            with suppress(StorageError):  # the timekeeper reports it
                known = self.notice
                self.notice, self.invitation = await self._runner.read(
                    lambda tx: (settings.notice(tx), settings.invitation(tx))
                )
                if self.notice != known:
                    self._on_notice()

    async def keep_fresh(self) -> None:
        """The command line changes them too, and it is not on the bus."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            await self.refresh()
