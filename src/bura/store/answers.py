"""First answers, kept so that a repeated request has no second effect."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, tuple_, update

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


def holders_of(connection: Connection, texts: Collection[str]) -> set[str]:
    """The players with an answer that holds one of the texts. It reads every answer."""
    holds = or_(*(answers.c.answer.contains(text, autoescape=True) for text in texts))
    return set(connection.scalars(select(answers.c.player_id).distinct().where(holds)))


def replace(connection: Connection, player_id: str, replacements: Mapping[str, str]) -> None:
    for old, new in replacements.items():
        holding = update(answers).where(
            answers.c.player_id == player_id, answers.c.answer.contains(old, autoescape=True)
        )
        connection.execute(holding.values(answer=func.replace(answers.c.answer, old, new)))


def remove_older(connection: Connection, than_ms: int, most: int) -> int:
    """Returns how many went. `most` keeps the transaction short."""
    key = answers.c[Key._fields]
    old = select(*key).where(answers.c.created_ms < than_ms).limit(most)
    return connection.execute(delete(answers).where(tuple_(*key).in_(old))).rowcount
