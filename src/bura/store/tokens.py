"""The tokens that stand for players. Only their digests are here."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from bura.store.rows import is_among, listing
from bura.store.schema import tokens
from bura.store.statement import Statement


class Token(NamedTuple):
    digest: str
    player_id: str
    id: str
    label: str | None  # None for a signed-in browser
    created_ms: int
    seen_ms: int | None = None  # the last visit, for a guest who may yet be cleared


ALL = select(*tokens.c[Token._fields])
_GET = Statement(ALL.where(tokens.c.digest == bindparam("digest")))
_ADD = Statement(insert(tokens))
_COUNT = Statement(
    select(func.count()).select_from(tokens).where(is_among(tokens.c.digest, "digests"))
)
_LIVING = Statement(select(tokens.c.digest).where(is_among(tokens.c.digest, "digests")))


def add(connection: Connection, token: Token) -> None:
    _ADD.run(connection, **token._asdict())


def get(connection: Connection, digest: str) -> Token | None:
    row = _GET.first(connection, digest=digest)
    return Token(*row) if row else None


def of_player(connection: Connection, player_id: str) -> list[Token]:
    """Oldest first."""
    query = ALL.where(tokens.c.player_id == player_id).order_by(tokens.c.created_ms)
    return [Token(*row) for row in connection.execute(query)]


def ended(connection: Connection, digests: set[str]) -> set[str]:
    """Those that are no longer here. Nearly always that is none, which a count shows sooner."""
    asked = listing(digests)
    if _COUNT.first(connection, digests=asked)[0] == len(digests):
        return set()
    return digests.difference(row[0] for row in _LIVING.run(connection, digests=asked))


def remove(connection: Connection, digests: Collection[str]) -> None:
    connection.execute(delete(tokens).where(tokens.c.digest.in_(digests)))
