"""Enough of many players' inboxes to tell which have changed."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from bura.store.rows import is_among, listing
from bura.store.schema import IS_INVITED, accounts, games, players, seats, stakes
from bura.store.statement import Statement


class InboxStamp(NamedTuple):
    balance: int
    held: int
    name: str | None
    games: dict[str, tuple[int, int | None]]  # each one's version and deadline, by id


_PURSES = Statement(
    select(players.c.id, players.c.balance, players.c.held, accounts.c.name)
    .outerjoin(accounts)
    .where(is_among(players.c.id, "ids"))
)
_GAME = (games.c.id, games.c.version, games.c.due_ms)
_STAKED = (
    select(stakes.c.player_id, *_GAME)
    .join_from(stakes, games)
    .where(is_among(stakes.c.player_id, "ids"), stakes.c.balance_after.is_(None))
)
_INVITED = (
    select(seats.c.player_id, *_GAME)
    .join_from(seats, games)
    .where(text(IS_INVITED), is_among(seats.c.player_id, "ids"))
)
_GAMES = Statement(_STAKED.union_all(_INVITED))


def stamps(connection: Connection, player_ids: Collection[str]) -> dict[str, InboxStamp]:
    ids = listing(player_ids)
    found = {
        player_id: InboxStamp(balance, held, name, {})
        for player_id, balance, held, name in _PURSES.run(connection, ids=ids).fetchall()
    }
    for player_id, game_id, version, due_ms in _GAMES.run(connection, ids=ids).fetchall():
        found[player_id].games[game_id] = (version, due_ms)
    return found
