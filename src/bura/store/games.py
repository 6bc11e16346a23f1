"""Games and offers, with their seats and their deals."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import (
    Connection,
    Executable,
    Table,
    bindparam,
    case,
    delete,
    insert,
    select,
    text,
    update,
)

from bura.store.rows import as_json, is_among, listing
from bura.store.schema import IS_INVITED, IS_ON_SHOW, deals, games, seats
from bura.store.statement import Statement


class Seat(NamedTuple):
    number: int
    player_id: str | None = None  # None for the computer
    bot: str | None = None  # the computer's version
    seed: str | None = None  # None for somebody who is only invited
    name: str | None = None  # copied when they sit down
    is_bot: bool = False
    is_creator: bool = False
    reserve_ms: int | None = None  # None without a clock
    has_won: bool = False
    series_wins: int = 0  # in the rematches before this game
    attended_until_ms: int | None = None  # as a game's, for another who waits for the deal


class StoredDeal(NamedTuple):
    number: int
    opening: str | None  # the score and the leader, as JSON; None for a first deal led by seat 0
    deck: str
    actions: str  # a line each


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
    # The present deal, as in `StoredDeal`. It is all that a move reads or writes.
    opening: str | None = None
    deck: str | None = None
    actions: str = ""
    reason: str | None = None
    ended_ms: int | None = None
    due_ms: int | None = None  # when the table next acts by itself
    rematch_of: str | None = None
    rematch_id: str | None = None
    series_draws: int = 0
    is_assisted: bool = False
    attended_until_ms: int | None = None  # None for an offer that does not need its maker
    reserved_for: str | None = None  # ids, parted by spaces: pairing keeps a seat for each
    reserved_until_ms: int | None = None
    has_stored_answers: bool = False  # the first release kept each move's answer in `answers`
    forfeited_by: int | None = None  # a seat
    is_rated: bool = True  # whether its players want that; ratings have conditions of their own
    tournament_id: str | None = None
    seats: tuple[Seat, ...] = ()  # by number; an offer has only those that are spoken for
    earlier: tuple[StoredDeal, ...] = ()  # read only once the game is over


class Stamp(NamedTuple):
    """Enough of a game to tell that it has changed."""

    version: int
    due_ms: int | None
    rematch_id: str | None


IN_PLAY = ("version", "changed_ms", "due_ms", "opening", "deck", "actions")  # what play changes

_COLUMNS = Game._fields[:-2]
_its_seats = seats.alias("its_seats")

ALL = select(
    *games.c[_COLUMNS],
    as_json(_its_seats.c.game_id == games.c.id, *_its_seats.c[Seat._fields]),
    case(
        (
            games.c.reason.is_not(None) & games.c.opening.is_not(None),
            as_json(deals.c.game_id == games.c.id, *deals.c[StoredDeal._fields]),
        )
    ),
)

_IS_IT = games.c.id == bindparam("id")
_GET = Statement(ALL.where(_IS_IT))
_LOCK = Statement(select(games.c.id).where(_IS_IT).with_for_update(key_share=True))
_IS_ONE_OF_THEM = is_among(games.c.id, "ids")
_SEVERAL = Statement(ALL.where(_IS_ONE_OF_THEM))
_STAMPS = Statement(select(games.c.id, *games.c[Stamp._fields]).where(_IS_ONE_OF_THEM))
# PostgreSQL locks a row's newest version, but reads its seats as they were when the statement
# began. So a game that has changed in between is passed over too.
_at_first = games.alias("at_first")
_VERSION_AT_FIRST = select(_at_first.c.version).where(_at_first.c.id == games.c.id)
_LOCK_FREE_ONES = Statement(
    ALL.where(
        _IS_ONE_OF_THEM, games.c.version == _VERSION_AT_FIRST.scalar_subquery()
    ).with_for_update(key_share=True, skip_locked=True)
)
_INVITING = (
    ALL.join_from(seats, games)
    .where(text(IS_INVITED), seats.c.player_id == bindparam("player"))
    .limit(bindparam("most"))
)
_OLDEST_INVITING = Statement(_INVITING.order_by(games.c.created_ms))
_NEWEST_INVITING = Statement(_INVITING.order_by(games.c.created_ms.desc()))
_ADD = Statement(insert(games))
_ADD_SEAT = Statement(insert(seats))
_REMOVE_SEATS = Statement(delete(seats).where(seats.c.game_id == bindparam("game")))
_ADD_DEAL = Statement(insert(deals))
_EARLIER = Statement(
    select(*deals.c[StoredDeal._fields])
    .where(deals.c.game_id == bindparam("game"))
    .order_by(deals.c.number)
)


def add(connection: Connection, game: Game) -> None:
    _ADD.run(connection, **dict(zip(_COLUMNS, game, strict=False)))
    _add_seats(connection, game)


def get(connection: Connection, game_id: str) -> Game | None:
    row = _GET.first(connection, id=game_id)
    return from_row(row) if row else None


def lock(connection: Connection, game_id: str) -> Game | None:
    """The game, which nobody else can change until the transaction ends."""
    # SQLite has one writer. PostgreSQL must read again, or the seats would be from before its wait.
    if connection.dialect.name == "postgresql":
        _LOCK.run(connection, id=game_id)
    return get(connection, game_id)


def lock_free_ones(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    """As `lock`, in one statement. It never waits, and leaves out those that somebody holds."""
    statement = _LOCK_FREE_ONES if connection.dialect.name == "postgresql" else _SEVERAL
    return [*map(from_row, statement.run(connection, ids=listing(game_ids)).fetchall())]


def save(connection: Connection, old: Game, new: Game) -> None:
    """Write the fields that differ."""
    if changes := _changes(_COLUMNS, old, new):
        _update(games, tuple(changes)).run(connection, game=old.id, **changes)
    if old.seats == new.seats:
        return
    if [seat.number for seat in old.seats] != [seat.number for seat in new.seats]:
        _REMOVE_SEATS.run(connection, game=old.id)
        _add_seats(connection, new)
        return
    for was, seat in zip(old.seats, new.seats, strict=True):
        if changes := _changes(Seat._fields, was, seat):
            _update(seats, tuple(changes)).run(connection, game=old.id, seat=seat.number, **changes)


def add_earlier_deal(connection: Connection, game_id: str, deal: StoredDeal) -> None:
    _ADD_DEAL.run(connection, game_id=game_id, **deal._asdict())


def earlier_deals(connection: Connection, game_id: str) -> tuple[StoredDeal, ...]:
    return tuple(StoredDeal(*row) for row in _EARLIER.run(connection, game=game_id))


def several(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    return [*map(from_row, _SEVERAL.run(connection, ids=listing(game_ids)).fetchall())]


def stamps(connection: Connection, game_ids: Collection[str]) -> dict[str, Stamp]:
    rows = _STAMPS.run(connection, ids=listing(game_ids)).fetchall()
    return {game_id: Stamp(*stamp) for game_id, *stamp in rows}


def page(connection: Connection, after_id: str, most: int) -> list[Game]:
    return found(connection, ALL.where(games.c.id > after_id).order_by(games.c.id).limit(most))


def due(connection: Connection, by_ms: int, most: int) -> list[Game]:
    query = ALL.where(games.c.due_ms <= by_ms).order_by(games.c.due_ms)
    return found(connection, query.limit(most))


def postpone(
    connection: Connection,
    *,
    due_by_ms: int,
    resumed_ms: int,
    stopped_ms: int,
    now_ms: int,
    grace_ms: int,
) -> None:
    """Give games back the time since the stop, and those between people some grace too."""
    since_ms = case((games.c.changed_ms > stopped_ms, games.c.changed_ms), else_=stopped_ms)
    # A deadline from before `resumed_ms` had its grace then, and gets back only what it spent.
    spent_ms = min(grace_ms, max(0, stopped_ms - resumed_ms))
    extra_ms = case(
        (games.c.kind == "computer", 0),
        (games.c.changed_ms <= resumed_ms, spent_ms),
        else_=grace_ms,
    )
    later_ms = games.c.due_ms - since_ms + now_ms + extra_ms
    connection.execute(update(games).where(games.c.due_ms <= due_by_ms).values(due_ms=later_ms))


def on_show(connection: Connection, most: int) -> list[Game]:
    query = ALL.where(text(IS_ON_SHOW)).order_by(games.c.created_ms.desc())
    return found(connection, query.limit(most))


def inviting(
    connection: Connection, player_id: str, most: int, *, newest_first: bool = False
) -> list[Game]:
    """Open offers that are meant for the player."""
    query = _NEWEST_INVITING if newest_first else _OLDEST_INVITING
    return [*map(from_row, query.run(connection, player=player_id, most=most).fetchall())]


def found(connection: Connection, query: Executable) -> list[Game]:
    return [*map(from_row, connection.execute(query).all())]


def from_row(row: Sequence[Any]) -> Game:
    """A row of `ALL`."""
    earlier = tuple(sorted(map(StoredDeal._make, json.decode(row[-1])))) if row[-1] else ()
    return Game._make((*row[:-2], _read_seats(row[-2]), earlier))


@lru_cache(maxsize=1 << 13)  # seats seldom change between moves
def _read_seats(rows: str | None) -> tuple[Seat, ...]:
    return tuple(sorted(map(Seat._make, json.decode(rows or "[]"))))


def _add_seats(connection: Connection, game: Game) -> None:
    for seat in game.seats:
        _ADD_SEAT.run(connection, game_id=game.id, **seat._asdict())


def _changes(names: Sequence[str], old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    return {name: value for name, was, value in zip(names, old, new, strict=False) if value != was}


@cache
def _update(table: Table, names: tuple[str, ...]) -> Statement:
    values: dict[str, Any] = {name: bindparam(name) for name in names}
    if table is games:
        is_it = games.c.id == bindparam("game")
    else:
        is_it = (seats.c.game_id == bindparam("game")) & (seats.c.number == bindparam("seat"))
    return Statement(update(table).where(is_it).values(values))
