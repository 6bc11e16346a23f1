"""Moves' idempotency keys, with the little else that their answers held, and saving many moves."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, text

from bura.store.games import Game
from bura.store.rows import listing
from bura.store.schema import moves
from bura.store.statement import Statement, driver_of


class Move(NamedTuple):
    game_id: str
    seat: int
    key: str
    path: str  # how it came: each path has keys of its own
    version: int  # the one that it made
    action: str
    made_ms: int
    due_ms: int | None
    reserves_ms: str  # by seat, with spaces; empty without a clock
    is_assisted: bool


_HAS_KEY = [moves.c[name] == bindparam(name) for name in ("game_id", "seat", "key")]
_WITH_KEY = Statement(select(*moves.c[Move._fields]).where(*_HAS_KEY))
_ADD = Statement(insert(moves))

_NAMES = ", ".join(Move._fields)
_ADD_IF_NEW = (
    f"INSERT INTO moves ({_NAMES}) VALUES ({', '.join('?' * len(Move._fields))}) "
    "ON CONFLICT DO NOTHING"
)
_ADVANCE = "UPDATE games SET version = ?, actions = ?, changed_ms = ?, due_ms = ? WHERE id = ?"
_SAVE_ALL = Statement(
    text(f"""
    WITH keyed AS (SELECT * FROM json_populate_recordset(NULL::moves, CAST(:moves AS json))),
    added AS (
        INSERT INTO moves ({_NAMES}) SELECT {_NAMES} FROM keyed
        ON CONFLICT DO NOTHING RETURNING game_id
    )
    UPDATE games
    SET version = new.version, actions = new.actions, changed_ms = new.changed_ms,
        due_ms = new.due_ms
    FROM json_populate_recordset(NULL::games, CAST(:games AS json)) AS new
    WHERE games.id = new.id
        AND games.id = ANY(ARRAY(SELECT json_array_elements_text(CAST(:ids AS json))))
        AND games.id NOT IN (SELECT game_id FROM keyed EXCEPT SELECT game_id FROM added)
    RETURNING games.id
    """)
)


def with_key(connection: Connection, game_id: str, seat: int, key: str) -> list[Move]:
    return [Move(*row) for row in _WITH_KEY.run(connection, game_id=game_id, seat=seat, key=key)]


def add(connection: Connection, move: Move) -> None:
    _ADD.run(connection, **move._asdict())


def save_all(connection: Connection, played: Sequence[tuple[Game, Move | None]]) -> set[str]:
    """Save locked games that have changed only by an action and its deadline, with their keys.

    Gives the ids of those saved. One whose key has been used before is left as it was.
    """
    if connection.dialect.name == "postgresql":
        return _save_in_one_statement(connection, played)
    cursor, saved = driver_of(connection).cursor(), set()
    for game, move in played:
        if move is None or cursor.execute(_ADD_IF_NEW, move).rowcount:
            cursor.execute(
                _ADVANCE, (game.version, game.actions, game.changed_ms, game.due_ms, game.id)
            )
            saved.add(game.id)
    return saved


def remove(connection: Connection, move: Move) -> None:
    connection.execute(delete(moves).where(*_HAS_KEY, moves.c.path == move.path), move._asdict())


def _save_in_one_statement(
    connection: Connection, played: Sequence[tuple[Game, Move | None]]
) -> set[str]:
    names = ("id", "version", "actions", "changed_ms", "due_ms")
    rows = _SAVE_ALL.run(
        connection,
        ids=listing(game.id for game, _ in played),
        games=listing({name: getattr(game, name) for name in names} for game, _ in played),
        moves=listing(move._asdict() for _, move in played if move),
    )
    return {game_id for (game_id,) in rows.fetchall()}
