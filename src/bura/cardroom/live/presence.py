"""Who is at one table, on this server and on the others."""

import time
from collections import Counter

from bura.cardroom.games.game import Kind, player_ids
from bura.cardroom.live.watch import Present
from bura.store.games import Game

ROLL_CALL_SECONDS = 5  # each server names everybody that it has, so lost news mends itself
_TRUSTED_SECONDS = 2.5 * ROLL_CALL_SECONDS


class Presence:
    def __init__(self) -> None:
        self._here: Counter[str] = Counter()  # sockets, by player
        self._elsewhere: dict[str, tuple[float, list[str]]] = {}  # by server, with when it spoke

    def here(self) -> list[str]:
        return list(self._here)

    def add(self, player_id: str) -> bool:
        """Whether it is their first socket here."""
        self._here[player_id] += 1
        return self._here[player_id] == 1

    def remove(self, player_id: str) -> bool:
        """Whether it was their last."""
        self._here[player_id] -= 1
        if self._here[player_id]:
            return False
        del self._here[player_id]
        return True

    def hear(self, server_id: str, player_ids: list[str]) -> None:
        self._elsewhere[server_id] = (time.monotonic(), player_ids)

    def drop_silent(self) -> None:
        """Forget servers that have died."""
        oldest = time.monotonic() - _TRUSTED_SECONDS
        self._elsewhere = {id_: roll for id_, roll in self._elsewhere.items() if roll[0] >= oldest}

    def at(self, game: Game) -> Present | None:
        """None until there is a table of people. A computer is always at its seat."""
        if not game.deck or game.kind == Kind.COMPUTER:
            return None
        everybody = set(self._here).union(*(ids for _, ids in self._elsewhere.values()))
        seats = tuple(not seat.player_id or seat.player_id in everybody for seat in game.seats)
        return Present(seats, len(everybody.difference(player_ids(game))))
