"""Reviews that have been made, and players' first attempts at puzzles."""

import zlib
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

from bura.store.schema import metadata

PRACTICE = 0  # the `day` of an attempt that was not at the daily puzzle

_MOST_FORGOTTEN_AT_ONCE = 20

reviews = Table(
    "reviews",
    metadata,
    Column("subject", Text, primary_key=True),  # a game's id, or the digest of a pasted deal
    Column("judge", Text, primary_key=True),  # a new judge makes its own reviews
    Column("summary", Text, nullable=False),  # the small part of it that progress is drawn from
    Column("expires_ms", BigInteger, index=True),  # null for the site's own games
    Column("compressed", LargeBinary, nullable=False, server_default=""),  # the review's JSON
)

attempts = Table(
    "attempts",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("puzzle_id", Text, nullable=False),
    Column("day", Integer, nullable=False),  # the date whose puzzle it was, in days from 1970
    Column("action", Text, nullable=False),
    Column("is_solved", Boolean, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Index("attempts_once", "player_id", "puzzle_id", "day", unique=True),
)


class StoredReview(NamedTuple):
    subject: str
    judge: str
    compressed: bytes
    summary: str

    @classmethod
    def from_json(cls, subject: str, judge: str, review: str, summary: str) -> Self:
        """Too slow for a write's own transaction, if the match was long."""
        return cls(subject, judge, zlib.compress(review.encode(), 9), summary)


class Attempt(NamedTuple):
    puzzle_id: str
    day: int
    action: str
    is_solved: bool
    created_ms: int


def get_review(connection: Connection, subject: str, judge: str) -> str | None:
    is_it = (reviews.c.subject == subject) & (reviews.c.judge == judge)
    compressed = connection.scalar(select(reviews.c.compressed).where(is_it))
    return zlib.decompress(compressed).decode() if compressed else None


def get_summaries(connection: Connection, subjects: Collection[str], judge: str) -> dict[str, str]:
    query = select(reviews.c.subject, reviews.c.summary).where(
        reviews.c.subject.in_(subjects), reviews.c.judge == judge
    )
    return {row.subject: row.summary for row in connection.execute(query)}


def add_review(connection: Connection, review: StoredReview, expires_ms: int | None) -> None:
    _add_unless_there(connection, reviews, {**review._asdict(), "expires_ms": expires_ms})


def remove_expired_reviews(connection: Connection, now_ms: int) -> bool:
    """Returns whether more may remain."""
    is_expired = reviews.c.expires_ms < now_ms
    some = select(reviews.c.subject).where(is_expired).limit(_MOST_FORGOTTEN_AT_ONCE)
    removal = delete(reviews).where(is_expired, reviews.c.subject.in_(some))
    return connection.execute(removal).rowcount >= _MOST_FORGOTTEN_AT_ONCE


def add_attempt(connection: Connection, player_id: str, attempt: Attempt) -> None:
    """Only the first attempt at a puzzle is kept."""
    _add_unless_there(connection, attempts, {"player_id": player_id, **attempt._asdict()})


def get_attempts(connection: Connection, player_id: str) -> list[Attempt]:
    """Oldest first. A player has at most one for each puzzle and one for each day."""
    query = select(*attempts.c[Attempt._fields]).where(attempts.c.player_id == player_id)
    return [Attempt(*row) for row in connection.execute(query.order_by(attempts.c.number))]


def remove_attempts(connection: Connection, player_id: str) -> None:
    connection.execute(delete(attempts).where(attempts.c.player_id == player_id))


def _add_unless_there(connection: Connection, table: Table, row: Mapping[str, object]) -> None:
    # Two servers may add the same row at once, so looking first would not do.
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    connection.execute(insert(table).on_conflict_do_nothing(), row)
