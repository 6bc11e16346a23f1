import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bura import bots
from bura.cardroom.games.audit import audit
from bura.client import Client
from bura.store import Database
from tests.process import ServerProcess, clean_environment
from tests.site import PASSWORD, ok, wait_until

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "cautious.py"


def test_the_example_is_under_20_lines_and_the_manual_shows_it_whole():
    assert len(EXAMPLE.read_text("utf-8").splitlines()) < 20
    assert EXAMPLE.read_text("utf-8") in (ROOT / "docs" / "bots.md").read_text("utf-8")


def test_the_example_finishes_100_games_on_a_server_that_is_restarted_twice(tmp_path):
    finished, log = [], tmp_path / "bot.log"

    def challenge_ten_times(token):
        with Client(server.url, token, patience_seconds=120) as client:
            for _ in range(10):
                finished.append(client.challenge(bots.get("steady").choose, "Cautious"))

    with ServerProcess(tmp_path / "bura.sqlite3") as server, log.open("w") as output:
        account, tokens = server.guest(), [server.guest().token for _ in range(10)]
        ok(
            account.post(
                "/accounts", json={"name": "Cautious", "password": PASSWORD, "is_bot": True}
            )
        )
        token = ok(account.post("/me/tokens", json={"label": "example"}))["token"]
        settings = clean_environment(BURA_SITE=server.url, BURA_TOKEN=token)
        bot = subprocess.Popen([sys.executable, EXAMPLE], env=settings, stdout=output)
        try:
            with ThreadPoolExecutor(10) as threads:
                challengers = threads.map(challenge_ten_times, tokens)
                for games, kill in ((30, True), (60, False)):
                    wait_until(lambda games=games: len(finished) >= games, seconds=300)
                    server.stop(kill=kill)
                    assert len(finished) < 100
                    server.start()
                list(challengers)
            wait_until(lambda: len(log.read_text().splitlines()) >= 100)
            assert bot.poll() is None
        finally:
            bot.kill()
            bot.wait()
        profile = account.me()

    reported = [line.split()[2] for line in log.read_text().splitlines()]
    assert sorted(reported) == sorted({game.id for game in finished})
    assert all(game.record.replay().result for game in finished)  # none was lost on time
    won = sum((game.stake - game.payout).hundredths for game in finished)
    assert (profile["balance"], profile["held"]) == (f"{10**8 + won // 100}.00", "0.00")
    with Database.open(str(server.database)) as database, database.reading() as connection:
        report = audit(connection)
    assert (report.games, report.faults) == (100, [])
