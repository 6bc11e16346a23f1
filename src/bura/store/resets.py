"""Links that set a new password. Only the digests of their secrets are here."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Table,
    Text,
    delete,
    insert,
    select,
)

from bura.store.schema import metadata

resets = Table(
    "resets",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("operator_id", Text, ForeignKey("players.id"), index=True),  # null for the command line
    Column("password_hash", Text, nullable=False),  # the one to replace, so any change spends it
    Column("expires_ms", BigInteger, nullable=False),
)


class Reset(NamedTuple):
    player_id: str
    digest: str
    operator_id: str | None
    password_hash: str
    expires_ms: int


def put(connection: Connection, reset: Reset) -> None:
    """In place of the player's last."""
    remove_for(connection, reset.player_id)
    connection.execute(insert(resets), reset._asdict())


def of_player(connection: Connection, player_id: str) -> Reset | None:
    row = connection.execute(select(resets).where(resets.c.player_id == player_id)).first()
    return Reset(*row) if row else None


def with_digest(connection: Connection, digest: str) -> Reset | None:
    row = connection.execute(select(resets).where(resets.c.digest == digest)).first()
    return Reset(*row) if row else None


def remove_for(connection: Connection, player_id: str) -> None:
    connection.execute(delete(resets).where(resets.c.player_id == player_id))


def remove_made_by(connection: Connection, operator_id: str) -> None:
    connection.execute(delete(resets).where(resets.c.operator_id == operator_id))
