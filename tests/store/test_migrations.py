"""What a migration works out for the rows that an earlier release left."""

from sqlalchemy import text

from bura.store import Database, migrations, players


def test_a_player_whom_the_first_release_erased_is_known_as_erased(address):
    with Database.open(address, migrate=False) as database, database.writing() as connection:
        migrations.upgrade(connection, "0002")
        for statement in (
            *(f"players VALUES ('{who}', 0, 0, 0, '', 0)" for who in ("guest", "away", "erased")),
            "tokens (digest, player_id, created_ms, id) VALUES ('digest', 'guest', 0, 'id')",
            "accounts (player_id, name, name_key, password_hash, recovery_digest, is_bot, "
            "created_ms, rated_games) VALUES ('away', 'Omid', 'omld', '', '', FALSE, 0, 0)",
        ):
            connection.execute(text(f"INSERT INTO {statement}"))
    with Database.open(address) as database, database.reading() as connection:
        found = [players.get(connection, who) for who in ("guest", "away", "erased")]
    assert [bool(player.is_erased) for player in found] == [False, False, True]
