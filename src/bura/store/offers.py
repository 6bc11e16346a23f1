"""Open offers: the lobby's, those that pairing may hand out, and those that need their maker."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select, text, update

from bura.store.games import ALL, Game, found
from bura.store.schema import IS_ATTENDED, IS_IN_LOBBY, games, seats

_Query = Select[*tuple[Any, ...]]


class Attended(NamedTuple):
    id: str
    creator_id: str
    attended_until_ms: int


def in_lobby(connection: Connection, attended_since_ms: int, most: int) -> list[Game]:
    """Newest first."""
    query = _listed(attended_since_ms).order_by(games.c.created_ms.desc())
    return found(connection, query.limit(most))


def own(connection: Connection, player_id: str, stake: int, rules: str) -> Game | None:
    """The player's oldest offer in the lobby on those terms."""
    query = ALL.where(text(IS_IN_LOBBY), _creator_id() == player_id)
    return _oldest(connection, query, stake, rules)


def to_pair_with(
    connection: Connection,
    player_id: str,
    stake: int,
    rules: str,
    *,
    attended_since_ms: int,
    now_ms: int,
) -> Game | None:
    """Somebody else's offer on those terms: the one reserved for the player, or a free one."""
    is_reserved_for_them = func.coalesce(games.c.reserved_for, "") == player_id
    query = _listed(attended_since_ms).where(
        _creator_id() != player_id, is_reserved_for_them | _is_free(now_ms)
    )
    return _oldest(connection, query.order_by(is_reserved_for_them.desc()), stake, rules)


def with_rivals(connection: Connection, attended_since_ms: int, now_ms: int) -> list[Game]:
    """Free, attended offers in the lobby whose terms somebody else is waiting on too."""
    free = _listed(attended_since_ms).where(_is_free(now_ms))
    terms = (games.c.stake, games.c.rules)
    shared = (
        free.with_only_columns(*terms)
        .group_by(*terms)
        .having(func.count(_creator_id().distinct()) > 1)
    )
    return [
        offer
        for stake, rules in connection.execute(shared).all()
        for offer in found(connection, _on_terms(free.where(text(IS_ATTENDED)), stake, rules))
    ]


def attended(connection: Connection) -> list[Attended]:
    query = select(games.c.id, _creator_id(), games.c.attended_until_ms).where(text(IS_ATTENDED))
    return [Attended(*row) for row in connection.execute(query).all()]


def set_attended_until(connection: Connection, by_id: Mapping[str, int]) -> None:
    for game_id, until_ms in sorted(by_id.items()):  # one order of locks, so no deadlock
        offer = update(games).where(games.c.id == game_id, text(IS_ATTENDED))
        connection.execute(offer.values(attended_until_ms=until_ms))


def restart_absences(connection: Connection, from_ms: int) -> None:
    absent = update(games).where(text(IS_ATTENDED), games.c.attended_until_ms < from_ms)
    connection.execute(absent.values(attended_until_ms=from_ms))


def _creator_id() -> ColumnElement[str]:
    is_creator = (seats.c.game_id == games.c.id) & seats.c.is_creator
    return select(seats.c.player_id).where(is_creator).label("creator_id")


def _listed(attended_since_ms: int) -> _Query:
    until_ms = games.c.attended_until_ms
    return ALL.where(text(IS_IN_LOBBY), until_ms.is_(None) | (until_ms > attended_since_ms))


def _is_free(now_ms: int) -> ColumnElement[bool]:
    return func.coalesce(games.c.reserved_until_ms, 0) <= now_ms


def _on_terms(query: _Query, stake: int, rules: str) -> _Query:
    return query.where(games.c.stake == stake, games.c.rules == rules)


def _oldest(connection: Connection, query: _Query, stake: int, rules: str) -> Game | None:
    oldest = _on_terms(query, stake, rules).order_by(games.c.created_ms).limit(1)
    return next(iter(found(connection, oldest)), None)
