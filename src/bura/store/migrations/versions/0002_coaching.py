"""Kept reviews, and attempts at puzzles."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        Column("subject", Text, primary_key=True),
        Column("judge", Text, primary_key=True),
        Column("review", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("expires_ms", BigInteger, index=True),
    )
    op.create_table(
        "attempts",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("puzzle_id", Text, nullable=False),
        Column("day", Integer, nullable=False),
        Column("action", Text, nullable=False),
        Column("is_solved", Boolean, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
    )
    op.create_index("attempts_once", "attempts", ["player_id", "puzzle_id", "day"], unique=True)
