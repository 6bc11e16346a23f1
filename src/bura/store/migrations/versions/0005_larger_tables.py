"""Who gave a game up, and seats that are kept only while their players are there."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("games", Column("forfeited_by", Integer))
    op.add_column("seats", Column("attended_until_ms", BigInteger))
    where = text("attended_until_ms IS NOT NULL")
    op.create_index(
        "seats_attended", "seats", ["game_id"], sqlite_where=where, postgresql_where=where
    )
