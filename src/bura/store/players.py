"""Players, and the tokens that stand for them."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from bura.store.schema import players, tokens


class Player(NamedTuple):
    id: str
    balance: int
    held: int
    grants: int
    next_secret: str
    created_ms: int


_GET = select(*players.c[Player._fields]).where(players.c.id == bindparam("id"))
_LOCK = _GET.with_for_update(key_share=True)
_TOKEN_OWNER = select(tokens.c.player_id).where(tokens.c.digest == bindparam("digest"))


def add(connection: Connection, player_id: str, next_secret: str, now_ms: int) -> None:
    connection.execute(insert(players), Player(player_id, 0, 0, 0, next_secret, now_ms)._asdict())


def get(connection: Connection, player_id: str) -> Player:
    return Player(*connection.execute(_GET, {"id": player_id}).one())


def lock(connection: Connection, player_id: str) -> Player:
    """The player, whom nobody else can change until the transaction ends."""
    return Player(*connection.execute(_LOCK, {"id": player_id}).one())


def set_next_secret(connection: Connection, player_id: str, secret: str) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(next_secret=secret))


def add_token(connection: Connection, digest: str, player_id: str, now_ms: int) -> None:
    row = {"digest": digest, "player_id": player_id, "created_ms": now_ms}
    connection.execute(insert(tokens), row)


def token_owner(connection: Connection, digest: str) -> str | None:
    return connection.execute(_TOKEN_OWNER, {"digest": digest}).scalar()
