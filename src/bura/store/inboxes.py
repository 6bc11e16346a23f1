"""Enough of many players' inboxes to tell which have changed."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from bura.store.schema import IS_INVITED, accounts, games, players, seats, stakes


class InboxStamp(NamedTuple):
    balance: int
    held: int
    name: str | None
    games: dict[str, tuple[int, int | None]]  # each one's version and deadline, by id


def stamps(connection: Connection, player_ids: Collection[str]) -> dict[str, InboxStamp]:
    purses = select(players.c.id, players.c.balance, players.c.held, accounts.c.name)
    purses = purses.outerjoin(accounts).where(players.c.id.in_(player_ids))
    found = {
        player_id: InboxStamp(balance, held, name, {})
        for player_id, balance, held, name in connection.execute(purses).all()
    }
    game = (games.c.id, games.c.version, games.c.due_ms)
    staked = select(stakes.c.player_id, *game).join_from(stakes, games)
    staked = staked.where(stakes.c.player_id.in_(player_ids), stakes.c.balance_after.is_(None))
    invited = select(seats.c.player_id, *game).join_from(seats, games)
    invited = invited.where(text(IS_INVITED), seats.c.player_id.in_(player_ids))
    for player_id, game_id, version, due_ms in connection.execute(staked.union_all(invited)).all():
        found[player_id].games[game_id] = (version, due_ms)
    return found
