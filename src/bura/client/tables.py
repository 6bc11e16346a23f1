"""The games that a client is playing. All choosing happens on the caller's thread."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from bura.client.api import Api
from bura.client.errors import SiteError
from bura.client.game import FinishedGame
from bura.client.live import Socket
from bura.client.receipt import Receipt
from bura.client.wire import Json, read_amount, read_view
from bura.records import Record
from bura.rules import Action, IllegalAction, View

Choose = Callable[[View, int], Action | str]

# How often a game is asked for while its socket is down. Some proxies let none through.
_QUIET_SECONDS = 1
_MOVED_ON = ("stale_version", "game_over")


@dataclass(slots=True)
class _Table:
    receipt: Receipt
    socket: Socket
    version: int = -1  # the newest that has been dealt with
    heard_at: float = field(default_factory=time.monotonic)


class Tables:
    def __init__(self, api: Api, choose: Choose) -> None:
        self._api = api
        self._choose = choose
        self._tables: dict[str, _Table] = {}
        self._news: SimpleQueue[Json] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._tables)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._tables

    def sit(self, game: Json, receipt: Receipt) -> None:
        self._news.put(game)
        self._tables[game["id"]] = _Table(receipt, Socket(self._api, game["id"], self._news.put))

    def attend(self, wait_seconds: float) -> FinishedGame | Json | None:
        """Answer one piece of news. Gives a game that it ends, or the JSON of a lapsed offer."""
        self._ask_after_quiet_games()
        try:
            game = self._news.get(timeout=wait_seconds)
        except Empty:
            return None
        table = self._tables.get(game["id"])
        # A version comes by the socket, in an answer, and again after reconnecting.
        if table is None or game["version"] <= table.version:
            return None
        table.version, table.heard_at = game["version"], time.monotonic()
        if game["outcome"]:
            self._tables.pop(game["id"]).socket.close()
            return self._finish(game, table.receipt) if game["view"] else game
        if game["view"] and game["view"]["legal"]:
            self._act(game, table.receipt)
        return None

    def close(self) -> None:
        for table in self._tables.values():
            table.socket.close()

    def _ask_after_quiet_games(self) -> None:
        for game_id, table in self._tables.items():
            if not table.socket.is_open and time.monotonic() - table.heard_at > _QUIET_SECONDS:
                self._news.put(self._api.get(f"games/{game_id}"))
                table.heard_at = time.monotonic()

    def _act(self, game: Json, receipt: Receipt) -> None:
        view = read_view(game["view"])
        receipt.views.append(view)
        action = _legal(self._choose(view, secrets.randbits(64)), view)
        path = f"games/{game['id']}/actions"
        try:
            self._news.put(self._api.post(path, action=str(action), version=game["version"]))
        except SiteError as error:
            if error.code not in _MOVED_ON:
                raise

    def _finish(self, game: Json, receipt: Receipt) -> FinishedGame:
        record = Record.parse(self._api.get_file(f"games/{game['id']}/record"))
        receipt.check(game, record)
        return FinishedGame(
            id=game["id"],
            seat=game["seat"],
            winner=game["outcome"]["winner"],
            reason=game["outcome"]["reason"],
            stake=read_amount(game["stake"]),
            payout=read_amount(game["outcome"]["payout"]),
            record=record,
            score=record.match().score if record.rules.to > 1 else (),
        )


def _legal(choice: object, view: View) -> Action:
    action = Action.parse(choice) if isinstance(choice, str) else choice
    if not isinstance(action, Action):
        raise TypeError(f"a bot chooses an Action or its text, not {type(action).__name__}")
    if objection := view.objection(action):
        raise IllegalAction(str(action), objection)
    return action
