"""First answers, kept so that a repeated request has no second effect."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_

from bura.store.schema import answers
from bura.store.statement import Statement


class Key(NamedTuple):
    player_id: str
    route: str
    key: str


class Kept(NamedTuple):
    fingerprint: str
    answer: str
    created_ms: int


_IS_KEY = [answers.c[name] == bindparam(name) for name in Key._fields]
_GET = Statement(select(*answers.c[Kept._fields]).where(*_IS_KEY))
_ADD = Statement(insert(answers))


def get(connection: Connection, key: Key) -> Kept | None:
    row = _GET.first(connection, **key._asdict())
    return Kept(*row) if row else None


def add(connection: Connection, key: Key, kept: Kept) -> None:
    _ADD.run(connection, **key._asdict(), **kept._asdict())


def remove(connection: Connection, key: Key) -> None:
    connection.execute(delete(answers).where(*_IS_KEY), key._asdict())


def remove_all_of(connection: Connection, player_id: str) -> None:
    connection.execute(delete(answers).where(answers.c.player_id == player_id))


def remove_older(connection: Connection, than_ms: int, most: int) -> int:
    """Returns how many went. `most` keeps the transaction short."""
    key = answers.c[Key._fields]
    old = select(*key).where(answers.c.created_ms < than_ms).limit(most)
    return connection.execute(delete(answers).where(tuple_(*key).in_(old))).rowcount
