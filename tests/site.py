"""A real site for tests: a real server on loopback, over a real database file."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx

from bura import Rules, fair
from bura.cardroom import Cardroom, Runtime
from bura.cardroom.games.audit import audit
from bura.rules.cards import parse_cards
from bura.store import Database, heartbeat, open_bus
from bura.web import create_app, create_server

DAY_MS = 24 * 60 * 60 * 1000
PASSWORD = "correct horse"
# Seat 0 holds 6c 7d 8h and seat 1 holds 7c 8d 9h. Spades are trumps.
QUIET_DECK = (
    "6c 7c 7d 8d 8h 9h 6s 8c 6d 6h 9c 9d 7h Jc Jd Jh Qc Qd Qh Kc Kd Kh Tc Td Th "
    "7s Ac 8s 9s Ad Js Qs Ah Ks Ts As"
)


class Site:
    """Decks put in `decks` are dealt in turn. With none waiting, the shuffle is the fair one."""

    def __init__(self, address, rate_limits=False, redis=None, proxies="", **runtime):
        self.address = str(address)
        self.decks = []
        self._stacked = {}
        self.port = 0
        self.clock_offset_ms = 0
        self._stopped_ms = None
        self._rate_limits = rate_limits
        self._redis = redis
        self._proxies = proxies
        self._clients = []
        usual = Runtime(bot_delay_ms=0, deck=self._deck, now_ms=self._now_ms)
        self.runtime = replace(usual, **runtime)

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = Database.open(self.address)
        self.room = Cardroom(self.database, self.runtime, open_bus(self._redis))
        app = create_app(self.room, rate_limits=self._rate_limits)
        self._server = create_server(app, self._proxies)
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()
        wait_until(lambda: self._server.started)
        return self

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.database.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        try:
            assert self.faults() == []
        finally:
            for client in self._clients:
                client.close()
            self.stop()

    def faults(self):
        with self.database.reading() as connection:
            return audit(connection).faults

    def client(self, **options):
        self._clients.append(Client(base_url=f"{self.url}/api/v1", **options))
        return self._clients[-1]

    def guest(self):
        return self.client().become_guest()

    def account(self, name, **body):
        client = self.guest()
        answer = ok(client.post("/accounts", json={"name": name, "password": PASSWORD, **body}))
        client.recovery_code = answer["recovery_code"]
        return client

    def table(self, deck=None, **terms):
        """Two guests, by seat, and their game as seat 0 has it."""
        creator, joiner = self.guest(), self.guest()
        return seat_both(creator, joiner, self.decks, deck, **terms)

    def larger_table(self, rules, deck=None, **terms):
        """Three or four guests, by seat, and their game as seat 0 has it."""
        players = [self.guest() for _ in range(Rules.parse(rules).seats)]
        self.decks += [deck] if deck else []
        return players, seat_all(players, rules=rules, **terms)

    def stop_clock(self):
        """From now on only the test moves it, so a stalled machine is not taken for downtime."""
        self._stopped_ms = self._wall_ms()
        self.pass_time(0)
        return self

    def pass_time(self, ms):
        """Move the clock on with the site up. Changing `clock_offset_ms` alone is downtime."""
        assert self._stopped_ms, "call stop_clock() before the time that matters begins"
        with self.database.writing() as connection:
            heartbeat.lock(connection)
            self.clock_offset_ms += ms
            heartbeat.set_to(connection, self._now_ms())

    def _deck(self, *seeds):
        """The same for the same seeds, since a deal may be tried twice."""
        if self.decks and seeds not in self._stacked:
            self._stacked[seeds] = parse_cards(self.decks.pop(0))
        return self._stacked.get(seeds) or fair.deck(*seeds)

    def _now_ms(self):
        return self._wall_ms() + self.clock_offset_ms

    def _wall_ms(self):
        return self._stopped_ms or time.time_ns() // 1_000_000


class Client(httpx.Client):
    def __init__(self, **options):
        super().__init__(trust_env=False, verify=False, timeout=30, **options)

    def become_guest(self):
        self.token = ok(self.post("/guests"))["token"]
        self.cookies.clear()
        self.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def me(self):
        return ok(self.get("/me"))

    def create(self, **body):
        usual = {"opponent": "steady", "stake": "10000", "seed": "test"}
        return self.post("/games", json=usual | body)

    def offer(self, **body):
        return ok(self.create(**{"opponent": "friend", **body}))

    def join(self, game, **body):
        return self.post(f"/games/{game['id']}/join", json={"seed": "joiner", **body})

    def act(self, game, action, **options):
        body = {"action": action, "version": game["version"]}
        return self.post(f"/games/{game['id']}/actions", json=body, **options)

    def look(self, game):
        return ok(self.get(f"/games/{game['id']}"))

    def await_turn(self, game):
        """The game once it is this player's turn, or over."""

        def if_ready():
            now = self.look(game)
            return now if now["outcome"] or now["view"]["legal"] else None

        return wait_until(if_ready)

    def finish(self, game):
        """Play the first legal action, and claim once it is sure."""
        while not (game := self.await_turn(game))["outcome"]:
            ok(self.act(game, plain_choice(game["view"])))
        return game

    def inbox(self):
        return self.socket(place="me")

    def socket(self, game=None, place="lobby", query="", **options):
        """A game's socket, or with none the lobby's."""
        from websockets.sync.client import connect

        place = f"games/{game['id']}" if game else place
        address = f"{self.base_url}{place}/live{query}".replace("http", "ws", 1)
        headers = {name: self.headers[name] for name in self.headers if name == "authorization"}
        return connect(address, additional_headers=headers, proxy=None, **options)


def seat_both(creator, joiner, decks, deck=None, **terms):
    decks.append(deck or QUIET_DECK)
    game = ok(joiner.join(creator.offer(**terms)))
    players = (joiner, creator) if game["seat"] == 0 else (creator, joiner)
    return *players, players[0].look(game)


def seat_all(players, **terms):
    host, *others = players
    game = host.offer(**terms)
    for seat, player in enumerate(others, start=1):
        ok(player.join(game, seat=seat, seed=f"seed{seat}"))
    return host.look(game)


def purse(player):
    me = player.me()
    return me["balance"], me["held"]


def play_out(players, game):
    """People, by seat, play plainly to the end."""
    while not game["outcome"]:
        player = players[game["view"]["turn"] or 0]
        game = player.look(game)
        if game["view"]["legal"]:  # nothing is, between deals
            game = ok(player.act(game, plain_choice(game["view"])))
    return game


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def hear(socket, kind, suits=lambda message: True, **fields):
    """The next message of that type that has those fields."""
    while True:
        message = json.loads(socket.recv(30))
        if message["type"] == kind and fields.items() <= message.items() and suits(message):
            return message


def plain_choice(view):
    is_sure = "claim" in view["legal"] and view["points"][view["seat"]] >= 31
    others = (action for action in view["legal"] if action not in ("claim", "raise"))
    return "claim" if is_sure else next(others)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    body = response.json()
    assert set(body) == {"code", "message"}, body
    return response.status_code, body["code"]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return found
