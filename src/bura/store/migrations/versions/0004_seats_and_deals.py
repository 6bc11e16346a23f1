"""Numbered seats, a match's deals, moves with their keys, a bot's rules, and the last restart."""

import logging
from collections.abc import Iterator

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, text

from bura.store.migrations import ROWS_AT_ONCE

revision = "0004"
down_revision = "0003"

_KEPT = (
    "id, status, version, stake, rules, secret, deck, actions, reason, created_ms, ended_ms, "
    "due_ms, kind, rematch_of, rematch_id, is_assisted, changed_ms, attended_until_ms, "
    "reserved_for, reserved_until_ms"
)
_DROPPED = (
    *("creator_id", "creator_seed", "creator_seat", "creator_name", "creator_is_bot"),
    *("opponent_id", "opponent_seed", "opponent_name", "opponent_is_bot"),
    *("bot", "reserve_0_ms", "reserve_1_ms", "winner"),
)
_IN_BATCH = "id > :after AND id <= :last"
_COPY_GAMES = f"INSERT INTO new_games SELECT {_KEPT}, NULL, 0, TRUE FROM games WHERE {_IN_BATCH}"
# Until an offer is dealt, its creator has seat 0, unless it is a rematch.
_COPY_SEATS = f"""
    INSERT INTO seats
    SELECT id, number,
        CASE WHEN is_creator THEN creator_id ELSE opponent_id END,
        CASE WHEN is_creator THEN NULL ELSE bot END,
        CASE WHEN is_creator THEN creator_seed ELSE opponent_seed END,
        CASE WHEN is_creator THEN creator_name ELSE opponent_name END,
        CASE WHEN is_creator THEN creator_is_bot ELSE opponent_is_bot END,
        is_creator,
        CASE WHEN number = 0 THEN reserve_0_ms ELSE reserve_1_ms END,
        coalesce(winner = number, FALSE),
        0
    FROM (
        SELECT games.*, number, number = coalesce(creator_seat, 0) AS is_creator
        FROM games CROSS JOIN (SELECT 0 AS number UNION ALL SELECT 1) AS numbers
        WHERE {_IN_BATCH}
    ) AS places
    WHERE is_creator OR opponent_id IS NOT NULL OR bot IS NOT NULL
"""

_log = logging.getLogger("bura.migrations")


def upgrade() -> None:
    connection = op.get_bind()
    # SQLite cannot drop a column that has a foreign key, so there the table is made again.
    is_rebuilt = connection.dialect.name == "sqlite"
    _rename_seats_to_stakes(is_rebuilt)
    _create_tables()
    if is_rebuilt:
        _create_new_games()
    total = connection.scalar(text("SELECT count(*) FROM games"))
    for batch in _batches(total):
        connection.execute(text(_COPY_SEATS), batch)
        if is_rebuilt:
            connection.execute(text(_COPY_GAMES), batch)
    if is_rebuilt:
        op.drop_table("games")
        op.rename_table("new_games", "games")
    else:
        _alter_games()
    _create_indexes()
    op.add_column("accounts", Column("plays", Text))
    op.add_column("pulse", Column("resumed_ms", BigInteger, nullable=False, server_default="0"))
    if total > ROWS_AT_ONCE and not is_rebuilt:
        # Until autovacuum came, the planner would expect thousands of seats in each game.
        op.execute("ANALYZE games, seats")


def _batches(total: int) -> Iterator[dict[str, str]]:
    """Ranges of ids. The rows themselves never leave the database."""
    connection = op.get_bind()
    some = f"SELECT id FROM games WHERE id > :after ORDER BY id LIMIT {ROWS_AT_ONCE}"
    after, done = "", 0
    while done < total:
        last = connection.scalar(text(f"SELECT max(id) FROM ({some}) AS batch"), {"after": after})
        if total > ROWS_AT_ONCE:
            _log.warning("upgrading the database: %s of %s games", f"{done:,}", f"{total:,}")
        yield {"after": after, "last": last}
        after, done = last, done + ROWS_AT_ONCE
    if total > ROWS_AT_ONCE:
        _log.warning("upgrading the database: all %s games, and now their indexes", f"{total:,}")


def _rename_seats_to_stakes(is_sqlite: bool) -> None:
    op.drop_index("seats_by_player")
    op.drop_index("seats_unsettled")
    op.rename_table("seats", "stakes")
    if not is_sqlite:
        op.execute("ALTER SEQUENCE seats_number_seq RENAME TO stakes_number_seq")
        for name in ("pkey", "player_id_fkey", "game_id_fkey"):
            op.execute(f"ALTER TABLE stakes RENAME CONSTRAINT seats_{name} TO stakes_{name}")


def _game_id() -> Column[str]:
    return Column("game_id", Text, ForeignKey("games.id"), primary_key=True)


def _create_tables() -> None:
    op.create_table(
        "seats",
        _game_id(),
        Column("number", Integer, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id")),
        Column("bot", Text),
        Column("seed", Text),
        Column("name", Text),
        Column("is_bot", Boolean, nullable=False),
        Column("is_creator", Boolean, nullable=False),
        Column("reserve_ms", Integer),
        Column("has_won", Boolean, nullable=False),
        Column("series_wins", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "deals",
        _game_id(),
        Column("number", Integer, primary_key=True),
        Column("opening", Text),
        Column("deck", Text, nullable=False),
        Column("actions", Text, nullable=False),
    )
    op.create_table(
        "moves",
        _game_id(),
        Column("seat", Integer, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("path", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("action", Text, nullable=False),
        Column("made_ms", BigInteger, nullable=False),
        Column("due_ms", BigInteger),
        Column("reserves_ms", Text, nullable=False),
        Column("is_assisted", Boolean, nullable=False),
        sqlite_with_rowid=False,
    )


def _create_new_games() -> None:
    op.create_table(
        "new_games",
        Column("id", Text, primary_key=True),
        Column("status", Text, nullable=False),
        Column("version", Integer, nullable=False),
        Column("stake", BigInteger, nullable=False),
        Column("rules", Text, nullable=False),
        Column("secret", Text, nullable=False),
        Column("deck", Text),
        Column("actions", Text, nullable=False),
        Column("reason", Text),
        Column("created_ms", BigInteger, nullable=False),
        Column("ended_ms", BigInteger),
        Column("due_ms", BigInteger),
        Column("kind", Text, nullable=False),
        Column("rematch_of", Text),
        Column("rematch_id", Text),
        Column("is_assisted", Boolean, nullable=False),
        Column("changed_ms", BigInteger, nullable=False),
        Column("attended_until_ms", BigInteger),
        Column("reserved_for", Text),
        Column("reserved_until_ms", BigInteger),
        Column("opening", Text),
        Column("series_draws", Integer, nullable=False),
        Column("has_stored_answers", Boolean, nullable=False),
    )


def _alter_games() -> None:
    for name in ("attended", "due", "inviting", "in_lobby", "on_show"):
        op.drop_index(f"games_{name}")
    for name in _DROPPED:
        op.drop_column("games", name)
    op.add_column("games", Column("opening", Text))
    # A default fills the old rows without writing them.
    for name, kind, old in (
        ("series_draws", Integer, "0"),
        ("has_stored_answers", Boolean, "true"),
    ):
        op.add_column("games", Column(name, kind, nullable=False, server_default=old))
        op.alter_column("games", name, server_default=None)


def _create_indexes() -> None:
    def partial(name: str, condition: str, *columns: str, unique: bool = False) -> None:
        table, where = name.partition("_")[0], text(condition)
        op.create_index(
            name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where
        )

    partial("games_attended", "status = 'open' AND attended_until_ms IS NOT NULL", "id")
    partial("games_due", "due_ms IS NOT NULL", "due_ms")
    in_lobby = "status = 'open' AND kind = 'anyone' AND rematch_of IS NULL"
    partial("games_in_lobby", in_lobby, "stake", "created_ms")
    partial("games_on_show", "status = 'playing' AND kind = 'anyone'", "created_ms")
    partial("seats_invited", "seed IS NULL", "player_id")
    partial("stakes_unsettled", "balance_after IS NULL", "player_id", "game_id", unique=True)
    op.create_index("stakes_by_player", "stakes", ["player_id", "number"])
