"""Each player's games, in the order that they put up their stakes."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, tuple_, update

from bura.store import games as stored_games
from bura.store.games import Game, from_row
from bura.store.schema import games, moves, seats, stakes
from bura.store.statement import Statement


class Staked(NamedTuple):
    number: int
    balance_after: int | None
    game: Game


_STAKED = stored_games.ALL.join_from(stakes, games).where(stakes.c.player_id == bindparam("player"))
_IS_UNSETTLED = stakes.c.balance_after.is_(None)
_ADD = Statement(
    insert(stakes).values(player_id=bindparam("player"), game_id=bindparam("game")).inline()
)
_SETTLE = Statement(
    update(stakes)
    .where(stakes.c.player_id == bindparam("player"), stakes.c.game_id == bindparam("game"))
    .where(_IS_UNSETTLED)
    .values(balance_after=bindparam("balance"))
)
# Ordered by a column of `games`, so that the planner cannot walk all the player's stakes.
_UNFINISHED = Statement(
    _STAKED.where(_IS_UNSETTLED).order_by(games.c.created_ms.desc()).limit(bindparam("most"))
)
_COUNT_OPEN = Statement(
    _STAKED.with_only_columns(func.count()).where(_IS_UNSETTLED, games.c.deck.is_(None))
)


def add(connection: Connection, player_id: str, game_id: str) -> None:
    _ADD.run(connection, player=player_id, game=game_id)


def remove(connection: Connection, player_id: str, game_id: str) -> None:
    is_it = (stakes.c.player_id == player_id) & (stakes.c.game_id == game_id)
    connection.execute(delete(stakes).where(is_it, _IS_UNSETTLED))


def settle(connection: Connection, player_id: str, game_id: str, balance_after: int) -> None:
    _SETTLE.run(connection, player=player_id, game=game_id, balance=balance_after)


def unfinished(connection: Connection, player_id: str, most: int) -> list[Game]:
    """The player's running games and open offers, newest first."""
    return [from_row(row) for row in _UNFINISHED.run(connection, player=player_id, most=most)]


def count_open(connection: Connection, player_id: str) -> int:
    return int(_COUNT_OPEN.first(connection, player=player_id)[0])


def history(
    connection: Connection, player_id: str, before: int | None, most: int
) -> Iterator[Staked]:
    """The player's dealt games, newest first, from below a `Staked.number`."""
    query = _STAKED.add_columns(stakes.c.number, stakes.c.balance_after)
    if before is not None:
        query = query.where(stakes.c.number < before)
    query = query.where(games.c.deck.is_not(None)).order_by(stakes.c.number.desc()).limit(most)
    for *game, number, balance_after in connection.execute(query, {"player": player_id}).all():
        yield Staked(number, balance_after, from_row(game))


def latest_results(connection: Connection, player_id: str, most: int) -> list[tuple[str, bool]]:
    """The rules of the player's latest finished games, and whether they won."""
    is_theirs = (seats.c.game_id == games.c.id) & (seats.c.player_id == player_id)
    query = select(games.c.rules, seats.c.has_won).join_from(stakes, games).join(seats, is_theirs)
    query = query.where(stakes.c.player_id == player_id, games.c.status == "over")
    rows = connection.execute(query.order_by(stakes.c.number.desc()).limit(most))
    return [(rules, bool(has_won)) for rules, has_won in rows]


def balance_after(connection: Connection, player_id: str, game_id: str) -> int | None:
    """None until the game is settled."""
    query = select(stakes.c.balance_after).where(
        stakes.c.player_id == player_id, stakes.c.game_id == game_id
    )
    balance: int | None = connection.scalar(query.order_by(stakes.c.number.desc()).limit(1))
    return balance


def forget(connection: Connection, player_id: str) -> None:
    """Take the player's name and keys off their games, and drop the list of them."""
    staked = select(stakes.c.game_id).where(stakes.c.player_id == player_id)
    is_theirs = seats.c.game_id.in_(staked) & (seats.c.player_id == player_id)
    theirs = select(seats.c.game_id, seats.c.number).where(is_theirs)
    connection.execute(delete(moves).where(tuple_(moves.c.game_id, moves.c.seat).in_(theirs)))
    connection.execute(update(seats).where(is_theirs).values(name=None))
    connection.execute(delete(stakes).where(stakes.c.player_id == player_id))
