"""Who hides from the list of those online, and who has blocked whom."""

from collections.abc import Collection

from sqlalchemy import (
    Column,
    ColumnElement,
    CompoundSelect,
    Connection,
    ForeignKey,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
)

from bura.store.rows import is_among, listing
from bura.store.schema import accounts, metadata
from bura.store.statement import Statement

hidden_players = Table(
    "hidden_players",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("blocked_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
)

_AMONG = Statement(select(blocks).where(*(is_among(column, "ids") for column in blocks.c)))


def is_hidden(connection: Connection, player_id: str) -> bool:
    query = select(hidden_players).where(hidden_players.c.player_id == player_id)
    return connection.execute(query).first() is not None


def set_hidden(connection: Connection, player_id: str, *, to: bool) -> None:
    connection.execute(delete(hidden_players).where(hidden_players.c.player_id == player_id))
    if to:
        connection.execute(insert(hidden_players), {"player_id": player_id})


def add_block(connection: Connection, player_id: str, blocked_id: str) -> None:
    connection.execute(insert(blocks), {"player_id": player_id, "blocked_id": blocked_id})


def remove_block(connection: Connection, player_id: str, blocked_id: str) -> None:
    own = delete(blocks).where(blocks.c.player_id == player_id)
    connection.execute(own.where(blocks.c.blocked_id == blocked_id))


def remove_blocks_around(connection: Connection, player_id: str) -> None:
    for column in blocks.c:
        connection.execute(delete(blocks).where(column == player_id))


def count_blocks(connection: Connection, player_id: str) -> int:
    query = select(func.count()).where(blocks.c.player_id == player_id)
    return connection.execute(query).scalar_one()


def blocked_names(connection: Connection, player_id: str) -> list[str]:
    query = select(accounts.c.name).join(blocks, blocks.c.blocked_id == accounts.c.player_id)
    return list(connection.execute(query.where(blocks.c.player_id == player_id)).scalars())


def kept_apart_from(player_id: ColumnElement[str]) -> CompoundSelect[str]:
    """The ids of those whom the player has blocked, and of those who have blocked the player."""
    by_them = select(blocks.c.blocked_id.label("id")).where(blocks.c.player_id == player_id)
    return by_them.union_all(select(blocks.c.player_id).where(blocks.c.blocked_id == player_id))


def blocks_among(connection: Connection, player_ids: Collection[str]) -> set[frozenset[str]]:
    """Each as its two players, whichever of them made it."""
    return set(map(frozenset, _AMONG.run(connection, ids=listing(player_ids)).fetchall()))
