"""Moves' idempotency keys, with the little else that their answers held, and saving many moves."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, text

from bura.store import games
from bura.store.games import Game, StoredDeal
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


class Step(NamedTuple):
    """A game that has changed only by an action or a new deal, and by its deadline."""

    game: Game
    move: Move | None = None
    finished_deal: StoredDeal | None = None


_HAS_KEY = [moves.c[name] == bindparam(name) for name in ("game_id", "seat", "key")]
_WITH_KEY = Statement(select(*moves.c[Move._fields]).where(*_HAS_KEY))
_ADD = Statement(insert(moves))

_NAMES = ", ".join(Move._fields)
_ADD_IF_NEW = (
    f"INSERT INTO moves ({_NAMES}) VALUES ({', '.join('?' * len(Move._fields))}) "
    "ON CONFLICT DO NOTHING"
)
_IN_PLAY = (*games.IN_PLAY, "id")
_in_play = attrgetter(*_IN_PLAY)
_ADVANCE = f"UPDATE games SET {', '.join(f'{name} = ?' for name in games.IN_PLAY)} WHERE id = ?"
_SAVE_ALL = Statement(
    text(f"""
    WITH keyed AS (SELECT * FROM json_populate_recordset(NULL::moves, CAST(:moves AS json))),
    added AS (
        INSERT INTO moves ({_NAMES}) SELECT {_NAMES} FROM keyed
        ON CONFLICT DO NOTHING RETURNING game_id
    ),
    finished AS (
        INSERT INTO deals SELECT * FROM json_populate_recordset(NULL::deals, CAST(:deals AS json))
    )
    UPDATE games SET {", ".join(f"{name} = new.{name}" for name in games.IN_PLAY)}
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


def save_all(connection: Connection, steps: Sequence[Step]) -> set[str]:
    """The games must be locked. Gives the ids of those saved: all but those with a used key."""
    if connection.dialect.name == "postgresql":
        return _save_in_one_statement(connection, steps)
    cursor, saved = driver_of(connection).cursor(), set()
    for game, move, finished_deal in steps:
        if move is None or cursor.execute(_ADD_IF_NEW, move).rowcount:
            cursor.execute(_ADVANCE, _in_play(game))
            if finished_deal:
                games.add_earlier_deal(connection, game.id, finished_deal)
            saved.add(game.id)
    return saved


def remove(connection: Connection, move: Move) -> None:
    connection.execute(delete(moves).where(*_HAS_KEY, moves.c.path == move.path), move._asdict())


def _save_in_one_statement(connection: Connection, steps: Sequence[Step]) -> set[str]:
    rows = _SAVE_ALL.run(
        connection,
        ids=listing(step.game.id for step in steps),
        games=listing(dict(zip(_IN_PLAY, _in_play(step.game), strict=True)) for step in steps),
        moves=listing(step.move._asdict() for step in steps if step.move),
        deals=listing({"game_id": game.id, **deal._asdict()} for game, _, deal in steps if deal),
    )
    return {game_id for (game_id,) in rows.fetchall()}
