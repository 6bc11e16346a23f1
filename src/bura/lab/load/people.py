"""Players for the benchmarks, as cheap as can be, so that the server is what gets measured."""

import secrets
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from typing import Any

from msgspec import json

Json = dict[str, Any]


class Caller:
    """One kept-alive connection. Every POST has a key, as a browser's does."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def fetch(self, token: str, path: str, body: Json | None = None) -> bytes:
        headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_hex(16),
        }
        method, content = ("GET", None) if body is None else ("POST", json.encode(body))
        self._connection.request(method, path, content, headers)
        response = self._connection.getresponse()
        answer = response.read()
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}: {answer[:200]!r}")
        return answer

    def ask(self, token: str, route: str, body: Json | None = None) -> Json:
        answer: Json = json.decode(self.fetch(token, f"/api/v1{route}", body))
        return answer

    def guest(self) -> str:
        return str(self.ask("", "/guests", {})["token"])

    def deal(self, tokens: list[str], rules: str = "standard") -> tuple[str, list[str]]:
        """A running game between the two, on the clock, and their tokens by seat."""
        terms = {"opponent": "friend", "stake": "4300", "seed": "a", "clock": True, "rules": rules}
        while True:
            offer = self.ask(tokens[0], "/games", terms)
            game = self.ask(tokens[1], f"/games/{offer['id']}/join", {"seed": "b"})
            if not game["outcome"]:
                return game["id"], tokens if game["seat"] else tokens[::-1]

    def close(self) -> None:
        self._connection.close()


def next_move(game: Json) -> Json:
    action = next(each for each in game["view"]["legal"] if each != "claim")
    return {"action": action, "version": game["version"]}


def timed_moves(caller: Caller) -> Iterator[float]:
    """The seconds from sending each action of game after game to reading its answer."""
    tokens = [caller.guest(), caller.guest()]
    while True:
        game_id, seated = caller.deal(tokens)
        turn = 0
        while turn is not None:
            game = caller.ask(seated[turn], f"/games/{game_id}")
            if game["view"]["legal"]:
                began = perf_counter()
                game = caller.ask(seated[turn], f"/games/{game_id}/actions", next_move(game))
                yield perf_counter() - began
            turn = game["view"]["turn"]


def timed_moves_in_deal(caller: Caller, number: int) -> Iterator[float]:
    """The same for that deal alone of match after match, each resigned once it has gone by."""
    tokens = [caller.guest(), caller.guest()]
    while True:
        game_id, seated = caller.deal(tokens, "standard to=21")
        game = caller.ask(seated[0], f"/games/{game_id}")
        while game["view"]["deal_number"] <= number:
            token = seated[game["view"]["turn"] or 0]
            game = caller.ask(token, f"/games/{game_id}")
            if game["view"]["legal"] and game["view"]["deal_number"] <= number:
                began = perf_counter()
                game = caller.ask(token, f"/games/{game_id}/actions", next_move(game))
                if game["view"]["deal_number"] == number:
                    yield perf_counter() - began
        caller.ask(tokens[0], f"/games/{game_id}/resign", {})


def timed(work: Callable[[], object]) -> Iterator[float]:
    while True:
        began = perf_counter()
        work()
        yield perf_counter() - began


def medians_ms(rounds: int, *timings: Iterator[float]) -> list[float]:
    """Taken in turn, so that all of them meet the same disturbances."""
    samples = [[next(each) for each in timings] for _ in range(rounds)]
    return [1000 * median(column) for column in zip(*samples, strict=True)]
