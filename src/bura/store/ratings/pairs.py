"""What has passed between two accounts, apart from the games that they chose to leave unrated."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select

from bura.store.ratings.tables import pairs
from bura.store.schema import accounts
from bura.store.statement import Statement
from bura.store.upsert import upsert


class Pair(NamedTuple):
    player_id: str
    opponent_id: str
    game: str
    games: int = 0
    wins: int = 0
    losses: int = 0
    given_up: int = 0  # by either of them
    rated: int = 0
    recent: float = 0.0  # the length of their rated games, fading with time, as of `played_ms`
    played_ms: int = 0


class Rivalry(NamedTuple):
    """A pair, over every game of the family."""

    first: str  # names
    second: str
    games: int
    first_wins: int
    second_wins: int
    given_up: int
    second_others: int  # how many other accounts the second has played


_IS_IT = (
    (pairs.c.player_id == bindparam("player"))
    & (pairs.c.opponent_id == bindparam("opponent"))
    & (pairs.c.game == bindparam("game"))
)
_GET = Statement(select(*pairs.c[Pair._fields]).where(_IS_IT))
_PUT = upsert(pairs)
_REMOVE = Statement(delete(pairs).where(_IS_IT))


def get(connection: Connection, player_id: str, opponent_id: str, game: str) -> Pair | None:
    row = _GET.first(connection, player=player_id, opponent=opponent_id, game=game)
    return Pair(*row) if row else None


def put(connection: Connection, pair: Pair) -> None:
    if pair.games:
        _PUT.run(connection, **pair._asdict())
    else:
        _REMOVE.run(connection, player=pair.player_id, opponent=pair.opponent_id, game=pair.game)


def count_opponents(connection: Connection, player_id: str, game: str) -> int:
    query = select(func.count()).where(pairs.c.player_id == player_id, pairs.c.game == game)
    return connection.execute(query.where(pairs.c.rated > 0)).scalar_one()


def rivalries(
    connection: Connection, *, least_games: int, given_up: float, one_sided: float, most: int
) -> list[Rivalry]:
    """Those with that share of their games given up, or won by one, who is then the first."""
    games, wins, losses, left = map(func.sum, pairs.c["games", "wins", "losses", "given_up"])
    is_first = (wins > losses) | ((wins == losses) & (pairs.c.player_id < pairs.c.opponent_id))
    found = (
        select(
            *pairs.c["player_id", "opponent_id"],
            *(games.label("games"), wins.label("wins")),
            *(losses.label("losses"), left.label("given_up")),
        )
        .group_by(pairs.c.player_id, pairs.c.opponent_id)
        .having(games >= least_games, is_first)
        .having((left >= given_up * games) | (wins >= one_sided * games))
        .order_by((left + wins - losses).desc(), pairs.c.player_id, pairs.c.opponent_id)
        .limit(most)
        .subquery()
    )
    first, second = accounts.alias("first_account"), accounts.alias("second_account")
    met = select(func.count(pairs.c.opponent_id.distinct()) - 1)
    query = (
        select(first.c.name, second.c.name, *found.c["games", "wins", "losses", "given_up"])
        .add_columns(met.where(pairs.c.player_id == found.c.opponent_id).scalar_subquery())
        .join_from(found, first, first.c.player_id == found.c.player_id)
        .join(second, second.c.player_id == found.c.opponent_id)
    )
    return [Rivalry(*row) for row in connection.execute(query)]


def forget(connection: Connection, player_id: str) -> None:
    is_theirs = pairs.c.player_id == player_id
    opponents = select(pairs.c.opponent_id).where(is_theirs).correlate(None)
    connection.execute(
        delete(pairs).where(pairs.c.player_id.in_(opponents), pairs.c.opponent_id == player_id)
    )
    connection.execute(delete(pairs).where(is_theirs))
