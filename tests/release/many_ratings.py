"""How long ratings take on a large released database, whose games are all between two accounts.

python -m tests.release.many_ratings 100000
"""

import sys
import time
from functools import partial
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlalchemy import text

from bura.cardroom.people import ratings
from bura.cardroom.people.ratings import upkeep
from bura.store import Database, migrations
from tests.rated import command
from tests.release import many_games
from tests.services import PostgreSQL


def timed(database, work):
    """Its answer, and this thread's milliseconds on the processor: not PostgreSQL's own."""

    def run(tx):
        began = time.thread_time()
        return work(tx), 1000 * (time.thread_time() - began)

    return command(database, run)


def steps(database):
    times = []
    while (done := timed(database, upkeep.step))[0]:
        times.append(done[1])
    usual, p99 = median(times), quantiles(times, n=100)[-1]
    return f"{len(times)} steps, median {usual:.1f} ms, p99 {p99:.1f} ms"


def measure(address, count):
    many_games.fill(address, count)
    with Database.open(address, migrate=False) as database:
        with patch.object(migrations, "upgrade", partial(migrations.upgrade, revision="0006")):
            database.migrate()
        _, ms = timed(database, lambda tx: migrations.upgrade(tx.connection, "0007"))
        print(f"  the migration: {ms:.0f} ms", flush=True)
        database.migrate()
        print(f"  the backlog: {steps(database)}", flush=True)
        anybody = text("SELECT min(player_id) FROM ratings")
        cheat = command(database, lambda tx: tx.connection.scalar(anybody))
        games, ms = timed(database, lambda tx: ratings.void(tx, cheat))
        print(f"  voiding {games} games: {ms:.0f} ms, then {steps(database)}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, PostgreSQL() as server:
        for name, place in (("SQLite", f"{scratch}/db"), ("PostgreSQL", server.new_database())):
            print(name)
            measure(place, int(sys.argv[1]))
