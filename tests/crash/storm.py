"""Kill servers under play, and check that nothing was lost.

The long run: python -m tests.crash.storm 200
"""

import random
import secrets
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from websockets.exceptions import WebSocketException

from bura.cardroom.games.audit import audit
from bura.coach import verify
from bura.rules import Record
from bura.store import Database
from tests.crash.follower import Follower, timeless
from tests.crash.server import Server
from tests.services import PostgreSQL, Redis
from tests.site import Client, ok, plain_choice

TABLES = 4
STAKE = 5000
REPEATED = 0.15  # the share of acknowledged moves that are sent again
RULES = ("standard", "standard to=3 raises=on")
PATHS = ("socket", "POST")
PATIENCE_SECONDS = 180
KILLS_BETWEEN_OUTAGES = 10  # of Redis and of PostgreSQL, in turn


class Caller:
    """Asks any server, and retries under the same key."""

    def __init__(self, servers, seed):
        self.servers, self.rng, self.http = servers, random.Random(seed), Client()
        self.counts = Counter()

    def ask(self, token, route, body=None, refusals=()):
        key = secrets.token_hex(8)
        return self._until_answered(lambda to: self._request(to, token, route, body, key, refusals))

    def _request(self, server, token, route, body, key, refusals=()):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        method = "GET" if body is None else "POST"
        answer = self.http.request(method, server.url + route, json=body, headers=headers)
        assert answer.status_code in (200, 503, *refusals), answer.text
        return None if answer.status_code == 503 else answer

    def _until_answered(self, attempt):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                if answer := attempt(self.rng.choice(self.servers)):
                    return answer
            except (httpx.ConnectError, ConnectionRefusedError):
                pass
            except (httpx.TransportError, WebSocketException, OSError, EOFError):
                self.counts["requests cut off"] += 1
            time.sleep(0.05)
        raise AssertionError("the site did not come back")


class Table(Caller):
    """Two people who play on and on."""

    def __init__(self, servers, seed):
        super().__init__(servers, seed)
        self.tokens = [ok(self.ask(None, "/guests", {}))["token"] for _ in range(2)]
        self.won = Counter()
        self.acknowledged = {}  # by game: each action, by the version that it made

    def play_until(self, is_over):
        while not is_over.is_set():
            self._play_a_game()

    def check(self):
        """Only now, so that every crash has had its chance to lose something."""
        for game_id, actions in self.acknowledged.items():
            record = Record.parse(self.ask(self.tokens[0], f"/games/{game_id}/record").text)
            verify(record)
            assert record.fields["Ended"] != "timeout"
            # Each deck and each action is one version.
            made = [position.action_index for position in record.positions()]
            assert {each: str(record.actions[made[each - 1]]) for each in actions} == actions
        for token in self.tokens:
            me = ok(self.ask(token, "/me"))
            assert (me["balance"], me["held"]) == (f"{100_000_000 + self.won[token]}.00", "0.00")
        self.http.close()

    def _play_a_game(self):
        creator, joiner = self.tokens
        terms = self.rng.choice(
            [{"opponent": "champion"}, *[{"opponent": "friend", "clock": True}] * 2]
        )
        game = ok(
            self.ask(
                creator,
                "/games",
                {**terms, "stake": STAKE, "seed": "a", "rules": self.rng.choice(RULES)},
            )
        )
        place, seated = f"/games/{game['id']}", [creator, None]
        if game["status"] == "open":
            game = ok(self.ask(joiner, f"{place}/join", {"seed": "b"}))
            seated = [creator, joiner] if game["seat"] else [joiner, creator]
        actions = self.acknowledged[game["id"]] = {}
        followers = {
            token: Follower(token, ok(self.ask(token, place))) for token in seated if token
        }
        moves = []
        while not game["outcome"]:
            token = seated[game["view"]["turn"] or 0] or creator
            game = ok(self.ask(token, place))
            assert game["version"] >= max(actions, default=0), "an acknowledged move was lost"
            if game["view"]["legal"]:
                move = {"action": self._choose(game["view"]), "version": game["version"]}
                self._compare(followers[token], game)
                moves.append(self._move(followers[token], move))
                actions[move["version"] + 1] = move["action"]
                self.counts["moves"] += 1
                self.counts["raises"] += move["action"] == "raise"
                if self.rng.random() < REPEATED:
                    self._repeat(*self.rng.choice([moves[-1], self.rng.choice(moves)]))
        for token, follower in followers.items():
            self._compare(follower, ok(self.ask(token, place)))
            follower.hang_up()
            self.counts += follower.counts
        if (winner := game["outcome"]["winner"]) is not None:
            self.won.update({seated[winner]: STAKE, seated[1 - winner]: -STAKE})
        self.counts["games"] += 1

    def _choose(self, view):
        calls = [action for action in view["legal"] if action in ("raise", "fold")]
        return self.rng.choice(calls) if calls and self.rng.random() < 0.2 else plain_choice(view)

    def _compare(self, follower, game):
        """The game can go no further without this player, so their socket must come to it."""
        told = self._until_answered(lambda server: follower.catch_up(server, game["version"]))
        assert timeless(told) == timeless(game)

    def _move(self, follower, move):
        """Each try picks its path and its server afresh. Returns what it takes to repeat it."""
        key, paths = secrets.token_hex(8), []

        def attempt(server):
            paths.append(self.rng.choice(PATHS))
            return self._send(paths[-1], server, follower, move, key)

        assert self._until_answered(attempt) == move["version"] + 1
        self.counts[f"moves by {paths[-1]}"] += 1
        self.counts["moves retried"] += len(paths) > 1
        self.counts["moves retried across paths"] += len(set(paths)) > 1
        return follower, move, key, paths[-1]

    def _repeat(self, follower, move, key, acknowledged_on):
        [path] = set(PATHS) - {acknowledged_on}
        version = self._until_answered(lambda server: self._send(path, server, follower, move, key))
        assert version == move["version"] + 1
        self.counts["acknowledged moves repeated on the other path"] += 1

    def _send(self, path, server, follower, move, key):
        """The version that the move made, or None if that is not known."""
        if path == "socket":
            return follower.move(server, move, key)
        answer = self._request(server, follower.token, f"{follower.place}/actions", move, key)
        return answer and answer.json()["version"]


def storm(address, servers, kills, services=(), kills_between_outages=KILLS_BETWEEN_OUTAGES):
    rng, is_over, counts = random.Random(kills), threading.Event(), Counter()
    tables = [Table(servers, seed) for seed in range(TABLES)]
    with ThreadPoolExecutor(TABLES) as threads:
        playing = [threads.submit(table.play_until, is_over) for table in tables]
        try:
            for number in range(1, kills + 1):
                _await_moves(tables, playing, rng.randint(3, 12))
                victim = rng.choice(servers)
                victim.kill()
                victim.start()
                counts["kills"] += 1
                if services and number % kills_between_outages == 0:
                    service = services[number // kills_between_outages % len(services)]
                    _await_moves(tables, playing, 3)
                    service.crash()
                    service.start()
                    counts[f"{type(service).__name__} restarts"] += 1
        finally:
            is_over.set()
    for table, played in zip(tables, playing, strict=True):
        played.result()
        table.check()
    with Database.open(address) as database, database.reading() as connection:
        database.check_every_page()
        report = audit(connection)
    counts = sum((table.counts for table in tables), counts)
    assert (report.faults, report.games) == ([], counts["games"])
    return counts


def _await_moves(tables, playing, more):
    """So that every kill falls in the thick of play."""
    goal = sum(table.counts["moves"] for table in tables) + more
    while sum(table.counts["moves"] for table in tables) < goal:
        for played in playing:
            if played.done():
                played.result()
        time.sleep(0.003)


def on_sqlite(folder, kills):
    address = str(Path(folder, "bura.sqlite3"))
    with Server("--database", address) as server:
        return storm(address, [server], kills)


def on_postgresql(kills, **options):
    with PostgreSQL() as postgresql, Redis() as redis:
        address = postgresql.new_database()
        flags = ("--database", address, "--redis", redis.url)
        with Server(*flags) as first, Server(*flags) as second:
            return storm(address, [first, second], kills, (redis, postgresql), **options)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print("SQLite:", dict(on_sqlite(scratch, int(sys.argv[1]))), flush=True)
    print("PostgreSQL:", dict(on_postgresql(int(sys.argv[1]))))
