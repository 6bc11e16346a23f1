"""Disks that are really full, and services that stop answering without hanging up."""

import asyncio
import errno
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from typer.testing import CliRunner

from bura.cardroom.games import clocks, timekeeper
from bura.cli import app
from bura.store import Database, open_bus, players, redis_bus
from tests.services import Redis
from tests.site import Site, ok, play_out, refusal, wait_until


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="bura-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount a tmpfs")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk, but_for=0):
    filling = disk / "filling"
    with filling.open("wb", buffering=0) as file:
        with pytest.raises(OSError, match=str(errno.ENOSPC)):  # noqa: PT012
            while True:
                file.write(bytes(1 << 20))
        file.truncate(file.tell() - but_for)
    try:
        yield
    finally:
        filling.unlink()


@pytest.fixture
def postgresql_on_small_disk(postgresql, small_disk):
    """Its log is elsewhere and has room, so rows that are there can still be changed."""
    address = postgresql.new_database()
    server, _, name = address.rpartition("/")
    (place := small_disk / "tables").mkdir()
    shutil.chown(place, "nobody")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE {name} LOCATION '{place}'")
        connection.execute(f"ALTER DATABASE {name} SET TABLESPACE {name}")
        yield address
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        connection.execute(f"DROP TABLESPACE {name}")


def test_while_postgresqls_disk_is_full_no_clock_runs(postgresql_on_small_disk, small_disk):
    with Site(postgresql_on_small_disk) as site:
        *seated, game = site.table(clock=True)
        move = {"action": "lead 6c", "headers": {"Idempotency-Key": "k"}}
        with filled(small_disk):
            assert refusal(seated[0].act(game, **move)) == (503, "storage_failed")
            wait_until(lambda: seated[0].get("/ready").status_code == 503, 10)
            site.clock_offset_ms += 2 * (clocks.MOVE_MS + clocks.RESERVE_MS)
        wait_until(lambda: seated[0].get("/ready").is_success)
        game = ok(seated[0].act(game, **move))
        assert game["clock"]["reserve_ms"] == [clocks.RESERVE_MS] * 2
        assert play_out(seated, game)["outcome"]["reason"] != "timeout"


@pytest.mark.parametrize("room_mib", [1, 3])  # too little for its log, and enough for that alone
def test_a_backup_that_does_not_fit_is_refused(small_disk, tmp_path, room_mib):
    source, file = str(tmp_path / "bura.sqlite3"), small_disk / "backup.sqlite3"
    with Database.open(source) as database, database.writing() as connection:
        for number in range(200):
            players.add(connection, str(number), "0" * 10_000, 0)
    with filled(small_disk, but_for=room_mib << 20):
        taken = CliRunner().invoke(app, ["backup", str(file), "--database", source])
    assert (taken.exit_code, file.exists()) == (1, False)
    assert "backup.sqlite3 failed: database or disk is full" in taken.stderr


def test_a_server_is_not_ready_while_its_database_leaves_a_write_unanswered(
    postgresql, monkeypatch
):
    monkeypatch.setattr(timekeeper, "_PATIENCE_SECONDS", 0.5)
    with Site(postgresql.new_database()) as site, site.client() as client:
        with psycopg.connect(site.address, autocommit=True) as connection:
            try:
                # Every commit now waits for a standby that never comes.
                connection.execute("ALTER SYSTEM SET synchronous_standby_names = 'gone'")
                connection.execute("SELECT pg_reload_conf()")
                wait_until(lambda: client.get("/ready").status_code == 503, 10)
            finally:
                connection.execute("ALTER SYSTEM RESET synchronous_standby_names")
                connection.execute("SELECT pg_reload_conf()")
        wait_until(lambda: client.get("/ready").is_success)


def test_only_one_count_waits_for_a_frozen_redis(monkeypatch, caplog):
    monkeypatch.setattr(redis_bus, "_PATIENCE_SECONDS", 0.3)

    async def until_connected(bus):
        async with asyncio.timeout(30):
            while not bus.is_connected:
                bus.publish("lobby", ["changed"])
                await asyncio.sleep(0.05)

    async def count_through_a_freeze(redis):
        bus = open_bus(redis.url)
        async with bus.listening(lambda *_: None):
            await until_connected(bus)
            with redis.frozen():
                assert await bus.count("a", 60) == 0
                assert not bus.is_connected
            await until_connected(bus)
            assert await bus.count("b", 60) == 1

    with Redis() as redis:
        asyncio.run(count_through_a_freeze(redis))
    assert "Redis is out of reach" in caplog.text
