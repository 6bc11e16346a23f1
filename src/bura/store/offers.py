"""Open offers: the lobby's, those that pairing may hand out, and those that need their players."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    exists,
    false,
    func,
    select,
    text,
    true,
    update,
)

from bura.store import privacy
from bura.store.games import ALL, Game, found, from_row
from bura.store.schema import (
    IS_ATTENDED,
    IS_IN_LOBBY,
    IS_INVITED,
    IS_SEAT_ATTENDED,
    games,
    seats,
    stakes,
)
from bura.store.statement import Statement

_Query = Select[*tuple[Any, ...]]
_Number = int | ColumnElement[int]
_Text = str | ColumnElement[str]

_MOST_RIVALS = 100  # looked at for each offer; one that it can meet is enough

_CREATOR_ID = (
    select(seats.c.player_id)
    .where(seats.c.game_id == games.c.id, seats.c.is_creator)
    .label("creator_id")
)
_MAKERS = select(games.c.id, _CREATOR_ID, true(), games.c.attended_until_ms)
_OTHERS = select(seats.c.game_id, seats.c.player_id, false(), seats.c.attended_until_ms)
_ATTENDED = Statement(
    _MAKERS.where(text(IS_ATTENDED)).union_all(_OTHERS.where(text(IS_SEAT_ATTENDED)))
)


class Attended(NamedTuple):
    id: str
    player_id: str
    is_creator: bool
    attended_until_ms: int


def in_lobby(connection: Connection, attended_since_ms: int, most: int) -> list[Game]:
    """Newest first."""
    query = _listed(attended_since_ms).order_by(games.c.created_ms.desc())
    return found(connection, query.limit(most))


def own(connection: Connection, player_id: str, stake: int, rules: str) -> Game | None:
    """The oldest offer in the lobby on those terms at which the player sits."""
    row = _OWN.first(connection, player=player_id, stake=stake, rules=rules)
    return from_row(row) if row else None


def to_pair_with(
    connection: Connection,
    player_id: str,
    stake: int,
    rules: str,
    *,
    seat_count: int,
    attended_since_ms: int,
    now_ms: int,
) -> Game | None:
    """Somebody else's offer on those terms: one that keeps a seat for the player, or has room.

    Nobody whom a block keeps from the player sits at it, or is on the way to it.
    """
    row = _TO_PAIR_WITH.first(
        connection,
        player=player_id,
        stake=stake,
        rules=rules,
        seat_count=seat_count,
        since_ms=attended_since_ms,
        now_ms=now_ms,
    )
    return from_row(row) if row else None


def with_rivals(connection: Connection, attended_since_ms: int, now_ms: int) -> list[Game]:
    """Free, attended offers in the lobby whose terms somebody else is waiting on too.

    Two whom a block keeps apart are no rivals.
    """
    shared = _SHARED_TERMS.run(connection, since_ms=attended_since_ms, now_ms=now_ms).fetchall()
    return [
        offer
        for stake, rules in shared
        for offer in _rivals(connection, _on_terms(_free(attended_since_ms, now_ms), stake, rules))
    ]


def between(connection: Connection, player_id: str, other: str) -> list[str]:
    """The ids of open offers, outside tournaments, at which both sit or are invited."""
    invited = select(seats.c.game_id).where(text(IS_INVITED), seats.c.player_id == player_id)
    staked = select(stakes.c.game_id).where(
        stakes.c.player_id == player_id, stakes.c.balance_after.is_(None)
    )
    query = select(games.c.id).where(
        games.c.id.in_(invited.union_all(staked)),
        games.c.status == "open",
        games.c.kind != "tournament",
        _seats(other),
    )
    return list(connection.execute(query).scalars())


def attended(connection: Connection) -> list[Attended]:
    return [Attended(*row) for row in _ATTENDED.run(connection).fetchall()]


def set_attended_until(connection: Connection, leases: Iterable[Attended]) -> None:
    for game_id, player_id, is_creator, until_ms in sorted(leases):  # one order, so no deadlock
        if is_creator:
            lease = update(games).where(games.c.id == game_id, text(IS_ATTENDED))
        else:
            # The game before its seats, as every command locks them.
            connection.execute(select(games.c.id).where(games.c.id == game_id).with_for_update())
            is_theirs = (seats.c.game_id == game_id) & (seats.c.player_id == player_id)
            lease = update(seats).where(is_theirs, text(IS_SEAT_ATTENDED))
        connection.execute(lease.values(attended_until_ms=until_ms))


def restart_absences(connection: Connection, from_ms: int) -> None:
    for table, is_attended in ((games, IS_ATTENDED), (seats, IS_SEAT_ATTENDED)):
        absent = update(table).where(text(is_attended), table.c.attended_until_ms < from_ms)
        connection.execute(absent.values(attended_until_ms=from_ms))


def _rivals(connection: Connection, alike: _Query) -> list[Game]:
    """The attended ones among those offers, whose players could all sit down with another's."""
    if not (waiting := found(connection, alike.where(text(IS_ATTENDED)))):
        return []
    others = found(connection, alike.order_by(games.c.created_ms).limit(_MOST_RIVALS))
    ids = {seat.player_id or "" for offer in (*waiting, *others) for seat in offer.seats}
    blocks = privacy.blocks_among(connection, ids)

    def can_meet(ours: Game, theirs: Game) -> bool:
        pairs = ({a.player_id, b.player_id} for a in ours.seats for b in theirs.seats)
        return all(len(pair) == 2 and pair not in blocks for pair in pairs)

    return [offer for offer in waiting if any(can_meet(offer, other) for other in others)]


def _seats(player_id: _Text) -> ColumnElement[bool]:
    return exists().where(seats.c.game_id == games.c.id, seats.c.player_id == player_id)


def _listed(attended_since_ms: _Number) -> _Query:
    until_ms = games.c.attended_until_ms
    return ALL.where(text(IS_IN_LOBBY), until_ms.is_(None) | (until_ms > attended_since_ms))


def _is_free(now_ms: _Number) -> ColumnElement[bool]:
    return func.coalesce(games.c.reserved_until_ms, 0) <= now_ms


def _free(attended_since_ms: _Number, now_ms: _Number) -> _Query:
    return _listed(attended_since_ms).where(_is_free(now_ms))


def _on_terms(query: _Query, stake: _Number, rules: _Text) -> _Query:
    return query.where(games.c.stake == stake, games.c.rules == rules)


def _oldest(query: _Query) -> Statement:
    alike = _on_terms(query, bindparam("stake"), bindparam("rules"))
    return Statement(alike.order_by(games.c.created_ms, games.c.id).limit(1))


def _with_room_for(player_id: ColumnElement[str]) -> _Query:
    ids, is_free = (
        func.coalesce(games.c.reserved_for, ""),
        _is_free(bindparam("now_ms", type_=BigInteger)),
    )

    def is_reserved_for(someone: ColumnElement[str]) -> ColumnElement[bool]:
        return (" " + ids + " ").contains(" " + someone + " ")

    kept = 1 + func.length(ids) - func.length(func.replace(ids, " ", ""))
    taken = select(func.count()).where(seats.c.game_id == games.c.id).scalar_subquery()
    apart = privacy.kept_apart_from(player_id).subquery()
    query = _listed(bindparam("since_ms")).where(
        ~_seats(player_id),
        is_reserved_for(player_id) | is_free | (taken + kept < bindparam("seat_count")),
        ~exists().where(seats.c.game_id == games.c.id, seats.c.player_id.in_(select(apart))),
        is_free | ~exists().where(is_reserved_for(apart.c.id)),
    )
    return query.order_by(is_reserved_for(player_id).desc())


_PLAYER = bindparam("player", type_=Text)
_OWN = _oldest(ALL.where(text(IS_IN_LOBBY), _seats(_PLAYER)))
_TO_PAIR_WITH = _oldest(_with_room_for(_PLAYER))
_SHARED_TERMS = Statement(
    _free(bindparam("since_ms"), bindparam("now_ms", type_=BigInteger))
    .with_only_columns(games.c.stake, games.c.rules)
    .group_by(games.c.stake, games.c.rules)
    .having(func.count(_CREATOR_ID.distinct()) > 1)
)
