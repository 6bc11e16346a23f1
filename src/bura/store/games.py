"""Games and offers."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, case, insert, select, text, update

from bura.store.schema import IS_ON_SHOW, IS_OPEN, games
from bura.store.statement import Statement


class Game(NamedTuple):
    """A whole game, secret and deck included. Players get a `GameView` of it."""

    id: str
    kind: str
    status: str
    version: int
    stake: int
    rules: str
    secret: str
    created_ms: int
    changed_ms: int
    creator_id: str
    creator_seed: str
    # Names are copied here when their players sit down, so that a move reads one row.
    creator_name: str | None = None
    creator_is_bot: bool = False
    creator_seat: int | None = None
    opponent_id: str | None = None  # in an offer, who is invited; None for the computer
    opponent_seed: str | None = None
    opponent_name: str | None = None
    opponent_is_bot: bool = False
    bot: str | None = None
    deck: str | None = None
    actions: str = ""  # a line each
    reserve_0_ms: int | None = None  # None without a clock
    reserve_1_ms: int | None = None
    winner: int | None = None
    reason: str | None = None
    ended_ms: int | None = None
    due_ms: int | None = None  # when the table next acts by itself
    rematch_of: str | None = None
    rematch_id: str | None = None
    is_assisted: bool = False
    attended_until_ms: int | None = None  # None for an offer that does not need its maker
    reserved_for: str | None = None  # pairing hands the offer to nobody else for a while
    reserved_until_ms: int | None = None


class Stamp(NamedTuple):
    """Enough of a game to tell that it has changed."""

    version: int
    due_ms: int | None
    rematch_id: str | None


ALL = select(*games.c[Game._fields])

_ONE = ALL.where(games.c.id == bindparam("id"))
_GET = Statement(_ONE)
_LOCK = Statement(_ONE.with_for_update(key_share=True))
_ADD = Statement(insert(games))


def add(connection: Connection, game: Game) -> None:
    _ADD.run(connection, **game._asdict())


def get(connection: Connection, game_id: str) -> Game | None:
    return _one(_GET, connection, game_id)


def lock(connection: Connection, game_id: str) -> Game | None:
    """The game, which nobody else can change until the transaction ends."""
    return _one(_LOCK, connection, game_id)


def save(connection: Connection, old: Game, new: Game) -> None:
    """Write the fields that differ."""
    changes = {
        name: value for name, was, value in zip(Game._fields, old, new, strict=True) if value != was
    }
    if changes:
        _update(tuple(changes)).run(connection, game_id=old.id, **changes)


def several(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    return found(connection, ALL.where(games.c.id.in_(game_ids)))


def stamps(connection: Connection, game_ids: Collection[str]) -> dict[str, Stamp]:
    query = select(games.c.id, *games.c[Stamp._fields]).where(games.c.id.in_(game_ids))
    return {game_id: Stamp(*stamp) for game_id, *stamp in connection.execute(query).all()}


def page(connection: Connection, after_id: str, most: int) -> list[Game]:
    return found(connection, ALL.where(games.c.id > after_id).order_by(games.c.id).limit(most))


def due(connection: Connection, by_ms: int, most: int) -> list[Game]:
    query = ALL.where(games.c.due_ms <= by_ms).order_by(games.c.due_ms)
    return found(connection, query.limit(most))


def postpone(
    connection: Connection, *, due_by_ms: int, stopped_ms: int, now_ms: int, grace_ms: int
) -> None:
    """Give games back the time since the stop, and those between people some grace too."""
    since_ms = case((games.c.changed_ms > stopped_ms, games.c.changed_ms), else_=stopped_ms)
    extra_ms = case((games.c.bot.is_(None), grace_ms), else_=0)
    later_ms = games.c.due_ms - since_ms + now_ms + extra_ms
    connection.execute(update(games).where(games.c.due_ms <= due_by_ms).values(due_ms=later_ms))


def on_show(connection: Connection, most: int) -> list[Game]:
    query = ALL.where(text(IS_ON_SHOW)).order_by(games.c.created_ms.desc())
    return found(connection, query.limit(most))


def inviting(
    connection: Connection, player_id: str, most: int, *, newest_first: bool = False
) -> list[Game]:
    """Open offers that are meant for the player."""
    query = ALL.where(text(IS_OPEN), games.c.opponent_id == player_id)
    order = games.c.created_ms.desc() if newest_first else games.c.created_ms.asc()
    return found(connection, query.order_by(order).limit(most))


def found(connection: Connection, query: Executable) -> list[Game]:
    return [Game(*row) for row in connection.execute(query).all()]


def _one(statement: Statement, connection: Connection, game_id: str) -> Game | None:
    row = statement.first(connection, id=game_id)
    return Game(*row) if row else None


@cache
def _update(names: tuple[str, ...]) -> Statement:
    values: dict[str, Any] = {name: bindparam(name) for name in names}
    return Statement(update(games).where(games.c.id == bindparam("game_id")).values(values))
