"""Voiding a cheat's games, and working each opponent's rating out again without them.

A result holds all that its player's rating needs, so only those at the cheat's tables are touched.
"""

from itertools import permutations

from bura.cardroom.people.ratings import entering, replaying
from bura.cardroom.people.ratings.pool import Note, tallied
from bura.cardroom.transaction import Transaction
from bura.rules.presets import PRESETS
from bura.store import locks, players
from bura.store.ratings import current, pairs, pending, results
from bura.store.ratings.pending import Replay, Void
from bura.store.ratings.results import Result

LOCK = "ratings"  # taken before any player, by all work that is not a game's own settlement

GAMES_AT_ONCE = 25
_STEPS_AT_ONCE = 8


def void(tx: Transaction, player_id: str) -> int:
    """The player's rated games so far stop counting, for everybody. Returns how many they are.

    The player's own ratings go at once. What a few steps leave undone, a server carries on.
    """
    locks.take(tx.connection, LOCK)
    players.lock(tx.connection, player_id)
    count = sum(rating.games for rating in current.of(tx.connection, player_id))
    # The backlog may hold more of their games, so the void then waits for it.
    must_wait = pending.has_backlog(tx.connection)
    for game in PRESETS:
        if must_wait or results.latest(tx.connection, player_id, game, 1):
            pending.put_void(tx.connection, Void(player_id, game, 0, tx.now_ms))
            entering.remove(tx, player_id, game)
    for _ in range(0 if must_wait else _STEPS_AT_ONCE):
        if not step(tx):
            break
    return count


def step(tx: Transaction) -> bool:
    """Do a short piece of the work, under `LOCK`. Returns whether there was any."""
    if not (waiting := pending.next_void(tx.connection)):
        return replaying.step(tx)
    _void_some(tx, waiting)
    return True


def _void_some(tx: Transaction, waiting: Void) -> None:
    cheat, game, first, until_ms = waiting
    page = results.page(tx.connection, cheat, game, first, GAMES_AT_ONCE)
    game_ids = [result.game_id for result in page if result.ended_ms <= until_ms]
    tables = [results.of_game(tx.connection, game_id) for game_id in game_ids]
    for player_id in sorted({result.player_id for table in tables for result in table}):
        players.lock(tx.connection, player_id)
    for table in tables:
        if table[0].note not in (Note.VOIDED, Note.BY_CHOICE):
            _void_game(tx, table)
    if len(page) == GAMES_AT_ONCE:
        pending.put_void(tx.connection, waiting._replace(first=page[-1].number + 1))
        return
    pending.remove_void(tx.connection, waiting)
    if players.lock(tx.connection, cheat).is_erased:  # erasure left these for the void
        results.forget(tx.connection, cheat, game)


def _void_game(tx: Transaction, table: list[Result]) -> None:
    for own, theirs in permutations(table, 2):
        pair = pairs.get(tx.connection, own.player_id, theirs.player_id, own.game)
        if pair and own.side != theirs.side:
            pairs.put(tx.connection, tallied(pair, own, theirs, -1))
    for result in table:
        results.revise(tx.connection, result._replace(is_rated=False, note=Note.VOIDED))
        if result.is_rated:
            replay = Replay(result.player_id, result.game, result.number)
            pending.ask_for_replay(tx.connection, replay)
