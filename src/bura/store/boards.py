"""A tournament's boards: who meets whom in each round, at which game, and with what result."""

from collections.abc import Sequence
from functools import cache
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
    exists,
    func,
    insert,
    select,
    update,
)

from bura.store import tournaments as stored_tournaments
from bura.store.schema import games, metadata
from bura.store.tournaments import IS_UNFINISHED, Tournament, tournaments

# Its key is what keeps a round from being paired twice.
boards = Table(
    "boards",
    metadata,
    Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("first_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("second_id", Text, ForeignKey("players.id"), index=True),
    Column("game_id", Text, ForeignKey("games.id"), unique=True),
    Column("result", Text),
)


class Board(NamedTuple):
    round: int
    number: int  # from 1, the leaders first
    first_id: str
    second_id: str | None  # None for a bye
    game_id: str | None = None  # None until its table is opened
    result: str | None = None

    @property
    def player_ids(self) -> tuple[str, ...]:
        return (self.first_id, self.second_id) if self.second_id else (self.first_id,)


_ALL = select(*boards.c[Board._fields]).order_by(boards.c.round, boards.c.number)
_IS_UNDECIDED = boards.c.result.is_(None)
_IS_UNOPENED = _IS_UNDECIDED & boards.c.game_id.is_(None)


def add(connection: Connection, tournament_id: str, paired: Sequence[Board]) -> None:
    connection.execute(
        insert(boards), [{"tournament_id": tournament_id, **each._asdict()} for each in paired]
    )


def of_tournament(connection: Connection, tournament_id: str) -> list[Board]:
    return _found(connection, boards.c.tournament_id == tournament_id)


def of_game(connection: Connection, game_id: str) -> Board | None:
    return next(iter(_found(connection, boards.c.game_id == game_id)), None)


def of_player(connection: Connection, tournament_id: str, player_id: str) -> list[Board]:
    is_theirs = (boards.c.first_id == player_id) | (boards.c.second_id == player_id)
    return _found(connection, (boards.c.tournament_id == tournament_id) & is_theirs)


def unopened(connection: Connection, tournament: Tournament, most: int) -> list[Board]:
    return _found(connection, _is_present(tournament) & _IS_UNOPENED, most)


def undealt_games(connection: Connection, tournament_id: str, most: int) -> list[str]:
    query = (
        select(games.c.id).join_from(boards, games).where(boards.c.tournament_id == tournament_id)
    )
    query = query.where(_IS_UNDECIDED, games.c.status == "open").order_by(games.c.id)
    return list(connection.scalars(query.limit(most)))


def dealt_games(connection: Connection, tournament_id: str) -> set[str]:
    query = (
        select(games.c.id).join_from(boards, games).where(boards.c.tournament_id == tournament_id)
    )
    return set(connection.scalars(query.where(_IS_UNDECIDED, games.c.deck.is_not(None))))


def progress(connection: Connection, tournament: Tournament) -> tuple[int, int, int]:
    """Of the present round's boards: how many there are, have a game, and have a result."""
    counts = select(func.count(), func.count(boards.c.game_id), func.count(boards.c.result))
    every, opened, decided = connection.execute(counts.where(_is_present(tournament))).one()
    return every, opened, decided


def change(connection: Connection, tournament_id: str, board: Board, **values: str) -> None:
    is_it = (boards.c.round == board.round) & (boards.c.number == board.number)
    connection.execute(
        update(boards).where(boards.c.tournament_id == tournament_id, is_it).values(values)
    )


def due_tournaments(
    connection: Connection, now_ms: int, *, made_by_ms: int, ended_since_ms: int
) -> list[Tournament]:
    """Those that should start, lapse, pair a round, open or close tables, or finish."""
    is_due, is_untidy = _due_and_untidy()
    times = {"now": now_ms, "made_by": made_by_ms, "ended_since": ended_since_ms}
    return [
        *stored_tournaments.found(connection, IS_UNFINISHED, is_due, values=times),
        *stored_tournaments.found(connection, is_untidy, values=times),
    ]


@cache  # it is asked every second, and each expression that is built leaves cycles behind
def _due_and_untidy() -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    now_ms, made_by_ms, ended_since_ms = (
        bindparam(name, type_=BigInteger) for name in ("now", "made_by", "ended_since")
    )
    is_present = (boards.c.tournament_id == tournaments.c.id) & (
        boards.c.round == tournaments.c.round
    )
    is_waiting = exists().where(is_present, _IS_UNDECIDED) & ~exists().where(
        is_present, _IS_UNOPENED
    )
    is_stale = tournaments.c.starts_ms.is_(None) & (tournaments.c.created_ms <= made_by_ms)
    is_time = (tournaments.c.status == "open") & ((tournaments.c.starts_ms <= now_ms) | is_stale)
    is_due = is_time | ((tournaments.c.status == "playing") & ~is_waiting)
    has_open_table = exists().where(
        is_present, _IS_UNDECIDED, games.c.id == boards.c.game_id, games.c.status == "open"
    )
    return is_due, (tournaments.c.ended_ms > ended_since_ms) & has_open_table


def _is_present(tournament: Tournament) -> ColumnElement[bool]:
    return (boards.c.tournament_id == tournament.id) & (boards.c.round == tournament.round)


def _found(
    connection: Connection, condition: ColumnElement[bool], most: int | None = None
) -> list[Board]:
    return [Board(*row) for row in connection.execute(_ALL.where(condition).limit(most)).all()]
