"""A large tournament of bots on two servers over PostgreSQL, which are killed as it goes.

The long run: python -m tests.crash.tournament 5
"""

import io
import random
import sys
import threading
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from bura import bots
from bura.cardroom.games.audit import audit
from bura.client.wire import read_view
from bura.store import Database, boards, tournaments
from bura.verification import verify
from tests.crash.server import Server
from tests.crash.storm import Caller
from tests.services import PostgreSQL, Redis
from tests.site import PASSWORD, ok

ENTRANTS, LATE, NO_SHOWS, LEAVERS = 200, 9, 7, 3
ENTRY = Decimal("5000.01")
THREADS = 4
SIT_SECONDS = 30
LOOK_SECONDS = 4  # between the looks at the tournament of a bot that has no game
PATIENCE_SECONDS = 300  # for each round

_STEADY = bots.get("steady")


class Bot:
    def __init__(self, caller, number):
        self.caller, self.name, self.game = caller, f"Entrant {number}", None
        self.is_late, self.is_no_show = number >= ENTRANTS - LATE, 0 < number <= NO_SHOWS
        self.is_leaver = NO_SHOWS < number <= NO_SHOWS + LEAVERS
        self.next_look = 0
        self.token = ok(caller.ask(None, "/guests", {}))["token"]
        self.ask("/accounts", {"name": self.name, "password": PASSWORD, "is_bot": True})

    def ask(self, route, body=None, may_be=()):
        answer = self.caller.ask(self.token, route, body, (409,) if may_be else ())
        assert answer.is_success or answer.json()["code"] in may_be, answer.text
        return answer.json() if answer.is_success else None

    def step(self, path):
        """Do whatever is to be done just now. Returns whether the tournament goes on."""
        if self.game:
            self._play(self.ask(f"/games/{self.game}"))
            return True
        if time.monotonic() < self.next_look:
            return True
        now, self.next_look = self.ask(path), time.monotonic() + LOOK_SECONDS
        if self.is_late and now["round"] and not now["you"]:
            self.ask(f"{path}/join", {})
        elif self.is_leaver and now["round"] == 2 and now["you"]["state"] == "active":
            self.ask(f"{path}/withdraw", {}, may_be=["tournament_ended"])
        elif now["game"] and not self.is_no_show:
            self.game = now["game"]
            self.ask(f"/games/{self.game}/join", {"seed": "seed"}, may_be=["offer_gone"])
        return now["status"] == "playing"

    def _play(self, game):
        while game["view"] and game["view"]["legal"]:
            action = _STEADY.choose(read_view(game["view"]), game["version"])
            move = {"action": str(action), "version": game["version"]}
            game = self.ask(f"/games/{self.game}/actions", move)
        if game["outcome"]:
            self.game = None


def _play_on(group, path, stop):
    while group and not stop.wait(0.1):
        group = [bot for bot in group if bot.step(path)]


def _kill_until_over(database, servers, tournament_id, playing):
    """Now and then, and at each stage between two rounds: pairing, opening tables, and paying."""
    rng, kills, seen = random.Random(0), Counter(), set()
    next_kill, deadline = time.monotonic() + 5, time.monotonic() + PATIENCE_SECONDS
    while not all(each.done() for each in playing):
        for each in playing:
            if each.done():
                each.result()
        with database.reading() as connection:
            tournament = tournaments.get(connection, tournament_id)
            every, opened, decided = boards.progress(connection, tournament)
            is_opening = opened and boards.unopened(connection, tournament, 1)
        stage = "opening tables" if is_opening else "after a round" if decided == every else None
        if stage and (tournament.round, stage) not in seen:
            seen.add((tournament.round, stage))
            victims, deadline = servers, time.monotonic() + PATIENCE_SECONDS
        elif time.monotonic() > next_kill:
            victims, stage = [rng.choice(servers)], "in play"
        else:
            assert time.monotonic() < deadline, "the round did not end"
            time.sleep(0.02)
            continue
        for server in victims:
            server.kill()
        for server in victims:
            server.start()
        kills[f"kills {stage}"] += len(victims)
        next_kill = time.monotonic() + rng.uniform(5, 15)
        assert time.monotonic() < deadline, "the round did not end"
    return kills


def _check(database, players, path, rounds):
    host, now = players[0], players[0].ask(path)
    assert (now["status"], now["round"], len(now["standings"])) == ("over", rounds, ENTRANTS)
    placed = {each["name"]: each for each in now["standings"]}
    assert sum(Decimal(each["prize"]) for each in placed.values()) == ENTRANTS * ENTRY
    for bot in players:
        me, prize = bot.ask("/me"), Decimal(placed[bot.name]["prize"])
        assert (Decimal(me["balance"]), me["held"]) == (100_000_000 - ENTRY + prize, "0.00")
        assert not bot.is_no_show or placed[bot.name]["state"] == "absent"

    with database.reading() as connection:
        report, played = audit(connection), boards.of_tournament(connection, now["id"])
    assert (report.faults, report.games) == ([], sum(bool(board.game_id) for board in played))
    assert len({frozenset(board.player_ids) for board in played}) == len(played)
    archive = zipfile.ZipFile(io.BytesIO(host.caller.ask(host.token, f"{path}/records").content))
    records = [archive.read(name).decode() for name in archive.namelist()[2:]]
    assert all(map(verify, records))
    return Counter(board.result for board in played) + Counter(records=len(records))


def hold(rounds):
    with PostgreSQL() as postgresql, Redis() as redis:
        address = postgresql.new_database()
        flags = ("--database", address, "--redis", redis.url)
        with Server(*flags) as first, Server(*flags) as second, Database.open(address) as database:
            return _hold(database, [first, second], rounds)


def _hold(database, servers, rounds):
    callers, stop = [Caller(servers, seed) for seed in range(THREADS)], threading.Event()
    with ThreadPoolExecutor(THREADS) as threads:
        players = list(threads.map(lambda n: Bot(callers[n % THREADS], n), range(ENTRANTS)))
        terms = {"name": "Storm", "rounds": rounds, "entry": str(ENTRY), "sit_seconds": SIT_SECONDS}
        tournament_id = players[0].ask("/tournaments", terms)["id"]
        path = f"/tournaments/{tournament_id}"
        list(threads.map(lambda bot: bot.is_late or bot.ask(f"{path}/join", {}), players))
        players[0].ask(f"{path}/start", {})
        playing = [
            threads.submit(_play_on, players[n::THREADS], path, stop) for n in range(THREADS)
        ]
        try:
            counts = _kill_until_over(database, servers, tournament_id, playing)
        finally:
            stop.set()
    for each in playing:
        each.result()
    counts += _check(database, players, path, rounds)
    for caller in callers:
        caller.http.close()
    return sum((caller.counts for caller in callers), counts)


if __name__ == "__main__":
    print(dict(hold(int(sys.argv[1]))))
