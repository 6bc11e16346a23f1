"""Guests who own nothing yet. Such a guest has one token, whose `seen_ms` is their last visit."""

from functools import cache

from sqlalchemy import Connection, bindparam, case, delete, exists, null, or_, select, update

from bura.store.online import online_leases, online_players
from bura.store.privacy import hidden_players
from bura.store.schema import idempotency_records, metadata, players, tokens
from bura.store.statement import Statement
from bura.store.tokens import ALL, Token

# A row in any other table that refers to a player keeps them, so a new table is safe by default.
_DISPOSABLE = (tokens, idempotency_records, hidden_players)

_PLAYER = bindparam("player", type_=players.c.id.type)
_IS_WATCHED = tokens.c.seen_ms.is_not(None)
_LOCK_PLAYER = Statement(select(players.c.id).where(players.c.id == _PLAYER).with_for_update())
_LOCK_IDLE = Statement(
    select(tokens.c.digest)
    .where(tokens.c.player_id == _PLAYER, tokens.c.seen_ms < bindparam("before"))
    .with_for_update()
)
_KEEP = Statement(
    update(tokens).where(tokens.c.player_id == _PLAYER, _IS_WATCHED).values(seen_ms=null())
)
_SET_SEEN = Statement(
    update(tokens)
    .where(tokens.c.player_id == _PLAYER)
    .values(seen_ms=case((_IS_WATCHED, bindparam("now", type_=tokens.c.seen_ms.type))))
)
_REMOVALS = [
    *(Statement(delete(table).where(table.c.player_id == _PLAYER)) for table in _DISPOSABLE),
    Statement(delete(players).where(players.c.id == _PLAYER)),
]


def seen_before(connection: Connection, before_ms: int, most: int) -> list[Token]:
    query = ALL.where(tokens.c.seen_ms < before_ms).order_by(tokens.c.seen_ms, tokens.c.digest)
    return [Token(*row) for row in connection.execute(query.limit(most))]


def online(connection: Connection, now_ms: int, seen_before_ms: int, most: int) -> list[str]:
    """The ids of those who are online now, and whose last noted visit is older than that."""
    theirs = select(tokens.c.seen_ms).where(tokens.c.player_id == online_players.c.player_id)
    seen_ms = theirs.limit(1).scalar_subquery()
    running = select(online_leases.c.server_id).where(online_leases.c.until_ms > now_ms)
    query = select(online_players.c.player_id).where(
        online_players.c.server_id.in_(running), seen_ms < seen_before_ms
    )
    return sorted(set(connection.scalars(query.limit(most))))


def set_seen(connection: Connection, player_id: str, now_ms: int) -> bool:
    """Returns whether the guest is still there."""
    return bool(_SET_SEEN.run(connection, player=player_id, now=now_ms).rowcount)


def keep(connection: Connection, player_id: str) -> None:
    """From now on the player is never cleared, and their visits are not noted."""
    _KEEP.run(connection, player=player_id)


def lock_if_idle(connection: Connection, player_id: str, before_ms: int) -> bool:
    """Whether they are still there and still idle. If so, a visit waits for this transaction."""
    _LOCK_PLAYER.first(connection, player=player_id)
    return _LOCK_IDLE.first(connection, player=player_id, before=before_ms) is not None


def owns_anything(connection: Connection, player_id: str) -> bool:
    return bool(_ownership().first(connection, player=player_id)[0])


def remove(connection: Connection, player_id: str) -> None:
    for removal in _REMOVALS:
        removal.run(connection, player=player_id)


@cache  # not at import, when some tables are not yet defined
def _ownership() -> Statement:
    references = (
        key.parent
        for table in metadata.sorted_tables
        for key in table.foreign_keys
        if key.references(players) and table not in _DISPOSABLE
    )
    return Statement(select(or_(*(exists().where(column == _PLAYER) for column in references))))
