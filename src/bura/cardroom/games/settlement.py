"""Paying a game out."""

from bura.cardroom.games.game import Status, owners, winners_of
from bura.cardroom.people import standings
from bura.cardroom.tournaments import results
from bura.cardroom.transaction import Transaction
from bura.store import games, ledger, stakes
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.transfers import Transfer


def transfer_of(game: Game) -> Transfer:
    return transfers.settle(game.id, owners(game), Amount(game.stake), winners_of(game))


def settle(tx: Transaction, game: Game) -> Game:
    """The game, ended: its stakes are paid or returned, and its players' figures are counted."""
    for player_id, balance in ledger.post(tx.connection, transfer_of(game), tx.now_ms).items():
        stakes.settle(tx.connection, player_id, game.id, balance)
    if game.tournament_id:
        results.enter(tx, game)
    if not game.deck:
        return game._replace(status=Status.CANCELLED, ended_ms=tx.now_ms)
    standings.count(tx, game)
    earlier = games.earlier_deals(tx.connection, game.id) if game.opening else ()
    return game._replace(status=Status.OVER, ended_ms=tx.now_ms, earlier=earlier)
