"""Moves that came with an idempotency key, and the little else that their answers held."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from bura.store.schema import moves
from bura.store.statement import Statement


class Move(NamedTuple):
    game_id: str
    seat: int
    key: str
    path: str  # how it came: each path has keys of its own
    version: int  # the one that it made
    action: str
    made_ms: int
    due_ms: int | None
    reserves_ms: str  # by seat, with spaces; empty without a clock
    is_assisted: bool


_HAS_KEY = [moves.c[name] == bindparam(name) for name in ("game_id", "seat", "key")]
_WITH_KEY = Statement(select(*moves.c[Move._fields]).where(*_HAS_KEY))
_ADD = Statement(insert(moves))


def with_key(connection: Connection, game_id: str, seat: int, key: str) -> list[Move]:
    return [Move(*row) for row in _WITH_KEY.run(connection, game_id=game_id, seat=seat, key=key)]


def add(connection: Connection, move: Move) -> None:
    _ADD.run(connection, **move._asdict())


def remove(connection: Connection, move: Move) -> None:
    connection.execute(delete(moves).where(*_HAS_KEY, moves.c.path == move.path), move._asdict())
