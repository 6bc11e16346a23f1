"""Make a release's fixtures: a database and records, which every later release must still read.

`python -m tests.release.fixtures` writes them to a new folder, named after today's version.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.club import act_on, admin, operator
from tests.rated import await_upkeep
from tests.release.playing import finish, play_round, send_on_socket, take_turn
from tests.site import PASSWORD, Site, ok, seat_all

HERE = Path(__file__).parent
OPERATORS_LISTS = ("log", "reports")

_RAISING = "standard to=3 raises=on"


class Club:
    """The host sits in every game that is named. Decks are fair, so that the records verify."""

    def __init__(self, site):
        self.site, self.guest = site, site.guest()
        self.host, self.rival = site.account("میزبان"), site.account("Robot", is_bot=True)
        self.sara, self.boris = site.account("Sara"), site.account("Борис")
        self.operator = operator(site)
        self.players = (self.host, self.rival, self.sara, self.boris)

    def play_games(self):
        host, rival, sara, boris = self.players

        def against(other, **terms):
            return finish(self.players, ok(other.join(host.offer(**terms))))

        def with_computers():
            game = host.offer(rules="burkozel seats=3 to=1")
            ok(sara.join(game, seat=1))
            ok(host.post(f"/games/{game['id']}/fill", json={"opponent": "steady"}))
            return finish(self.players, game)

        ranked = {"opponent": "anyone", "stake": "4300.50", "rules": "bura_wins=trick"}
        four = "georgian5 seats=4 to=1"
        return {
            "people": _long_enough(lambda: against(rival, **ranked)),
            "champion": _long_enough(lambda: host.finish(ok(host.create(opponent="champion")))),
            "match": against(sara, rules=_RAISING),
            "georgian3": against(boris, rules="georgian3 to=1"),
            "three": with_computers(),
            "four": finish(self.players, seat_all([host, sara, boris, rival], rules=four)),
        }

    def leave_running(self, **terms):
        while (game := ok(self.rival.join(self.host.offer(**terms))))["view"]["result"]:
            finish(self.players, game)
        return game

    def leave_a_match_with_move_keys(self):
        """A raise by POST and its acceptance on the socket."""
        game, moves = self.leave_running(rules=_RAISING, clock=True), []
        for action in ("raise", "accept"):
            who = "host" if self.host.look(game)["view"]["legal"] else "rival"
            player = getattr(self, who)
            game = player.look(game)
            move = {"action": action, "version": game["version"], "key": f"key of {action}"}
            if action == "raise":
                ok(player.act(game, action, headers={"Idempotency-Key": move["key"]}))
            else:
                send_on_socket(player, game, move)
            moves.append({"who": who, "move": move})
        return game, moves

    def hold_tournament(self, name, rounds_played):
        terms = {"name": name, "rounds": 2, "entry": "5000.01", "rules": "standard"}
        path = f"/tournaments/{ok(self.host.post('/tournaments', json=terms))['id']}"
        for player in self.players:
            ok(player.post(f"{path}/join"))
        ok(self.host.post(f"{path}/start"))
        for _ in range(rounds_played):
            play_round(self.players, path)
        return path

    def moderate(self):
        self.site.account("Rude"), self.site.account("Cheat")
        ok(self.host.post("/me/blocks", json={"name": "Cheat"}))
        ok(self.boris.post("/me/privacy", json={"is_hidden": True}))
        ok(self.sara.post("/reports", json={"name": "Rude", "text": "ناسزا می‌گوید"}))
        ok(act_on(self.operator, "Rude", "rename", name="Polite"))
        ok(act_on(self.operator, "Cheat", "ban", reason="Two accounts"))
        ok(act_on(self.operator, "Борис", "void-ratings"))
        admin(self.site, "notice", "Tonight at eight")


def _long_enough(play):
    """A fair deal may be over at once."""
    while len((game := play())["view"]["history"]) < 20:
        pass
    return game


def fill(site):
    """Play a little of everything, and give what a later release should find."""
    club = Club(site.stop_clock())
    host, games = club.host, club.play_games()
    pages = ["/me/privacy", "/me/ladder", "/players/میزبان", "/players/Sara", "/players/Polite"]
    pages += [f"/games/{game['id']}/ratings" for game in games.values()]
    finished = club.hold_tournament("شب بورا", rounds_played=2)
    running = club.hold_tournament("Unfinished", rounds_played=1)
    pages += [finished, f"{finished}/rounds/1", running]

    games["running"] = club.leave_running()
    take_turn(club.players, games["running"])
    games["running match"], moves = club.leave_a_match_with_move_keys()
    games["offer"] = host.offer(stake="5000")
    puzzle = ok(host.get("/puzzles/daily"))
    ok(host.post(f"/puzzles/{puzzle['id']}/attempts", json={"action": puzzle["view"]["legal"][0]}))
    club.moderate()
    await_upkeep(site)
    tokens = {who: getattr(club, who).token for who in ("host", "guest", "sara", "boris")}
    tokens["rival"] = ok(club.rival.post("/me/tokens", json={"label": "kept"}))["token"]
    return {
        "made_ms": site.runtime.now_ms(),
        "password": PASSWORD,
        "recovery_code": host.recovery_code,
        "tokens": tokens,
        "review": ok(host.get(f"/games/{games['champion']['id']}/review")),
        "match_review": ok(host.get(f"/games/{games['match']['id']}/review")),
        "me": host.me(),
        "games": {name: host.look(game) for name, game in games.items()},
        "moves": moves,
        "running_tournament": running,
        "pages": {path: ok(host.get(path)) for path in pages},
        "admin": {name: json.loads(admin(site, name, "--json")) for name in OPERATORS_LISTS},
    }


def make(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        with Site(Path(scratch, "bura.sqlite3")) as site:
            facts = fill(site)
            reader = site.client(headers={"Authorization": f"Bearer {facts['tokens']['host']}"})
            for name, game in facts["games"].items():
                if game["outcome"]:
                    record = reader.get(f"/games/{game['id']}/record")
                    (folder / f"{name}.txt").write_bytes(record.content)
        with closing(sqlite3.connect(site.address)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "bura.sqlite3")])
    text = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    (folder / "facts.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    make(HERE / project["version"])
