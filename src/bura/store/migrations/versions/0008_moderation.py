"""Operators, their acts and the log of them, and players' reports."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0008"
down_revision = "0007"

_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "operators",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    )
    op.create_table(
        "bans",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("created_ms", BigInteger, nullable=False, server_default="0"),
    )
    op.create_table(
        "acts",
        Column("number", _SERIAL, primary_key=True),
        Column("operator_id", Text, ForeignKey("players.id")),
        Column("operator_name", Text),
        Column("act", Text, nullable=False),
        Column("subject", Text, nullable=False, index=True),
        Column("detail", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "former_names",
        Column("name_key", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "follow_ups",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    )
    op.create_table(
        "resets",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("digest", Text, nullable=False, unique=True),
        Column("operator_id", Text, ForeignKey("players.id")),
        Column("password_hash", Text, nullable=False),
        Column("expires_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "reports",
        Column("number", _SERIAL, primary_key=True),
        Column("reporter_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("text", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
        Column("changed_ms", BigInteger, nullable=False),
    )
