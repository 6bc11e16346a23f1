"""What a replay says of the seats: the reader's, the computer's, and the one that gave up."""

from typing import NamedTuple

from bura.cardroom.games import history
from bura.cardroom.games.game import forfeiter_of
from bura.cardroom.transaction import Transaction
from bura.records import Record
from bura.records.pasted import table_ending
from bura.store import games


class Seating(NamedTuple):
    reader: int | None
    computers: tuple[int, ...]
    forfeited_by: int | None


def finished_game(tx: Transaction, player_id: str | None, game_id: str) -> tuple[Record, Seating]:
    record, game = history.finished_record(tx, game_id), games.get(tx.connection, game_id)
    assert game is not None
    computers = tuple(seat.number for seat in game.seats if seat.bot)
    return record, Seating(history.seat_at(tx, player_id, game_id), computers, forfeiter_of(game))


def seating_of(record: Record) -> Seating:
    """As far as a record alone can tell. It states the winners, and not who gave up."""
    computers, match = _computers_in(record), record.match()
    stopped = table_ending(record, match)
    leavers = [
        seat
        for seat in range(record.rules.seats)
        if stopped and seat not in computers and match.winners_without(seat) == stopped[1]
    ]
    return Seating(None, computers, leavers[0] if len(leavers) == 1 else None)


def _computers_in(record: Record) -> tuple[int, ...]:
    if not record.fields.get("Bot"):
        return ()
    if record.rules.seats == 2:
        return (1,)
    seats = range(record.rules.seats)
    return tuple(seat for seat in seats if record.fields.get(f"Player-{seat}") == "Computer")
