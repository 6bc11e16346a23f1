"""Idempotency records: a request's first answer, so that repeating it has no second effect."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, tuple_, update

from bura.store.answer_compression import compress, decompress
from bura.store.schema import idempotency_records as records
from bura.store.statement import Statement

# Every way that an answer names a player. These stay plain text, for SQL to find and rewrite.
_MENTIONS = ('"name":%s,"is_bot"', '"invited":%s', '"organiser":%s', '{"name":%s}')
_MENTION = re.compile("({})".format("|".join(re.escape(each) % '"[^"]*"' for each in _MENTIONS)))
_SHORTEST_COMPRESSED = 100


class Key(NamedTuple):
    player_id: str
    route: str
    key: str


class Record(NamedTuple):
    fingerprint: str
    answer: str
    created_ms: int


_IS_KEY = [records.c[name] == bindparam(name) for name in Key._fields]
_GET = Statement(select(*records.c[Record._fields], records.c.template).where(*_IS_KEY))
_ADD = Statement(insert(records))


def get(connection: Connection, key: Key) -> Record | None:
    if row := _GET.first(connection, **key._asdict()):
        fingerprint, text, created_ms, template = row
        return Record(fingerprint, _joined(text, template), created_ms)
    return None


def add(connection: Connection, key: Key, record: Record) -> None:
    text, template = _split(record.answer)
    stored = record._replace(answer=text)._asdict()
    _ADD.run(connection, **key._asdict(), **stored, template=template)


def remove(connection: Connection, key: Key) -> None:
    connection.execute(delete(records).where(*_IS_KEY), key._asdict())


def remove_all_of(connection: Connection, player_id: str) -> None:
    connection.execute(delete(records).where(records.c.player_id == player_id))


def remove_older(connection: Connection, than_ms: int, most: int) -> int:
    """Returns how many went. `most` keeps the transaction short."""
    key = records.c[Key._fields]
    old = select(*key).where(records.c.created_ms < than_ms).limit(most)
    return connection.execute(delete(records).where(tuple_(*key).in_(old))).rowcount


def renaming(old: str, new: str | None) -> dict[str, str]:
    """Each way to mention a player, and the same with another name, or a guest's."""
    written = "null" if new is None else f'"{new}"'  # no name needs escaping
    return {each % f'"{old}"': each % written for each in _MENTIONS}


def holders_of(connection: Connection, mentions: Collection[str]) -> set[str]:
    """The players with a record that holds one of the mentions. It reads every record."""
    holds = or_(*(records.c.answer.contains(each, autoescape=True) for each in mentions))
    return set(connection.scalars(select(records.c.player_id).distinct().where(holds)))


def replace(connection: Connection, player_id: str, mentions: Mapping[str, str]) -> None:
    for old, new in mentions.items():
        holding = update(records).where(
            records.c.player_id == player_id, records.c.answer.contains(old, autoescape=True)
        )
        connection.execute(holding.values(answer=func.replace(records.c.answer, old, new)))


def _split(answer: str) -> tuple[str, bytes | None]:
    """The distinct mentions, a line each, and the rest with their line numbers in their places."""
    if len(answer) < _SHORTEST_COMPRESSED or "\n" in answer:
        return answer, None
    parts = _MENTION.split(answer)
    numbers: dict[str, int] = {}
    parts[1::2] = [str(numbers.setdefault(each, len(numbers))) for each in parts[1::2]]
    return "\n".join(numbers), compress("\n".join(parts))


def _joined(text: str, template: bytes | None) -> str:
    if template is None:
        return text
    mentions, parts = text.split("\n"), decompress(template).split("\n")
    parts[1::2] = [mentions[int(number)] for number in parts[1::2]]
    return "".join(parts)
