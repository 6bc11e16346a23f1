"""Enough of many players' inboxes to tell which have changed."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from bura.store.schema import IS_OPEN, accounts, games, players, seats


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
    seated = select(seats.c.player_id, *game).join_from(seats, games)
    seated = seated.where(seats.c.player_id.in_(player_ids), seats.c.balance_after.is_(None))
    invited = select(games.c.opponent_id, *game)
    invited = invited.where(text(IS_OPEN), games.c.opponent_id.in_(player_ids))
    for player_id, game_id, version, due_ms in connection.execute(seated.union_all(invited)).all():
        found[player_id].games[game_id] = (version, due_ms)
    return found
