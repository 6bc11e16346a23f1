"""Tournaments, and games that friends play unrated."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, true

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", Column("is_rated", Boolean, nullable=False, server_default=true()))
    op.add_column("games", Column("tournament_id", Text))
