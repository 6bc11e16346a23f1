"""Who is at which table on the other servers."""

import time
from typing import NamedTuple

ROLL_CALL_SECONDS = 5  # each server names everybody that it has, so lost news mends itself
_TRUSTED_SECONDS = 2.5 * ROLL_CALL_SECONDS


class _Roll(NamedTuple):
    heard: float
    tables: dict[str, list[str]]  # players' ids, by game


class Elsewhere:
    def __init__(self) -> None:
        self._rolls: dict[str, _Roll] = {}

    def at(self, game_id: str) -> set[str]:
        return {each for roll in self._rolls.values() for each in roll.tables.get(game_id, ())}

    def change(self, server_id: str, game_id: str, player_ids: list[str]) -> None:
        roll = self._rolls.setdefault(server_id, _Roll(time.monotonic(), {}))
        roll.tables[game_id] = player_ids

    def replace(self, server_id: str, tables: dict[str, list[str]]) -> set[str]:
        """Take a server's whole roll. Returns the games where it differs."""
        old = self._rolls[server_id].tables if server_id in self._rolls else {}
        self._rolls[server_id] = _Roll(time.monotonic(), tables)
        return {
            game_id for game_id in old.keys() | tables if old.get(game_id) != tables.get(game_id)
        }

    def drop_silent(self) -> set[str]:
        """Forget servers that have died. Returns the games where they had somebody."""
        oldest = time.monotonic() - _TRUSTED_SECONDS
        silent = [server_id for server_id, roll in self._rolls.items() if roll.heard < oldest]
        return {game_id for server_id in silent for game_id in self._rolls.pop(server_id).tables}
