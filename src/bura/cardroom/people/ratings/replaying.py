"""Working one player's rating out again from their own results, a page at a time."""

from functools import cache

from bura.cardroom.people.ratings import entering, estimate
from bura.cardroom.people.ratings.estimate import Estimate
from bura.cardroom.people.ratings.pool import replayed
from bura.cardroom.transaction import Transaction
from bura.store import players
from bura.store.ratings import current, pairs, pending, results
from bura.store.ratings.current import StoredRating
from bura.store.ratings.pending import Replay

RESULTS_AT_ONCE = 200


def step(tx: Transaction) -> bool:
    """Under `voiding.LOCK`. Returns whether there was anything to do."""
    if not (waiting := pending.next_replay(tx.connection)):
        return False
    player_id, game, _ = waiting
    players.lock(tx.connection, player_id)
    first = pending.take_replay(tx.connection, player_id, game)
    earlier = results.latest(tx.connection, player_id, game, 1, only_rated=True, before=first)
    now = estimate.after(earlier[0]) if earlier else Estimate()
    page = results.page(tx.connection, player_id, game, first, RESULTS_AT_ONCE)
    for result in replayed(page, now, cache(lambda who: current.get(tx.connection, who, game))):
        results.revise(tx.connection, result)
        now = estimate.after(result)
    if len(page) == RESULTS_AT_ONCE:
        pending.ask_for_replay(tx.connection, Replay(player_id, game, page[-1].number + 1))
    else:
        _finish(tx, player_id, game, now)
    return True


def _finish(tx: Transaction, player_id: str, game: str, now: Estimate) -> None:
    games = results.count_rated(tx.connection, player_id, game)
    if not games or players.get(tx.connection, player_id).is_erased:
        entering.remove(tx, player_id, game)
        return
    old = current.get(tx.connection, player_id, game)
    opponents = pairs.count_opponents(tx.connection, player_id, game)
    excused_ms = old.excused_ms if old else None
    entering.save(tx, StoredRating(player_id, game, *now, games, opponents, excused_ms))
