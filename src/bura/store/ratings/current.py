"""Each account's present rating in each game, and the boards."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update

from bura.store.moderation import bans
from bura.store.ratings.tables import pairs, ratings
from bura.store.schema import accounts
from bura.store.statement import Statement
from bura.store.upsert import upsert


class StoredRating(NamedTuple):
    player_id: str
    game: str
    mean: float
    deviation: float
    played_ms: int
    games: int = 0
    opponents: int = 0
    excused_ms: int | None = None  # when they last left a game early at no cost


_ALL = select(*ratings.c[StoredRating._fields])
_IS_IT = (ratings.c.player_id == bindparam("player")) & (ratings.c.game == bindparam("game"))
_GET = Statement(_ALL.where(_IS_IT))
_PUT = upsert(ratings)
_REMOVE = Statement(delete(ratings).where(_IS_IT))
_SHOW = Statement(
    update(accounts)
    .where(accounts.c.player_id == bindparam("player"))
    .values(rating=bindparam("value"), rated_games=bindparam("count"))
)


def get(connection: Connection, player_id: str, game: str) -> StoredRating | None:
    row = _GET.first(connection, player=player_id, game=game)
    return StoredRating(*row) if row else None


def of(connection: Connection, player_id: str) -> list[StoredRating]:
    """The most played first."""
    query = _ALL.where(ratings.c.player_id == player_id)
    rows = connection.execute(query.order_by(ratings.c.games.desc(), ratings.c.game))
    return [StoredRating(*row) for row in rows]


def put(connection: Connection, rating: StoredRating) -> None:
    _PUT.run(connection, **rating._asdict())


def remove(connection: Connection, player_id: str, game: str) -> None:
    _REMOVE.run(connection, player=player_id, game=game)


def show_on_account(connection: Connection, player_id: str, value: int | None, count: int) -> None:
    _SHOW.run(connection, player=player_id, value=value, count=count)


def best(
    connection: Connection, game: str, *, bots: bool, least_opponents: int, most: int
) -> list[tuple[str, StoredRating]]:
    """The unbanned, with their names. Opponents count only if they have met somebody else too."""
    query = _ALL.add_columns(accounts.c.name).join_from(
        ratings, accounts, accounts.c.player_id == ratings.c.player_id
    )
    query = query.where(
        ratings.c.game == game,
        accounts.c.is_bot == bots,
        ~exists().where(bans.c.player_id == ratings.c.player_id),
        ratings.c.opponents >= least_opponents,  # spares most rows the subquery
        _proven_opponents() >= least_opponents,
    )
    rows = connection.execute(query.order_by(ratings.c.mean.desc()).limit(most))
    return [(name, StoredRating(*rating)) for *rating, name in rows]


def count_proven_opponents(connection: Connection, player_id: str, game: str) -> int:
    query = select(_proven_opponents()).select_from(ratings).where(_IS_IT)
    return connection.scalar(query, {"player": player_id, "game": game}) or 0


def _proven_opponents() -> ColumnElement[int]:
    theirs = ratings.alias("theirs")
    is_theirs = (theirs.c.player_id == pairs.c.opponent_id) & (theirs.c.game == pairs.c.game)
    return (
        select(func.count())
        .select_from(pairs.join(theirs, is_theirs))
        .where(pairs.c.player_id == ratings.c.player_id, pairs.c.game == ratings.c.game)
        .where(pairs.c.rated > 0, theirs.c.opponents > 1)
        .scalar_subquery()
    )
