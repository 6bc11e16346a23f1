"""Names that operators have changed, and the copies of them on seats."""

from collections.abc import Collection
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
    text,
    update,
)

from bura.store.schema import IS_INVITED, games, metadata, seats, stakes

former_names = Table(
    "former_names",
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
)


class FormerName(NamedTuple):
    name_key: str
    player_id: str
    name: str
    created_ms: int  # when it was taken away


def add(connection: Connection, former: FormerName) -> None:
    connection.execute(delete(former_names).where(former_names.c.name_key == former.name_key))
    connection.execute(insert(former_names), former._asdict())


def former_holder(connection: Connection, name_key: str) -> str | None:
    query = select(former_names.c.player_id).where(former_names.c.name_key == name_key)
    return connection.execute(query).scalar()


def of_player(connection: Connection, player_id: str) -> list[FormerName]:
    """The latest first."""
    query = select(former_names).where(former_names.c.player_id == player_id)
    query = query.order_by(former_names.c.created_ms.desc())
    return [FormerName(*row) for row in connection.execute(query)]


def remove_all_of(connection: Connection, player_id: str) -> None:
    connection.execute(delete(former_names).where(former_names.c.player_id == player_id))


def staked(connection: Connection, player_id: str, below: int | None, most: int) -> dict[int, str]:
    """The ids of the player's newest games and offers, by the numbers of their stakes."""
    query = select(stakes.c.number, stakes.c.game_id).where(stakes.c.player_id == player_id)
    if below is not None:
        query = query.where(stakes.c.number < below)
    rows = connection.execute(query.order_by(stakes.c.number.desc()).limit(most))
    return {row.number: row.game_id for row in rows}


def inviting_as_another(connection: Connection, player_id: str, name: str, most: int) -> list[str]:
    """The ids of offers that invite the player under any name but that."""
    query = select(seats.c.game_id).where(text(IS_INVITED), seats.c.player_id == player_id)
    return list(connection.scalars(query.where(seats.c.name != name).limit(most)))


def lock_games(connection: Connection, game_ids: Collection[str]) -> list[str]:
    """Returns those that have not ended."""
    query = select(games.c.id, games.c.reason).where(games.c.id.in_(game_ids)).order_by(games.c.id)
    rows = connection.execute(query.with_for_update(key_share=True))
    return [row.id for row in rows if row.reason is None]


def sign_seats(
    connection: Connection, game_ids: Collection[str], player_id: str, name: str
) -> None:
    """A seat that they took as a guest stays nameless."""
    is_theirs = seats.c.game_id.in_(game_ids) & (seats.c.player_id == player_id)
    connection.execute(update(seats).where(is_theirs, seats.c.name != name).values(name=name))
