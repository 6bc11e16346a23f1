"""Tournaments and their entrants."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from bura.store.schema import accounts, metadata

tournaments = Table(
    "tournaments",
    metadata,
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

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("number", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("prize", BigInteger, nullable=False),
)


class Tournament(NamedTuple):
    id: str
    name: str
    organiser_id: str
    rules: str
    rounds: int
    entry: int
    sit_ms: int  # how long a table waits for its players
    status: str
    round: int  # the latest that has been paired
    version: int  # rises with each change to it or its list of entrants, and not with results
    created_ms: int
    starts_ms: int | None = None  # None if it waits for its organiser
    ended_ms: int | None = None
    next_id: str | None = None  # the one that was held again after it


class Entrant(NamedTuple):
    player_id: str
    number: int  # rises in the order of entry
    state: str
    prize: int
    name: str | None  # as it is now; None once the account is deleted
    is_bot: bool | None


IS_UNFINISHED = tournaments.c.ended_ms.is_(None)

_ALL = select(*tournaments.c[Tournament._fields])
_ENTRANTS = select(*entrants.c[Entrant._fields[:4]], accounts.c.name, accounts.c.is_bot).outerjoin(
    accounts, accounts.c.player_id == entrants.c.player_id
)


def add(connection: Connection, tournament: Tournament) -> None:
    connection.execute(insert(tournaments), tournament._asdict())


def get(connection: Connection, id_: str) -> Tournament | None:
    row = connection.execute(_ALL.where(tournaments.c.id == id_)).first()
    return Tournament(*row) if row else None


def lock(connection: Connection, id_: str) -> Tournament | None:
    """It is locked before any of its games, and those before their players."""
    query = _ALL.where(tournaments.c.id == id_).with_for_update(key_share=True)
    row = connection.execute(query).first()
    return Tournament(*row) if row else None


def save(connection: Connection, tournament: Tournament) -> Tournament:
    """Write its next version."""
    saved = tournament._replace(version=tournament.version + 1)
    values = saved._asdict()
    connection.execute(
        update(tournaments).where(tournaments.c.id == values.pop("id")).values(values)
    )
    return saved


def found(
    connection: Connection,
    *conditions: ColumnElement[bool],
    most: int | None = None,
    values: Mapping[str, int] | None = None,
) -> list[Tournament]:
    """Newest first. `values` are for the conditions' named parameters."""
    query = _ALL.where(*conditions).order_by(tournaments.c.created_ms.desc(), tournaments.c.id)
    return [Tournament(*row) for row in connection.execute(query.limit(most), values)]


def unfinished(connection: Connection) -> list[Tournament]:
    return found(connection, IS_UNFINISHED)


def lately_over(connection: Connection, most: int) -> list[Tournament]:
    query = _ALL.where(~IS_UNFINISHED, tournaments.c.status == "over")
    rows = connection.execute(query.order_by(tournaments.c.ended_ms.desc()).limit(most))
    return [Tournament(*row) for row in rows]


def organised_by(
    connection: Connection, player_id: str, *, only_unfinished: bool = False
) -> list[Tournament]:
    is_theirs = tournaments.c.organiser_id == player_id
    return found(connection, is_theirs, *([IS_UNFINISHED] if only_unfinished else []))


def entered_by(
    connection: Connection, player_id: str, *, only_unfinished: bool = False
) -> list[Tournament]:
    theirs = select(entrants.c.tournament_id).where(entrants.c.player_id == player_id)
    return found(
        connection, tournaments.c.id.in_(theirs), *([IS_UNFINISHED] if only_unfinished else [])
    )


def entrants_of(connection: Connection, id_: str) -> list[Entrant]:
    query = _ENTRANTS.where(entrants.c.tournament_id == id_).order_by(entrants.c.number)
    return [*map(Entrant._make, connection.execute(query).all())]


def entrant(connection: Connection, id_: str, player_id: str) -> Entrant | None:
    row = connection.execute(_ENTRANTS.where(_are(id_, [player_id]))).first()
    return Entrant._make(row) if row else None


def count_entrants(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(entrants.c.tournament_id, func.count()).where(entrants.c.tournament_id.in_(ids))
    counts = connection.execute(query.group_by(entrants.c.tournament_id)).all()
    return dict.fromkeys(ids, 0) | dict(counts)


def add_entrant(connection: Connection, tournament: Tournament, player_id: str, state: str) -> None:
    row = {"player_id": player_id, "number": tournament.version, "state": state, "prize": 0}
    connection.execute(insert(entrants), {"tournament_id": tournament.id, **row})


def remove_entrants(connection: Connection, id_: str, player_ids: Collection[str]) -> None:
    connection.execute(delete(entrants).where(_are(id_, player_ids)))


def set_state(
    connection: Connection,
    id_: str,
    player_ids: Collection[str],
    state: str,
    *,
    only_from: str | None = None,
) -> None:
    was = [entrants.c.state == only_from] if only_from else []
    connection.execute(update(entrants).where(_are(id_, player_ids), *was).values(state=state))


def set_prizes(connection: Connection, id_: str, prizes: Mapping[str, int]) -> None:
    theirs = update(entrants).where(
        entrants.c.tournament_id == id_, entrants.c.player_id == bindparam("who")
    )
    if rows := [{"who": who, "won": won} for who, won in prizes.items() if won]:
        connection.execute(theirs.values(prize=bindparam("won")), rows)


def _are(id_: str, player_ids: Collection[str]) -> ColumnElement[bool]:
    return (entrants.c.tournament_id == id_) & entrants.c.player_id.in_(player_ids)
