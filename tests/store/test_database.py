"""The store's promises, on SQLite and on PostgreSQL."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bura.store import Database, StorageError, coaching, ledger, migrations, players
from bura.store.statement import driver_of
from bura.wallet import Amount, transfers
from tests.site import together, wait_until


@pytest.fixture
def database(address):
    with Database.open(address) as opened:
        yield opened


def ids(database):
    with database.reading() as connection:
        return sorted(connection.scalars(text("SELECT id FROM players")))


def adding(player_id, *, then_fail=False, secret="00"):
    def work(connection):
        players.add(connection, player_id, secret, 0)
        if then_fail:
            raise LookupError(player_id)

    return work


def write_together(database, *works):
    async def all_at_once():
        return await asyncio.gather(*map(database.write, works), return_exceptions=True)

    return asyncio.run(all_at_once())


def test_the_migrations_give_the_tables_that_the_code_describes(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), coaching.metadata) == []


def test_the_sqlite_writer_commits_durably(tmp_path):
    def settings(connection):
        names = ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    with Database.open(str(tmp_path / "bura.sqlite3")) as database:
        assert write_together(database, settings) == [["wal", 2, 1, 1]]  # 2 is FULL


def test_postgresql_commits_durably_even_where_its_default_is_not_to(postgresql):
    address = postgresql.new_database() + "?options=-csynchronous_commit%3Doff"
    with Database.open(address) as database:
        shown = write_together(database, lambda each: each.scalar(text("SHOW synchronous_commit")))
    assert shown == ["on"]


def test_work_that_fails_leaves_nothing_and_spoils_no_other(database):
    works = adding("a"), adding("b", then_fail=True), adding("c"), adding("c"), adding("d")
    outcomes = write_together(database, *works)
    assert sorted(type(each).__name__ for each in outcomes if each) == [
        "LookupError",
        "StorageError",
    ]
    assert ids(database) == ["a", "c", "d"]


def test_work_that_waits_together_shares_one_commit(tmp_path):
    with Database.open(str(tmp_path / "bura.sqlite3")) as database:
        statements = []
        write_together(database, lambda each: driver_of(each).set_trace_callback(statements.append))
        statements.clear()
        write_together(database, *(adding(str(number)) for number in range(50)))
        assert (statements.count("COMMIT"), len(ids(database))) == (1, 50)


def test_when_sqlite_is_full_all_that_is_acknowledged_is_there_and_nothing_else(tmp_path):
    with Database.open(str(tmp_path / "bura.sqlite3")) as database:
        write_together(database, lambda each: each.exec_driver_sql("PRAGMA max_page_count=1").all())
        works = {"a": adding("a"), "big": adding("big", secret="0" * 100_000), "c": adding("c")}
        outcomes = dict(zip(works, write_together(database, *works.values()), strict=True))
        assert "full" in str(outcomes["big"])
        assert ids(database) == [name for name, failure in outcomes.items() if not failure]
        assert write_together(database, adding("d")) == [None]


def test_a_reader_sees_one_snapshot(database):
    with database.reading() as connection:
        count = text("SELECT count(*) FROM players")
        assert connection.scalar(count) == 0
        write_together(database, adding("a"))
        assert connection.scalar(count) == 0
    assert ids(database) == ["a"]


def test_a_brief_read_sees_one_snapshot_and_lets_go_of_it_even_if_it_fails(database):
    def count_twice(connection):
        count = text("SELECT count(*) FROM players")
        before = connection.scalar(count)
        with database.writing() as other:
            adding(f"player {before}")(other)
        return before, connection.scalar(count)

    def fail(connection):
        raise LookupError(count_twice(connection))

    assert asyncio.run(database.read_briefly(count_twice)) == (0, 0)
    with pytest.raises(LookupError):
        asyncio.run(database.read_briefly(fail))
    assert asyncio.run(database.read_briefly(count_twice)) == (2, 2)


def test_a_look_up_sees_every_commit_and_nothing_uncommitted(database):
    def secret():
        return asyncio.run(database.look_up(lambda each: players.get(each, "a").next_secret))

    write_together(database, adding("a", secret="00"))
    assert secret() == "00"
    with database.writing() as connection:
        connection.execute(text("UPDATE players SET next_secret = '11'"))
        assert secret() == "00"
    assert secret() == "11"


def test_sqlites_log_shrinks_again_after_a_long_reader(tmp_path):
    log, mebibyte = tmp_path / "bura.sqlite3-wal", 1 << 20
    with Database.open(str(tmp_path / "bura.sqlite3")) as database:
        with database.reading() as connection:
            connection.scalar(text("SELECT count(*) FROM players"))
            write_together(database, adding("big", secret="0" * 20 * mebibyte))
        assert log.stat().st_size > 20 * mebibyte
        for name in "ab":  # one empties the log, and the next starts it again
            write_together(database, adding(name))
        assert log.stat().st_size <= 16 * mebibyte


def test_the_database_itself_refuses_a_second_payment_and_an_overdraft(database):
    def post(transfer):
        return lambda connection: ledger.post(connection, transfer, 0)

    grant, too_much = transfers.grant("a", 0), transfers.GRANT + Amount(1)
    write_together(database, adding("a", secret="5ec2e7"))
    assert write_together(database, post(grant)) == [{"a": transfers.GRANT.hundredths}]
    for transfer in (grant, transfers.hold(None, "a", too_much)):
        (failure,) = write_together(database, post(transfer))
        assert isinstance(failure, StorageError)
        assert "5ec2e7" not in str(failure)


def test_a_deadlock_in_postgresql_is_tried_again(postgresql):
    both_hold_one = threading.Barrier(2)
    tries = []

    def locking(first, second):
        def work(connection):
            tries.append(first)
            players.lock(connection, first)
            if len(tries) <= 2:
                both_hold_one.wait(30)
            return players.lock(connection, second).id

        return work

    with Database.open(postgresql.new_database()) as database:
        write_together(database, adding("a"), adding("b"))
        assert write_together(database, locking("a", "b"), locking("b", "a")) == ["b", "a"]
    assert len(tries) > 2


def test_servers_that_start_together_migrate_once(postgresql):
    address = postgresql.new_database()
    command = [sys.executable, "-c", f"from bura.store import Database; Database.open('{address}')"]
    runs = together(*[lambda: subprocess.run(command, capture_output=True, text=True)] * 2)
    assert [run.stderr for run in runs] == ["", ""]


def test_a_database_that_another_server_migrates_during_the_first_look_is_ours(
    postgresql, monkeypatch
):
    address, revision_of = postgresql.new_database(), migrations.revision_of

    def once_the_other_has_migrated(connection):
        monkeypatch.undo()
        Database.open(address).close()
        return revision_of(connection)

    monkeypatch.setattr(migrations, "revision_of", once_the_other_has_migrated)
    Database.open(address).close()


def test_a_server_waits_out_anothers_migration_however_long(postgresql):
    def migrate_impatiently():
        with database.writing() as connection:
            connection.execute(text("SET LOCAL lock_timeout = '1ms'"))
            migrations.upgrade(connection)

    def has_waited():
        with database.reading() as connection:
            waiting = "SELECT count(*) FROM pg_locks WHERE waitstart < now() - interval '0.1s'"
            return connection.scalar(text(waiting)) or second.done()

    address = postgresql.new_database()
    with Database.open(address, migrate=False) as database, ThreadPoolExecutor() as threads:
        with database.writing() as first:
            migrations.upgrade(first)
            second = threads.submit(migrate_impatiently)
            wait_until(has_waited)
        second.result()


def test_a_database_that_cannot_be_reached_is_named_without_its_password(postgresql):
    address = postgresql.new_database().replace("bura@", "bura:hunter2@") + "x?password=hunter2"
    with pytest.raises(StorageError, match="does not exist") as failure:
        Database.open(address)
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
def test_a_database_that_is_not_this_releases_is_refused(database, address, change, complaint):
    with database.writing() as connection:
        connection.execute(text(change))
    with pytest.raises(StorageError, match=complaint):
        Database.open(address)
