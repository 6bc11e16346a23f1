"""Offers that need their maker, reserved offers, erased players and trusted devices."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, false, text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", Column("attended_until_ms", BigInteger))
    op.add_column("games", Column("reserved_for", Text))
    op.add_column("games", Column("reserved_until_ms", BigInteger))
    where = text("status = 'open' AND attended_until_ms IS NOT NULL")
    op.create_index(
        "games_attended", "games", ["creator_id"], sqlite_where=where, postgresql_where=where
    )
    op.add_column("accounts", Column("device_mark", Text))
    op.add_column("players", Column("is_erased", Boolean, nullable=False, server_default=false()))
    # A guest cannot sign out, so only erasure leaves a player with neither of these.
    op.execute(
        "UPDATE players SET is_erased = TRUE "
        "WHERE NOT EXISTS (SELECT 1 FROM tokens WHERE player_id = players.id) "
        "AND NOT EXISTS (SELECT 1 FROM accounts WHERE player_id = players.id)"
    )
