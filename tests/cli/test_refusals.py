"""What stops a command gets one plain sentence, and no file is changed."""

import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import uvicorn

from bura.store import Database

FILE = Path("games.sqlite3")


@pytest.fixture(autouse=True)
def never_serve(monkeypatch):
    """A site that should have been refused fails the test, instead of running for ever."""
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: pytest.fail("the site started"))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def run_sql(statement):
    with closing(sqlite3.connect(FILE)) as connection, connection:
        connection.execute(statement)


def overwritten():
    FILE.write_text("Not a database at all.\n" * 100)


def cut_short():
    FILE.write_bytes(FILE.read_bytes()[:10_000])


def with_a_bad_page():
    FILE.write_bytes(FILE.read_bytes()[:-4096] + b"\xff" * 4096)


def from_a_newer_release():
    run_sql("UPDATE alembic_version SET version_num = '9999'")


def of_another_program():
    FILE.unlink()
    run_sql("CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("audit",)], ids=["serve", "audit"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (overwritten, "is damaged"),
        (cut_short, "is damaged"),
        (with_a_bad_page, "is damaged"),
        (from_a_newer_release, "is from a newer release"),
        (of_another_program, "belongs to another program"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(refusal, command, spoil, cause):
    Database.open(str(FILE)).close()
    spoil()
    before = files()
    assert f"{FILE} {cause}" in refusal(*command, "--database", f"sqlite:///{FILE}")
    assert files() == before


def test_no_site_starts_on_a_read_only_database(refusal):
    Database.open(str(FILE)).close()
    FILE.chmod(0o444)
    before = files()
    assert f"{FILE} cannot be written" in refusal("serve", "--port", 0, "--database", FILE)
    assert files() == before


def test_no_site_starts_on_too_old_a_sqlite_but_its_games_can_be_taken_away(
    bura, refusal, monkeypatch
):
    Database.open(str(FILE)).close()
    before = files()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for file in (FILE, "new.sqlite3"):
        sentence = refusal("serve", "--port", 0, "--database", file)
        assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in sentence
    assert files() == before
    assert bura("backup", "copy.sqlite3", "--database", FILE).exit_code == 0
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    Database.open("copy.sqlite3").close()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (".", "is a folder"),
        ("notes.txt/games.sqlite3", "cannot be written"),
        ("sqlite://", "needs a file"),
        ("oracle://ali:hunter2@127.0.0.1/bura", "oracle"),
    ],
)
def test_an_address_that_is_no_database_is_named_without_its_password(refusal, address, cause):
    Path("notes.txt").touch()
    sentence = refusal("serve", "--port", 0, "--database", address)
    assert cause in sentence
    assert "hunter2" not in sentence


def test_a_busy_port_is_named_before_any_database_is_made(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("serve", "--port", port)
    assert files() == {}


def test_an_audit_does_not_pass_by_making_an_empty_database(refusal):
    assert "there is no database" in refusal("audit", "--database", FILE)
    assert files() == {}


def test_a_bad_setting_is_named_as_it_was_given(refusal):
    assert "--port cannot be 70000" in refusal("serve", "--port", 70000)
    assert "BURA_PORT cannot be 'eighty'" in refusal("serve", env={"BURA_PORT": "eighty"})


@pytest.mark.parametrize(
    ("command", "rules", "cause"),
    [
        ("train", "poker", "the rules 'poker' are unknown"),
        ("train", "to=22", "to is a whole number from 1 to 21, not '22'"),
        ("mine", "poker", "the rules 'poker' are unknown"),
    ],
)
def test_training_and_mining_name_the_rules_that_they_do_not_know(refusal, command, rules, cause):
    assert cause in refusal(command, "out", "--rules", rules)
    assert not Path("out").exists()
