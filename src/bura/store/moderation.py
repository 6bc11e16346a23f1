"""Operators, bans, the log of operators' acts, and what those acts have still to do."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from bura.store.schema import SERIAL, accounts, games, metadata, stakes
from bura.store.statement import Statement

operators = Table(
    "operators",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)

bans = Table(
    "bans",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("created_ms", BigInteger, nullable=False, server_default="0"),
)

acts = Table(
    "acts",
    metadata,
    Column("number", SERIAL, primary_key=True),
    Column("operator_id", Text, ForeignKey("players.id"), index=True),  # null for the command line
    Column("operator_name", Text),  # as it was, so that no rename or erasure disowns an act
    Column("act", Text, nullable=False),
    Column("subject", Text, nullable=False, index=True),  # a player's or a tournament's id, or ""
    Column("detail", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
)

# A row for each ban or rename that has not yet reached all of its player's games.
follow_ups = Table(
    "follow_ups",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
)


class Member(NamedTuple):
    """An account, without its credentials."""

    player_id: str
    name: str
    is_bot: bool
    created_ms: int
    is_operator: bool
    is_banned: bool


class FollowUp(NamedTuple):
    id: str
    player_id: str


class Entry(NamedTuple):
    number: int
    operator: str | None  # None for the command line
    act: str
    subject: str
    player: str | None  # the subject's present name, if it is an account
    detail: str
    created_ms: int


class Act(NamedTuple):
    operator_id: str | None
    operator_name: str | None
    act: str
    subject: str
    detail: str
    created_ms: int


_MEMBERS = select(
    *accounts.c[Member._fields[:4]],
    accounts.c.player_id.in_(select(operators.c.player_id)),
    accounts.c.player_id.in_(select(bans.c.player_id)),
)
_IS_OPERATOR = Statement(select(operators).where(operators.c.player_id == bindparam("player")))
_IS_BANNED = Statement(select(bans.c.player_id).where(bans.c.player_id == bindparam("player")))


def is_operator(connection: Connection, player_id: str) -> bool:
    return _IS_OPERATOR.first(connection, player=player_id) is not None


def is_banned(connection: Connection, player_id: str) -> bool:
    return _IS_BANNED.first(connection, player=player_id) is not None


def add_operator(connection: Connection, player_id: str) -> None:
    connection.execute(insert(operators), {"player_id": player_id})


def remove_operator(connection: Connection, player_id: str) -> bool:
    """Returns whether they were one."""
    is_theirs = operators.c.player_id == player_id
    return connection.execute(delete(operators).where(is_theirs)).rowcount > 0


def add_ban(connection: Connection, player_id: str, now_ms: int) -> None:
    connection.execute(insert(bans), {"player_id": player_id, "created_ms": now_ms})


def remove_ban(connection: Connection, player_id: str) -> bool:
    """Returns whether there was one."""
    return connection.execute(delete(bans).where(bans.c.player_id == player_id)).rowcount > 0


def member(connection: Connection, player_id: str) -> Member:
    return Member._make(connection.execute(_MEMBERS.where(accounts.c.player_id == player_id)).one())


def members_like(connection: Connection, key: str, most: int) -> list[Member]:
    """Those whose name's key holds that one: its own holder, and then the newest."""
    query = _MEMBERS.where(accounts.c.name_key.contains(key, autoescape=True))
    query = query.order_by(accounts.c.name_key != key, accounts.c.created_ms.desc())
    return [Member._make(row) for row in connection.execute(query.limit(most))]


def all_operators(connection: Connection) -> list[Member]:
    query = _MEMBERS.join(operators, operators.c.player_id == accounts.c.player_id)
    return [Member._make(row) for row in connection.execute(query.order_by(accounts.c.created_ms))]


def banned(connection: Connection, most: int) -> list[Member]:
    """The latest first."""
    query = _MEMBERS.join(bans, bans.c.player_id == accounts.c.player_id)
    query = query.order_by(bans.c.created_ms.desc())
    return [Member._make(row) for row in connection.execute(query.limit(most))]


def count_running(connection: Connection, player_id: str) -> int:
    """The player's games that have been dealt, and have not ended."""
    query = select(func.count()).select_from(stakes.join(games))
    query = query.where(stakes.c.player_id == player_id, stakes.c.balance_after.is_(None))
    return connection.execute(query.where(games.c.deck.is_not(None))).scalar_one()


def add_act(connection: Connection, act: Act) -> None:
    connection.execute(insert(acts), act._asdict())


def entries(
    connection: Connection, most: int, before: int | None = None, subject: str | None = None
) -> list[Entry]:
    """The latest first."""
    query = select(
        *acts.c["number", "operator_name", "act", "subject"],
        accounts.c.name,
        *acts.c["detail", "created_ms"],
    ).outerjoin_from(acts, accounts, accounts.c.player_id == acts.c.subject)
    if before is not None:
        query = query.where(acts.c.number < before)
    if subject is not None:
        query = query.where(acts.c.subject == subject)
    query = query.order_by(acts.c.number.desc()).limit(most)
    return [Entry._make(row) for row in connection.execute(query)]


def blank_details(connection: Connection, subject: str) -> None:
    connection.execute(update(acts).where(acts.c.subject == subject).values(detail=""))


def add_follow_up(connection: Connection, follow_up: FollowUp) -> None:
    connection.execute(insert(follow_ups), follow_up._asdict())


def all_follow_ups(connection: Connection) -> list[FollowUp]:
    return [FollowUp(*row) for row in connection.execute(select(follow_ups))]


def remove_follow_up(connection: Connection, follow_up: FollowUp) -> None:
    connection.execute(delete(follow_ups).where(follow_ups.c.id == follow_up.id))
