"""The released client, taken from git history, plays on today's server."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.process import clean_environment
from tests.site import ok, wait_until

# The client checks each record itself, and raises if it does not like one.
OLD_PROGRAM = """
import json, os, sys
from itertools import islice

import bura
from bura.client import Client

choose, (task, *words) = bura.bots.get("steady").choose, sys.argv[1:]
with Client(os.environ["SITE"], os.environ["TOKEN"], patience_seconds=30) as client:
    if task == "play":
        games = [
            client.play(choose, bot, rules=bura.Rules(bura_wins=reading))
            for bot in words
            for reading in ("deal", "trick")
        ]
    else:
        games = list(islice(client.accept_challenges(choose), int(words[0])))
for game in games:
    bura.coach.verify(game.record)
print(json.dumps({
    "games": [{"id": game.id, "winner": game.winner, "record": str(game.record)} for game in games],
    "files": [it.__file__ for name, it in sys.modules.items() if name.split(".")[0] == "bura"],
}))
"""


@pytest.fixture
def old_client(site, released_source):
    """Runs the old program as the account Robot. Once it ends, the list holds its games."""
    account = site.account("Robot", is_bot=True)
    token = ok(account.post("/me/tokens", json={"label": "old"}))["token"]
    settings = clean_environment(PYTHONPATH=str(released_source), SITE=site.url, TOKEN=token)

    @contextmanager
    def running(*arguments):
        command, games = [sys.executable, "-c", OLD_PROGRAM, *arguments], []
        with subprocess.Popen(
            command, env=settings, cwd=released_source, stdout=subprocess.PIPE
        ) as program:
            try:
                yield games
                printed, _ = program.communicate(timeout=300)
            finally:
                program.kill()
        assert program.returncode == 0
        report = json.loads(printed)
        assert str(released_source / "bura" / "client" / "receipt.py") in report["files"]
        assert all(Path(file).is_relative_to(released_source) for file in report["files"])
        for game in report["games"]:
            assert account.look(game)["outcome"]["winner"] == game["winner"]
            assert account.get(f"/games/{game['id']}/record").text == game["record"]
        games += report["games"]

    return running


def test_the_released_client_plays_each_bot_under_both_readings(old_client):
    with old_client("play", "novice", "steady", "sharp", "champion") as games:
        pass
    assert len(games) == 8
    assert all(game["record"].startswith("Format: 1\n") for game in games)


def test_the_released_client_accepts_a_persons_challenge_and_the_rematch(site, old_client):
    person = site.guest()

    def finish(offer):
        return person.finish(wait_until(lambda: (game := person.look(offer))["view"] and game))

    with old_client("accept", "2") as games:
        first = finish(person.offer(invite="Robot"))
        second = finish(ok(person.post(f"/games/{first['id']}/rematch", json={"seed": "again"})))
    assert [game["id"] for game in games] == [first["id"], second["id"]]
