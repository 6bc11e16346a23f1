"""How long a player or an offer may wait, and giving back the time that the site was down.

A game's `due_ms` is its one deadline. Every server keeps one shared pulse in the database, and no
deadline counts while that pulse is stale.
"""

from bura.cardroom.games.game import Status, deal_of, is_computers_turn
from bura.cardroom.transaction import Transaction
from bura.store import games, offers, pulse
from bura.store.games import Game

_MINUTE_MS = 60_000
_DAY_MS = 24 * 60 * _MINUTE_MS

MOVE_MS = 30_000
RESERVE_MS = 60_000
IDLE_LIMIT_MS = 7 * _DAY_MS  # for a turn with no clock

LINK_LIFE_MS = _DAY_MS
CLOCKED_OFFER_LIFE_MS = 10 * _MINUTE_MS  # its creator's clock may start, so they must be near
REMATCH_LIFE_MS = 2 * _MINUTE_MS

PAGE_TURN_MS = 3_000  # a maker who has been gone for less is probably between two pages
ATTENDANCE_MS = 8_000  # a maker counts as there for this long after a word from their page
LONGEST_ABSENCE_MS = 30_000
RESERVATION_MS = 10_000

BEAT_MS = 1_000
GRACE_MS = 10_000  # to notice that the site is back, and reconnect
_LONGEST_BEAT_MS = 3 * BEAT_MS


def reserves(game: Game) -> tuple[int, int] | None:
    if game.reserve_0_ms is None or game.reserve_1_ms is None:
        return None
    return game.reserve_0_ms, game.reserve_1_ms


def allowance_ms(tx: Transaction, game: Game) -> int:
    """How long the table waits from now before it acts by itself."""
    clock = reserves(game)
    if game.status == Status.OPEN:
        if game.rematch_of:
            return REMATCH_LIFE_MS
        return CLOCKED_OFFER_LIFE_MS if clock else LINK_LIFE_MS
    if is_computers_turn(game):
        return tx.runtime.bot_delay_ms
    return MOVE_MS + clock[deal_of(game).turn or 0] if clock else IDLE_LIMIT_MS


def charge(tx: Transaction, game: Game, seat: int) -> Game:
    """The game, with any time past the move's own taken from that seat's reserve."""
    clock, left_ms = reserves(game), max(0, (game.due_ms or 0) - tx.now_ms)
    if clock is None or left_ms >= clock[seat] or was_down(tx):
        return game
    return game._replace(reserve_1_ms=left_ms) if seat else game._replace(reserve_0_ms=left_ms)


def was_down(tx: Transaction) -> bool:
    """Whether there has been downtime that the next beat will give back."""
    return tx.now_ms - pulse.get(tx.connection) > _LONGEST_BEAT_MS


def beat(tx: Transaction, *, is_first: bool = False) -> None:
    """Note that the site is up. However short a restart was, its first beat gives the time back."""
    last_ms = pulse.lock(tx.connection)
    if is_first or tx.now_ms - last_ms > _LONGEST_BEAT_MS:
        # A game that still has a day in hand needs no more, and there may be very many of those.
        games.postpone(
            tx.connection,
            due_by_ms=tx.now_ms + _DAY_MS,
            stopped_ms=min(last_ms, tx.now_ms),
            now_ms=tx.now_ms,
            grace_ms=GRACE_MS,
        )
        offers.restart_absences(tx.connection, tx.now_ms - PAGE_TURN_MS)
    # Postponing very many games takes long, and must not itself look like downtime.
    pulse.set_to(tx.connection, tx.runtime.now_ms())
