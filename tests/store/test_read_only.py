"""Auditing and copying never change their source, which may be read-only and a release's."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bura.cli import app
from bura.store import Database, StorageError, migrations
from tests.site import Site

RELEASED = Path(__file__).parents[1] / "release" / "0.1.0" / "bura.sqlite3"


def bura(*arguments):
    done = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture
def backup(tmp_path):
    """A backup of the release's site, alone in its folder."""
    (folder := tmp_path / "backups #1?").mkdir()
    bura("backup", folder / "monday.sqlite3", "--database", shutil.copy(RELEASED, tmp_path))
    return folder / "monday.sqlite3"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@contextmanager
def read_only(part, file):
    if part == "medium":
        mount = ["mount", "--bind", "-o", "ro", file.parent, file.parent]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount")
    elif part != "nothing":
        (file if part == "file" else file.parent).chmod(0o555)
    try:
        yield
    finally:
        if part == "medium":
            subprocess.run(["umount", "--lazy", file.parent], check=True)
        file.parent.chmod(0o755)


@pytest.mark.parametrize("part", ["nothing", "file", "folder", "medium"])
def test_a_releases_backup_is_audited_copied_and_restored_untouched(
    backup, scratch, tmp_path, part
):
    before = contents(backup.parent)
    with read_only(part, backup):
        assert "(games: 4;" in bura("audit", "--database", backup)
        bura("backup", tmp_path / "copy", "--database", backup)
        bura("restore", backup, "--database", tmp_path / "restored")
    assert (contents(backup.parent), contents(scratch)) == (before, {})
    with Site(tmp_path / "restored") as site:
        site.guest()


@pytest.mark.parametrize("ends", [["", "-wal"], ["", "-wal", "-shm"]], ids=" ".join)
@pytest.mark.parametrize("part", ["file", "medium"])
def test_a_read_only_copy_of_a_sites_files_is_read_with_its_log(
    site, scratch, tmp_path, part, ends
):
    site.table()
    (folder := tmp_path / "copied").mkdir()
    with site.database.writing():
        # By another process: closing a file here would drop the site's locks on it.
        subprocess.run(["cp", *(site.address + end for end in ends), folder], check=True)
    file = folder / "bura.sqlite3"
    before = contents(folder)
    with read_only(part, file):
        assert "(games: 1;" in bura("audit", "--database", file)
    assert (contents(folder), contents(scratch)) == (before, {})


def test_an_older_database_is_audited_without_being_migrated(address, scratch):
    with Database.open(address, migrate=False) as database:
        with database.writing() as connection:
            migrations.upgrade(connection, "0001")
            connection.exec_driver_sql("INSERT INTO players VALUES ('a', 0, 0, 0, '00', 0)")
        assert "The ledger balances" in bura("audit", "--database", address)
        with database.writing() as connection:
            connection.exec_driver_sql("UPDATE players SET balance = 1")
        failed = CliRunner().invoke(app, ["audit", "--database", address])
        assert "player a is not the sum of their entries" in failed.stderr
        with database.reading() as connection:
            assert migrations.revision_of(connection) == "0001"
    assert contents(scratch) == {}


def test_a_read_only_file_that_changes_while_it_is_read_is_not_believed(backup):
    backup.chmod(0o444)
    with (
        pytest.raises(StorageError, match="changed while it was read"),
        Database.open_to_read(str(backup)),
    ):
        os.utime(backup, (0, 0))


def test_a_database_opened_to_read_takes_no_write(backup):
    with (
        Database.open_to_read(str(backup)) as database,
        pytest.raises(StorageError, match="readonly"),
        database.writing() as connection,
    ):
        connection.exec_driver_sql("DELETE FROM tokens")


@pytest.mark.parametrize("command", ["backup", "restore"])
@pytest.mark.parametrize(
    "spoiling",
    ["UPDATE players SET next_secret = CAST(x'ff' AS TEXT)", "DROP TABLE tokens"],
    ids=["unreadable row", "missing table"],
)
def test_a_fault_of_the_source_is_reported_under_its_name(backup, tmp_path, command, spoiling):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute(spoiling)
    first, second = (backup, tmp_path / "target")[:: 1 if command == "restore" else -1]
    failed = CliRunner().invoke(app, [command, str(first), "--database", str(second)])
    assert failed.stderr.startswith(f"bura: the database {backup} ")
