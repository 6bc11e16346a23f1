"""Tournaments, and games that friends play unrated."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, true

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", Column("is_rated", Boolean, nullable=False, server_default=true()))
    op.add_column("games", Column("tournament_id", Text))
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("organiser_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("rules", Text, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("entry", BigInteger, nullable=False),
        Column("sit_ms", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("round", Integer, nullable=False),
        Column("version", Integer, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        Column("starts_ms", BigInteger),
        Column("ended_ms", BigInteger, index=True),
        Column("next_id", Text),
    )
    op.create_table(
        "entrants",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("number", Integer, nullable=False),
        Column("state", Text, nullable=False),
        Column("prize", BigInteger, nullable=False),
    )
    op.create_table(
        "boards",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("first_id", Text, ForeignKey("players.id"), nullable=False),
        Column("second_id", Text, ForeignKey("players.id")),
        Column("game_id", Text, ForeignKey("games.id"), unique=True),
        Column("result", Text),
    )
