"""Entering a finished game in the stored ratings. Its players must be locked."""

from itertools import permutations

from bura.cardroom.games.deals import match_of, present_deal, read_rules
from bura.cardroom.games.game import forfeiter_of, player_ids, winners_of
from bura.cardroom.people.ratings.pool import Played, Pool
from bura.cardroom.transaction import Transaction
from bura.rules.options import DEFAULT_GAME
from bura.store.games import Game
from bura.store.ratings import current, pairs, pending, results
from bura.store.ratings.current import StoredRating
from bura.store.ratings.pending import Replay

_LEAST_TRICKS = 2


def is_between_accounts(game: Game) -> bool:
    """A seat has a name if its player had an account on sitting down, and has not erased it."""
    return all(seat.name for seat in game.seats)


def enter_or_queue(tx: Transaction, game: Game) -> None:
    """A game that has just ended waits behind any older ones, since their order matters."""
    if not is_between_accounts(game):
        return
    if pending.has_backlog(tx.connection):
        pending.queue(tx.connection, game.id, tx.now_ms)
    else:
        enter(tx, played_in(game, tx.now_ms))


def played_in(game: Game, ended_ms: int) -> Played:
    return Played(
        game.id,
        read_rules(game.rules),
        tuple(player_ids(game)),
        winners_of(game),
        ended_ms,
        forfeiter_of(game),
        _is_hardly_played(game),
        bool(game.is_rated),
    )


def enter(tx: Transaction, played: Played) -> bool:
    """Returns whether it has left ratings to be replayed."""
    pool = Pool(played.rules.name)
    for player_id in played.players:
        if rating := current.get(tx.connection, player_id, pool.game):
            pool.ratings[player_id] = rating
    for player_id, other in permutations(played.players, 2):
        if pair := pairs.get(tx.connection, player_id, other, pool.game):
            pool.pairs[player_id, other] = pair
    for result in pool.enter(played):
        results.add(tx.connection, result)
    for rating in pool.ratings.values():
        save(tx, rating)
    for pair in pool.pairs.values():
        pairs.put(tx.connection, pair)
    _ask_for_replays(tx, pool)
    return bool(pool.newly_proven)


def save(tx: Transaction, rating: StoredRating) -> None:
    current.put(tx.connection, rating)
    if rating.game == DEFAULT_GAME:
        current.show_on_account(tx.connection, rating.player_id, round(rating.mean), rating.games)


def remove(tx: Transaction, player_id: str, game: str) -> None:
    current.remove(tx.connection, player_id, game)
    if game == DEFAULT_GAME:
        current.show_on_account(tx.connection, player_id, None, 0)


def _ask_for_replays(tx: Transaction, pool: Pool) -> None:
    """They are left for later, since a first opponent is not at this table, and is not locked."""
    replays = [Replay(player_id, pool.game, 0) for player_id in pool.newly_proven]
    for player_id in pool.newly_proven:
        if met := results.against_first_opponent(tx.connection, player_id, pool.game):
            replays.append(Replay(met.player_id, pool.game, met.number))
    for replay in sorted(replays):  # in one order, so that two tables cannot deadlock
        pending.ask_for_replay(tx.connection, replay)


def _is_hardly_played(game: Game) -> bool:
    """Won without a move, or given up in a match's first deal or a single deal's first tricks."""
    if present_deal(game).number > 1:
        return False
    if forfeiter_of(game) is None:
        return not game.actions
    rules = read_rules(game.rules)
    if rules.to > 1:
        return match_of(game).present.result is None
    return len(game.actions.splitlines()) < _LEAST_TRICKS * rules.seats
