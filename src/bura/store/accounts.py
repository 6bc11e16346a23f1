"""Accounts: a player's name, credentials, rating and tallies."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, text, update

from bura.store.schema import accounts, tallies
from bura.store.statement import Statement


class Account(NamedTuple):
    player_id: str
    name: str
    name_key: str  # the same for all names that look alike
    password_hash: str
    recovery_digest: str
    is_bot: bool
    created_ms: int
    rating: int | None = None  # in `standard`, as is the count
    rated_games: int = 0
    device_mark: str | None = None
    plays: str | None = None


class Tally(NamedTuple):
    wins: int
    losses: int
    draws: int


_ALL = select(*accounts.c[Account._fields])
_GET = Statement(_ALL.where(accounts.c.player_id == bindparam("player_id")))
_COUNT = Statement(
    text(
        "INSERT INTO tallies VALUES (:player_id, :reason, :wins, :losses, :draws) "
        "ON CONFLICT (player_id, reason) DO UPDATE SET wins = tallies.wins + excluded.wins, "
        "losses = tallies.losses + excluded.losses, draws = tallies.draws + excluded.draws"
    )
)


def add(connection: Connection, account: Account) -> None:
    connection.execute(insert(accounts), account._asdict())


def get(connection: Connection, player_id: str) -> Account | None:
    row = _GET.first(connection, player_id=player_id)
    return Account(*row) if row else None


def named(connection: Connection, name_key: str) -> Account | None:
    row = connection.execute(_ALL.where(accounts.c.name_key == name_key)).first()
    return Account(*row) if row else None


def change(connection: Connection, player_id: str, **values: object) -> None:
    connection.execute(update(accounts).where(accounts.c.player_id == player_id).values(values))


def remove(connection: Connection, player_id: str) -> None:
    for table in (accounts, tallies):
        connection.execute(delete(table).where(table.c.player_id == player_id))


def count_game(connection: Connection, player_id: str, reason: str, tally: Tally) -> None:
    _COUNT.run(connection, player_id=player_id, reason=reason, **tally._asdict())


def tallies_of(connection: Connection, player_id: str) -> dict[str, Tally]:
    query = select(tallies.c.reason, *tallies.c[Tally._fields])
    rows = connection.execute(query.where(tallies.c.player_id == player_id).order_by("reason"))
    return {reason: Tally(*counts) for reason, *counts in rows}
