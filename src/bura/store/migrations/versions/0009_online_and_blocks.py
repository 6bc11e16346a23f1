"""Who is online, who hides, and who has blocked whom."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "online_leases",
        Column("server_id", Text, primary_key=True),
        Column("until_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "online_players",
        Column("server_id", Text, primary_key=True),
        Column("player_id", Text, primary_key=True),
        Column("since_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "hidden_players", Column("player_id", Text, ForeignKey("players.id"), primary_key=True)
    )
    op.create_table(
        "blocks",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("blocked_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    )
