"""Smaller reviews, idempotency records and move keys, and what clearing idle guests needs."""

import base64
import hashlib
import logging
import zlib

from alembic import op
from sqlalchemy import BigInteger, Column, LargeBinary, text

from bura.store.migrations import ROWS_AT_ONCE
from bura.store.statement import driver_of

revision = "0010"
down_revision = "0009"

_REVIEWS_AT_ONCE = 100  # a long match's is hundreds of kilobytes

_log = logging.getLogger("bura.migrations")


def upgrade() -> None:
    op.add_column("answers", Column("template", LargeBinary))
    _compress_reviews()
    _hash_move_keys()
    # It stays null for every guest from before, which is what spares them.
    op.add_column("tokens", Column("seen_ms", BigInteger))
    _create_partial_index("tokens_seen", "tokens", ["seen_ms"], "seen_ms IS NOT NULL")
    op.add_column(
        "pulse", Column("steady_since_ms", BigInteger, nullable=False, server_default="0")
    )
    # Deleting a player checks every foreign key, and would scan each table that has no index.
    for table, column in (
        ("seats", "player_id"),
        ("pairs", "opponent_id"),
        ("boards", "first_id"),
        ("boards", "second_id"),
        ("acts", "operator_id"),
        ("follow_ups", "player_id"),
        ("resets", "operator_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    op.drop_index("seats_invited")
    _create_partial_index("seats_invited", "seats", ["player_id", "seed"], "seed IS NULL")
    _create_partial_index(
        "stakes_held", "stakes", ["player_id", "balance_after"], "balance_after IS NULL"
    )


def _create_partial_index(name: str, table: str, columns: list[str], condition: str) -> None:
    where = text(condition)
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def _compress_reviews() -> None:
    op.add_column("reviews", Column("compressed", LargeBinary, nullable=False, server_default=""))
    connection = op.get_bind()
    page = text(
        "SELECT subject, judge, review FROM reviews WHERE (subject, judge) > (:subject, :judge) "
        f"ORDER BY subject, judge LIMIT {_REVIEWS_AT_ONCE}"
    )
    save = text(
        "UPDATE reviews SET compressed = :data, review = '' "
        "WHERE subject = :subject AND judge = :judge"
    )
    last, done = {"subject": "", "judge": ""}, 0
    while rows := connection.execute(page, last).all():
        for subject, judge, review in rows:
            last, done = {"subject": subject, "judge": judge}, done + 1
            connection.execute(save, {**last, "data": zlib.compress(review.encode())})
            if done % ROWS_AT_ONCE == 0:
                _log.warning("upgrading the database: %s reviews", f"{done:,}")
    op.drop_column("reviews", "review")


def _hash_move_keys() -> None:
    """As `bura.cardroom.retries.short_digest` was when this was released."""
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        digest = "encode(substring(sha256(convert_to(key, 'UTF8')) FOR 9), 'base64')"
    else:
        digest = "short_digest(key)"
        driver_of(connection).create_function("short_digest", 1, _short_digest)
    op.execute(f"UPDATE moves SET key = {digest}")


def _short_digest(key: str) -> str:
    return base64.b64encode(hashlib.sha256(key.encode()).digest()[:9]).decode()
