"""The long work on ratings, in processes that are killed half-way through a transaction."""

import os
import signal

from sqlalchemy import select

from bura.cardroom.people import ratings
from bura.cardroom.people.ratings import replaying, upkeep, voiding
from bura.store import Database
from bura.store.copying import copy
from bura.store.ratings import pending, tables
from tests.crash.server import PROCESSES
from tests.rated import as_if_just_upgraded, command, finish_work, round_robin
from tests.site import Site


def do_a_step_and_die_in_the_next(address):
    def die_before_the_commit(tx):
        upkeep.step(tx)
        os.kill(os.getpid(), signal.SIGKILL)

    upkeep.GAMES_AT_ONCE = voiding.GAMES_AT_ONCE = replaying.RESULTS_AT_ONCE = 2
    with Database.open(address) as database:
        command(database, upkeep.step)
        command(database, die_before_the_commit)


def stored(database):
    """Results are in order, without their numbers, which PostgreSQL skips after a kill."""
    with database.reading() as connection:
        results = connection.execute(select(tables.results).order_by(tables.results.c.number))
        return {
            "results": [row[1:] for row in results],
            "ratings": set(connection.execute(select(tables.ratings))),
            "pairs": set(connection.execute(select(tables.pairs))),
        }


def test_an_upgrade_and_a_void_give_the_same_ratings_with_a_kill_in_every_step(address, tmp_path):
    with Site(address) as site:
        members = [site.account(name) for name in ("Anna", "Boris", "Cyrus", "Dina")]
        round_robin(site, *members)
        cheat_id = members[0].me()["id"]
    as_if_just_upgraded(address)

    with (
        Database.open(address) as database,
        Database.open(str(tmp_path / "undisturbed.sqlite3"), migrate=False) as undisturbed,
    ):
        command(database, lambda tx: ratings.void(tx, cheat_id))
        copy(database, undisturbed)
        finish_work(undisturbed)

        kills = 0
        while command(database, lambda tx: pending.has_any(tx.connection)):
            process = PROCESSES.Process(target=do_a_step_and_die_in_the_next, args=(address,))
            process.start()
            process.join()
            assert process.exitcode == -signal.SIGKILL
            kills += 1

        assert kills >= 8
        assert len(stored(database)["ratings"]) == 3
        assert stored(database) == stored(undisturbed)
