"""Make a release's database and records, which every later release must still read.

`python -m tests.release.keepsakes` writes them to a new folder, named after today's version.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.site import PASSWORD, Site, ok, plain_choice, play_out

HERE = Path(__file__).parent


def long_enough(play):
    """Decks are fair, so that the records verify, and so a game may be over at once."""
    while len((game := play())["view"]["history"]) < 20:
        pass
    return game


def fill(site):
    """Play a little of everything, and give what a later release should find."""
    host, rival = site.account("میزبان"), site.account("Robot", is_bot=True)
    guest = site.guest()

    def deal(**terms):
        game = host.look(ok(rival.join(host.offer(**terms))))
        return ((host, rival) if game["seat"] == 0 else (rival, host)), game

    def ranked_game():
        return play_out(*deal(opponent="anyone", stake="4300.50", rules="bura_wins=trick"))

    games = {
        "people": long_enough(ranked_game),
        "champion": long_enough(lambda: host.finish(ok(host.create(opponent="champion")))),
    }
    while (dealt := deal())[1]["outcome"]:
        pass
    players, running = dealt
    running = players[0].look(running)
    games["running"] = ok(players[0].act(running, plain_choice(running["view"])))
    games["offer"] = host.offer(stake="5000")
    puzzle = ok(host.get("/puzzles/daily"))
    ok(host.post(f"/puzzles/{puzzle['id']}/attempts", json={"action": puzzle["view"]["legal"][0]}))
    return {
        "made_ms": site.runtime.now_ms(),
        "password": PASSWORD,
        "recovery_code": host.recovery_code,
        "tokens": {
            "host": host.token,
            "rival": ok(rival.post("/me/tokens", json={"label": "kept"}))["token"],
            "guest": guest.token,
        },
        "review": ok(host.get(f"/games/{games['champion']['id']}/review")),
        "me": host.me(),
        "games": {name: host.look(game) for name, game in games.items()},
    }


def make(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        with Site(Path(scratch, "bura.sqlite3")) as site:
            facts = fill(site)
            reader = site.client(headers={"Authorization": f"Bearer {facts['tokens']['host']}"})
            for name in ("people", "champion"):
                record = reader.get(f"/games/{facts['games'][name]['id']}/record")
                (folder / f"{name}.txt").write_bytes(record.content)
        with closing(sqlite3.connect(site.address)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "bura.sqlite3")])
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    make(HERE / project["version"])
