"""Players, accounts, games, the ledger and kept answers."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Integer,
    Text,
    text,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_players()
    _create_games()
    _create_ledger_and_answers()


def _partial_index(
    table: str, name: str, condition: str, *columns: str, unique: bool = False
) -> None:
    where = text(condition)
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _create_players() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("balance", BigInteger, nullable=False),
        Column("held", BigInteger, nullable=False),
        Column("grants", Integer, nullable=False),
        Column("next_secret", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        CheckConstraint("balance >= 0 AND held >= 0", name="players_never_overdrawn"),
    )
    op.create_table(
        "tokens",
        Column("digest", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("created_ms", BigInteger, nullable=False),
        Column("id", Text, nullable=False),
        Column("label", Text),
    )
    op.create_table(
        "accounts",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False, unique=True),
        Column("password_hash", Text, nullable=False),
        Column("recovery_digest", Text, nullable=False),
        Column("is_bot", Boolean, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        Column("skill", Double),
        Column("skill_doubt", Double),
        Column("rating", Integer, index=True),
        Column("rated_games", Integer, nullable=False),
    )
    op.create_table(
        "tallies",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("reason", Text, primary_key=True),
        Column("wins", Integer, nullable=False),
        Column("losses", Integer, nullable=False),
        Column("draws", Integer, nullable=False),
    )


def _create_games() -> None:
    op.create_table(
        "pulse",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("beat_ms", BigInteger, nullable=False),
    )
    op.execute("INSERT INTO pulse VALUES (1, 0)")
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("status", Text, nullable=False),
        Column("version", Integer, nullable=False),
        Column("stake", BigInteger, nullable=False),
        Column("rules", Text, nullable=False),
        Column("secret", Text, nullable=False),
        Column("creator_id", Text, ForeignKey("players.id"), nullable=False),
        Column("creator_seed", Text, nullable=False),
        Column("creator_seat", Integer),
        Column("opponent_id", Text, ForeignKey("players.id")),
        Column("opponent_seed", Text),
        Column("bot", Text),
        Column("deck", Text),
        Column("actions", Text, nullable=False),
        Column("winner", Integer),
        Column("reason", Text),
        Column("created_ms", BigInteger, nullable=False),
        Column("ended_ms", BigInteger),
        Column("due_ms", BigInteger),
        Column("kind", Text, nullable=False),
        Column("creator_name", Text),
        Column("creator_is_bot", Boolean, nullable=False),
        Column("opponent_name", Text),
        Column("opponent_is_bot", Boolean, nullable=False),
        Column("reserve_0_ms", Integer),
        Column("reserve_1_ms", Integer),
        Column("rematch_of", Text),
        Column("rematch_id", Text),
        Column("is_assisted", Boolean, nullable=False),
        Column("changed_ms", BigInteger, nullable=False),
    )
    _partial_index("games", "games_due", "due_ms IS NOT NULL", "due_ms")
    _partial_index("games", "games_inviting", "status = 'open'", "opponent_id")
    _partial_index(
        "games",
        "games_in_lobby",
        "status = 'open' AND kind = 'anyone' AND opponent_id IS NULL",
        "stake",
        "created_ms",
    )
    _partial_index("games", "games_on_show", "status = 'playing' AND kind = 'anyone'", "created_ms")
    op.create_table(
        "seats",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("game_id", Text, ForeignKey("games.id"), nullable=False),
        Column("balance_after", BigInteger),
    )
    op.create_index("seats_by_player", "seats", ["player_id", "number"])
    _partial_index(
        "seats", "seats_unsettled", "balance_after IS NULL", "player_id", "game_id", unique=True
    )


def _create_ledger_and_answers() -> None:
    op.create_table(
        "entries",
        Column("transfer_id", Text, primary_key=True),
        Column("owner", Text, primary_key=True),
        Column("pocket", Text, primary_key=True),
        Column("amount", BigInteger, nullable=False),
        Column("purpose", Text, nullable=False),
        Column("game_id", Text, ForeignKey("games.id"), index=True),
        Column("created_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "answers",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("route", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("fingerprint", Text, nullable=False),
        Column("answer", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False, index=True),
        sqlite_with_rowid=False,
    )
