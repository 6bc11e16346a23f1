"""How long a player or an offer may wait, and giving back the time that the site was down.

A game's `due_ms` is its one deadline. Every server writes one shared heartbeat, and no
deadline counts while that heartbeat is stale.
"""

from bura.cardroom.games.deals import match_of, read_rules
from bura.cardroom.games.game import Kind, Status
from bura.cardroom.transaction import Transaction
from bura.store import games, heartbeat, offers
from bura.store.games import Game, Seat

_MINUTE_MS = 60_000
_DAY_MS = 24 * 60 * _MINUTE_MS

MOVE_MS = 30_000
RESERVE_MS = 60_000  # for each deal
IDLE_LIMIT_MS = 7 * _DAY_MS  # for a turn with no clock

LINK_LIFE_MS = _DAY_MS
CLOCKED_OFFER_LIFE_MS = 10 * _MINUTE_MS  # its creator's clock may start, so they must be near
REMATCH_LIFE_MS = 2 * _MINUTE_MS

PAGE_TURN_MS = 3_000  # a maker who has been gone for less is probably between two pages
ATTENDANCE_MS = 8_000  # a player counts as there for this long after a word from their page
LONGEST_ABSENCE_MS = 30_000
RESERVATION_MS = 10_000

BEAT_MS = 1_000
GRACE_MS = 10_000  # to notice that the site is back, and reconnect
_LONGEST_BEAT_MS = 3 * BEAT_MS


def has_clock(game: Game) -> bool:
    return game.seats[0].reserve_ms is not None


def reserves(game: Game) -> tuple[int, ...] | None:
    """By seat."""
    if not has_clock(game):
        return None
    if not game.deck:
        return (RESERVE_MS,) * read_rules(game.rules).seats
    return tuple(seat.reserve_ms or 0 for seat in game.seats)


def lease_of(offer: Game, seat: Seat) -> int | None:
    """Until when that seat's player counts as there. None if they need not be."""
    return offer.attended_until_ms if seat.is_creator else seat.attended_until_ms


def refilled(game: Game) -> Game:
    if not has_clock(game):
        return game
    return game._replace(seats=tuple(seat._replace(reserve_ms=RESERVE_MS) for seat in game.seats))


def allowance_ms(tx: Transaction, game: Game) -> int:
    """How long the table waits from now before it acts by itself."""
    if game.status == Status.OPEN:
        if game.rematch_of:
            return REMATCH_LIFE_MS
        return CLOCKED_OFFER_LIFE_MS if has_clock(game) else LINK_LIFE_MS
    turn = match_of(game).turn
    if turn is None:
        # With nobody to keep waiting, a page takes its own time over the count.
        return tx.runtime.bot_delay_ms if game.kind == Kind.COMPUTER else tx.runtime.pause_ms
    seat = game.seats[turn]
    if seat.bot:
        return tx.runtime.bot_delay_ms
    return IDLE_LIMIT_MS if seat.reserve_ms is None else MOVE_MS + seat.reserve_ms


def charge(tx: Transaction, game: Game, seat: int) -> Game:
    """The game, with any time past the move's own taken from that seat's reserve."""
    seats, left_ms = list(game.seats), max(0, (game.due_ms or 0) - tx.now_ms)
    if left_ms >= (seats[seat].reserve_ms or 0) or was_down(tx):
        return game
    seats[seat] = seats[seat]._replace(reserve_ms=left_ms)
    return game._replace(seats=tuple(seats))


def was_down(tx: Transaction) -> bool:
    """Whether there has been downtime that the next beat will give back."""
    return tx.now_ms - heartbeat.get(tx.connection) > _LONGEST_BEAT_MS


def beat(tx: Transaction, *, is_first: bool = False) -> tuple[int, int]:
    """Note that the site is up, and return the times of the last beat and of this one.

    However short a restart was, its first beat gives the time back.
    """
    last_ms = heartbeat.lock(tx.connection)
    if is_first or tx.now_ms - last_ms > _LONGEST_BEAT_MS:
        # A game that still has a day in hand needs no more, and there may be very many of those.
        games.postpone(
            tx.connection,
            due_by_ms=tx.now_ms + _DAY_MS,
            resumed_ms=heartbeat.resume(tx.connection, tx.now_ms),
            stopped_ms=min(last_ms, tx.now_ms),
            now_ms=tx.now_ms,
            grace_ms=GRACE_MS,
        )
        offers.restart_absences(tx.connection, tx.now_ms - PAGE_TURN_MS)
    # Postponing very many games takes long, and must not itself look like downtime.
    now_ms = tx.runtime.now_ms()
    heartbeat.set_to(tx.connection, now_ms)
    return last_ms, now_ms
