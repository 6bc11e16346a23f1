"""What each finished game between accounts did to each of its players' ratings."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, case, delete, func, insert, select, update

from bura.store.ratings.tables import results
from bura.store.schema import accounts
from bura.store.statement import Statement


class Result(NamedTuple):
    game_id: str
    player_id: str
    game: str
    side: int
    score: float  # 1, 0, or a half for a draw
    is_given_up: bool  # by anybody at the table
    ended_ms: int
    is_rated: bool = False
    note: str | None = None  # why it is unrated, or weighs little
    # With the score, all that a rating needs of the game, so that it can be worked out again.
    opponent_id: str | None = None  # at a table of two
    length: float = 0.0
    recent: float = 0.0  # as in the `Pair`, before this game
    weight: float = 0.0
    against: float = 0.0  # the rating at which the player would have had an even chance
    against_deviation: float = 0.0
    mean_before: float = 0.0
    mean: float = 0.0
    deviation: float = 0.0
    number: int = 0  # given by the database


_WRITTEN = Result._fields[:-1]
_REVISED = ("is_rated", "note", "weight", "mean_before", "mean", "deviation")
_ALL = select(*results.c[Result._fields])
_ADD = Statement(insert(results).values({name: bindparam(name) for name in _WRITTEN}).inline())
_REVISE = Statement(
    update(results)
    .where(results.c.number == bindparam("it"))
    .values({name: bindparam(name) for name in _REVISED})
)
_OF_GAME = Statement(_ALL.where(results.c.game_id == bindparam("id")))


def add(connection: Connection, result: Result) -> None:
    _ADD.run(connection, **dict(zip(_WRITTEN, result, strict=False)))


def revise(connection: Connection, result: Result) -> None:
    _REVISE.run(connection, it=result.number, **{name: getattr(result, name) for name in _REVISED})


def of_game(connection: Connection, game_id: str) -> list[Result]:
    return [Result(*row) for row in _OF_GAME.run(connection, id=game_id)]


def page(connection: Connection, player_id: str, game: str, first: int, most: int) -> list[Result]:
    """Oldest first, from that number on."""
    query = _theirs(player_id, game).where(results.c.number >= first).order_by(results.c.number)
    return [Result(*row) for row in connection.execute(query.limit(most))]


def latest(
    connection: Connection,
    player_id: str,
    game: str,
    most: int,
    *,
    only_rated: bool = False,
    before: int | None = None,
) -> list[Result]:
    """Newest first."""
    query = _theirs(player_id, game).order_by(results.c.number.desc())
    if only_rated:
        query = query.where(results.c.is_rated)
    if before is not None:
        query = query.where(results.c.number < before)
    return [Result(*row) for row in connection.execute(query.limit(most))]


def against_first_opponent(connection: Connection, player_id: str, game: str) -> Result | None:
    """The other side's result in the player's first rated game of two."""
    query = _theirs(player_id, game).where(results.c.is_rated, results.c.opponent_id.is_not(None))
    first = connection.execute(query.order_by(results.c.number).limit(1)).first()
    table = of_game(connection, Result(*first).game_id) if first else []
    return next((result for result in table if result.player_id != player_id), None)


def count_rated(connection: Connection, player_id: str, game: str) -> int:
    query = _theirs(player_id, game).where(results.c.is_rated).with_only_columns(func.count())
    return int(connection.execute(query).scalar_one())


def opponents_in(connection: Connection, result: Result) -> list[str]:
    """The present names of those who still have an account."""
    query = (
        select(accounts.c.name)
        .join_from(results, accounts, accounts.c.player_id == results.c.player_id)
        .where(results.c.game_id == result.game_id, results.c.side != result.side)
    )
    return list(connection.scalars(query.order_by(results.c.number)))


def head_to_head(connection: Connection, player_id: str, opponent_id: str) -> tuple[int, int, int]:
    """The player's wins, losses and draws on the other side from that opponent."""
    theirs = results.alias("theirs")
    mine, other = results.c.score, theirs.c.score
    query = (
        select(*(func.count(case((each, 1))) for each in (mine > other, mine < other, mine == 0.5)))
        .join_from(results, theirs, theirs.c.game_id == results.c.game_id)
        .where(results.c.player_id == player_id, theirs.c.player_id == opponent_id)
        .where(results.c.side != theirs.c.side)
    )
    row = connection.execute(query).one()
    return row[0], row[1], row[2]


def forget(connection: Connection, player_id: str, game: str) -> None:
    is_theirs = (results.c.player_id == player_id) & (results.c.game == game)
    connection.execute(delete(results).where(is_theirs))


def _theirs(player_id: str, game: str) -> "Select[*tuple[Any, ...]]":
    return _ALL.where(results.c.player_id == player_id, results.c.game == game)
