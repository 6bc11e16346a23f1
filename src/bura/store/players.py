"""Players: their balances, and the secret of their next game."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from bura.store.schema import players
from bura.store.statement import Statement


class Player(NamedTuple):
    id: str
    balance: int
    held: int
    grants: int
    next_secret: str
    created_ms: int
    is_erased: bool = False


_ONE = select(*players.c[Player._fields]).where(players.c.id == bindparam("id"))
_GET = Statement(_ONE)
_LOCK = Statement(_ONE.with_for_update(key_share=True))
_ADD = Statement(insert(players))
_SET_SECRET = Statement(
    update(players).where(players.c.id == bindparam("player")).values(next_secret=bindparam("to"))
)


def add(connection: Connection, player_id: str, next_secret: str, now_ms: int) -> None:
    _ADD.run(connection, **Player(player_id, 0, 0, 0, next_secret, now_ms)._asdict())


def get(connection: Connection, player_id: str) -> Player:
    return Player(*_GET.first(connection, id=player_id))


def lock(connection: Connection, player_id: str) -> Player:
    """The player, whom nobody else can change until the transaction ends."""
    return Player(*_LOCK.first(connection, id=player_id))


def set_next_secret(connection: Connection, player_id: str, secret: str) -> None:
    _SET_SECRET.run(connection, player=player_id, to=secret)


def mark_erased(connection: Connection, player_id: str) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(is_erased=True))
