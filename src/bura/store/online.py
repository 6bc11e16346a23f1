"""Who is online. Each server lists its own players, under one lease for them all."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from bura.store.moderation import bans
from bura.store.privacy import hidden_players
from bura.store.schema import accounts, games, metadata, stakes

online_leases = Table(
    "online_leases",
    metadata,
    Column("server_id", Text, primary_key=True),
    Column("until_ms", BigInteger, nullable=False),
)

online_players = Table(
    "online_players",
    metadata,
    Column("server_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("since_ms", BigInteger, nullable=False),
)


class Listed(NamedTuple):
    player_id: str
    name: str
    is_playing: bool


def renew(connection: Connection, server_id: str, until_ms: int) -> bool:
    """Whether the server had a lease. If not, it has one now, and lists nobody."""
    own = update(online_leases).where(online_leases.c.server_id == server_id)
    if connection.execute(own.values(until_ms=until_ms)).rowcount:
        return True
    connection.execute(insert(online_leases), {"server_id": server_id, "until_ms": until_ms})
    return False


def remove_lapsed(connection: Connection, now_ms: int) -> None:
    lapsed = delete(online_leases).where(online_leases.c.until_ms <= now_ms)
    if ids := connection.execute(lapsed.returning(online_leases.c.server_id)).scalars().all():
        connection.execute(delete(online_players).where(online_players.c.server_id.in_(ids)))


def add(connection: Connection, server_id: str, player_ids: Collection[str], now_ms: int) -> None:
    if player_ids:
        rows = insert(online_players).values(server_id=server_id, since_ms=now_ms)
        connection.execute(rows, [{"player_id": each} for each in player_ids])


def remove(connection: Connection, server_id: str, player_ids: Collection[str]) -> None:
    if player_ids:
        row = delete(online_players).where(
            online_players.c.server_id == server_id, online_players.c.player_id == bindparam("id")
        )
        connection.execute(row, [{"id": each} for each in player_ids])


def count(connection: Connection, now_ms: int) -> tuple[int, int]:
    """The accounts, and the guests."""
    shown = _shown(now_ms).subquery()
    query = select(func.count(accounts.c.player_id), func.count()).outerjoin_from(
        shown, accounts, accounts.c.player_id == shown.c.player_id
    )
    named, everybody = connection.execute(query).one()
    return named, everybody - named


def newest(
    connection: Connection, now_ms: int, most: int, *, are_bots: bool, moved_since_ms: int
) -> list[Listed]:
    """The accounts that came last. One is playing if a game with people has moved since then."""
    shown = _shown(now_ms).subquery()
    last = (
        select(accounts.c.player_id, accounts.c.name)
        .join_from(shown, accounts, accounts.c.player_id == shown.c.player_id)
        .where(accounts.c.is_bot == are_bots)
        .order_by(shown.c.since_ms.desc(), shown.c.player_id)
        .limit(most)
        .subquery()
    )
    is_playing = exists().where(
        stakes.c.player_id == last.c.player_id,
        stakes.c.balance_after.is_(None),
        games.c.id == stakes.c.game_id,
        games.c.status == "playing",
        games.c.kind != "computer",
        games.c.changed_ms > moved_since_ms,
    )
    rows = connection.execute(select(last, is_playing)).all()
    return [Listed(player_id, name, bool(playing)) for player_id, name, playing in rows]


def _shown(now_ms: int) -> Select[*tuple[Any, ...]]:
    player_id = online_players.c.player_id
    living = select(online_leases.c.server_id).where(online_leases.c.until_ms > now_ms)
    return (
        select(player_id, func.min(online_players.c.since_ms).label("since_ms"))
        .where(online_players.c.server_id.in_(living))
        .where(~exists().where(hidden_players.c.player_id == player_id))
        .where(~exists().where(bans.c.player_id == player_id))
        .group_by(player_id)
    )
