"""The games that a client is playing. All choosing happens on the caller's thread."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from bura.client.api import Api
from bura.client.game import FinishedGame
from bura.client.live import Socket
from bura.client.receipt import Receipt
from bura.client.wire import Json, read_amount, read_view
from bura.records import Record
from bura.rules import Action, IllegalAction, View

Choose = Callable[[View, int], Action | str]

# How often a game is asked for while its socket is down. Some proxies let none through.
_QUIET_SECONDS = 1
SEATED = ("creator", "opponent")  # the roles that have staked


@dataclass(slots=True)
class _Table:
    receipt: Receipt
    socket: Socket
    game: Json  # as it was last heard of
    version: int = -1  # the newest that has been dealt with
    heard_at: float = field(default_factory=time.monotonic)


class Tables:
    def __init__(self, api: Api, choose: Choose) -> None:
        self._api = api
        self._choose = choose
        self._tables: dict[str, _Table] = {}
        self._news: SimpleQueue[Json | Exception] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._tables)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._tables

    def sit(self, game: Json, receipt: Receipt) -> None:
        if receipt.seat is None and game.get("seats"):
            receipt.seat = game["seat"]
        self._news.put(game)
        socket = Socket(self._api, game, self._news.put)
        self._tables[game["id"]] = _Table(receipt, socket, game)

    def hear(self, game: Json) -> None:
        """Take in the answer to a request that was made elsewhere."""
        self._news.put(game)

    def empty_seats(self, game_id: str) -> int:
        """How many a table of three or four still has."""
        seats: list[Json | None] = self._tables[game_id].game.get("seats") or []
        return seats.count(None)

    def attend(self, wait_seconds: float) -> FinishedGame | Json | None:
        """Answer one piece of news. Gives a game that it ends, or the JSON of a lost offer.

        An offer is lost if it lapses, or if the account no longer sits at it.
        """
        self._ask_after_quiet_games()
        try:
            game = self._news.get(timeout=wait_seconds)
        except Empty:
            return None
        if isinstance(game, Exception):
            raise game
        table = self._tables.get(game["id"])
        # A version comes by the socket, in an answer, and again after reconnecting.
        if table is None or game["version"] <= table.version:
            return None
        table.game, table.version, table.heard_at = game, game["version"], time.monotonic()
        is_seated = game["role"] in SEATED
        if game["outcome"] or not is_seated:
            self._tables.pop(game["id"]).socket.close()
            return self._finish(game, table.receipt) if game["view"] and is_seated else game
        if game["view"] and game["view"]["legal"]:
            self._act(table)
        return None

    def close(self) -> None:
        """Leave any table that still waits for others. It could be dealt, and lost on time."""
        for game_id, table in self._tables.items():
            table.socket.close()
            if table.game["status"] == "open" and table.game["role"] == "opponent":
                self._api.post_in_parting(f"games/{game_id}/leave")

    def _ask_after_quiet_games(self) -> None:
        for game_id, table in self._tables.items():
            if not table.socket.is_open and time.monotonic() - table.heard_at > _QUIET_SECONDS:
                self._news.put(self._api.get(f"games/{game_id}"))
                table.heard_at = time.monotonic()

    def _act(self, table: _Table) -> None:
        view = read_view(table.game["view"])
        table.receipt.views.append(view)
        action = _legal(self._choose(view, secrets.randbits(64)), view)
        table.socket.act(str(action), table.version)

    def _finish(self, game: Json, receipt: Receipt) -> FinishedGame:
        record = Record.parse(self._api.get_file(f"games/{game['id']}/record"))
        receipt.check(game, record)
        return FinishedGame(
            id=game["id"],
            seat=game["seat"],
            winner=game["outcome"]["winner"],
            winners=tuple(game["outcome"].get("winners", ())),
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
