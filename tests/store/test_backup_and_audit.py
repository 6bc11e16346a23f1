"""`bura backup`, `bura restore` and `bura audit`, on a site that is running."""

import threading

import pytest
from sqlalchemy import event, text
from typer.testing import CliRunner

from bura.cardroom.games.audit import audit
from bura.cli import app
from bura.store import Database, copying
from tests.site import PASSWORD, Site, ok, play_out, seat_both


def bura(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments])


@pytest.mark.parametrize("restored_to", ["sqlite", "postgresql"])
def test_a_backup_taken_under_play_restores_to_a_site_that_plays_on(
    any_site, postgresql, tmp_path, restored_to
):
    *players, game = seat_both(
        any_site.account("Shirin"), any_site.guest(), any_site.decks, clock=True
    )
    game = ok(players[0].act(game, "lead 6c"))
    busy, has_played, is_done = any_site.guest(), threading.Event(), threading.Event()

    def keep_playing():
        while not is_done.is_set():
            busy.finish(ok(busy.create()))
            has_played.set()

    playing = threading.Thread(target=keep_playing)
    playing.start()
    has_played.wait(30)
    file = tmp_path / "backup.sqlite3"
    taken = bura("backup", file, "--database", any_site.address)
    is_done.set()
    playing.join()
    assert taken.exit_code == 0, taken.output
    assert bura("audit", "--database", file).exit_code == 0

    address = postgresql.new_database() if restored_to == "postgresql" else tmp_path / "new.sqlite3"
    assert bura("restore", file, "--database", address).exit_code == 0
    with Site(address) as site:
        ok(site.client().post("/sessions", json={"name": "Shirin", "password": PASSWORD}))
        promised = players[0].me()["commitment"]
        players = [site.client(headers=player.headers) for player in players]
        assert players[0].me()["commitment"] != promised
        assert players[0].look(game)["view"] == game["view"]
        play_out(players, game)
        ok(players[0].create())


def test_a_backups_slow_commit_does_not_keep_postgresql_waiting(postgresql, tmp_path):
    def count_idle(_):
        with source.reading() as connection:
            idle = "state = 'idle in transaction' AND datname = current_database()"
            counts.append(
                connection.scalar(text(f"SELECT count(*) FROM pg_stat_activity WHERE {idle}"))
            )

    counts = []
    with (
        Database.open(postgresql.new_database()) as source,
        Database.open(str(tmp_path / "backup.sqlite3"), migrate=False) as target,
    ):
        event.listen(target._engine, "commit", count_idle)
        copying.copy(source, target)
    assert set(counts) == {0}  # PostgreSQL ends a transaction that idles, and the backup with it


def test_neither_command_overwrites_anything(site, tmp_path):
    site.guest()
    file = tmp_path / "backup.sqlite3"
    assert bura("backup", file, "--database", site.address).exit_code == 0
    kept = file.read_bytes()
    assert "already there" in bura("backup", file, "--database", site.address).stderr
    assert "not empty" in bura("restore", file, "--database", site.address).stderr
    assert "no database" in bura("backup", tmp_path / "new", "--database", tmp_path / "no").stderr
    assert "cannot write" in bura("backup", tmp_path / "no/new", "--database", site.address).stderr
    assert file.read_bytes() == kept
    assert [path.name for path in tmp_path.iterdir() if "bura.sqlite3" not in path.name] == [
        file.name
    ]


TAMPERINGS = {
    "UPDATE players SET balance = balance + 1": "not the sum of their entries",
    "UPDATE entries SET amount = amount + 1 WHERE purpose = 'settle'": "does not sum to zero",
    "UPDATE entries SET amount = 2 * amount WHERE purpose = 'grant'": "nor a grant",
    "UPDATE seats SET has_won = NOT has_won": "actions do not give",
    "UPDATE games SET stake = 1 WHERE status = 'open'": "does not agree with its ledger",
    "UPDATE games SET reason = 'bura' WHERE status = 'over'": "actions do not give",
    "UPDATE games SET actions = 'lead As' WHERE status = 'over'": "cannot be played again",
    "UPDATE games SET due_ms = NULL": "no deadline",
}


def test_the_audit_finds_each_kind_of_tampering(any_site):
    first, _, game = any_site.table()
    ok(first.post(f"/games/{game['id']}/resign"))
    first.offer()
    for change, complaint in TAMPERINGS.items():
        with any_site.database.writing() as connection, connection.begin_nested() as trial:
            connection.execute(text(change))
            assert complaint in " ".join(audit(connection).faults)
            trial.rollback()
