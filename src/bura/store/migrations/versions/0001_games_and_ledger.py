"""Players, games against the computer, the ledger and kept answers."""

from alembic import op
from sqlalchemy import BigInteger, CheckConstraint, Column, ForeignKey, Integer, Text, text

revision = "0001"
down_revision = None


def upgrade() -> None:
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
    )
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
    )
    is_due = text("due_ms IS NOT NULL")
    op.create_index("games_due", "games", ["due_ms"], sqlite_where=is_due, postgresql_where=is_due)
    op.create_table(
        "seats",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("game_id", Text, ForeignKey("games.id"), nullable=False),
        Column("balance_after", BigInteger),
    )
    op.create_index("seats_by_player", "seats", ["player_id", "number"])
    is_unsettled = text("balance_after IS NULL")
    op.create_index(
        "seats_unsettled",
        "seats",
        ["player_id", "game_id"],
        unique=True,
        sqlite_where=is_unsettled,
        postgresql_where=is_unsettled,
    )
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
    )
