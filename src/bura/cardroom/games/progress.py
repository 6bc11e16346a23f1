"""Saving a game. Every change comes through here, so every ending is paid, and paid once."""

from bura.cardroom.games import clocks
from bura.cardroom.games.game import Status, deal_of, read_rules, seeds_of, settlement
from bura.cardroom.people import standings
from bura.cardroom.transaction import Transaction
from bura.rules.cards import format_cards
from bura.store import games, ledger, seats
from bura.store.games import Game


def deal(tx: Transaction, old: Game, game: Game) -> Game:
    """Shuffle, once both seeds are in and both stakes are held."""
    deck = tx.runtime.shuffle(*seeds_of(game), read_rules(game.rules))
    return advance(tx, old, game._replace(status=Status.PLAYING, deck=format_cards(deck)))


def advance(tx: Transaction, old: Game, game: Game) -> Game:
    """Save the game's next version. It ends if its deal has a result, or it is given a reason."""
    if game.deck and (result := deal_of(game).result):
        game = game._replace(winner=result.winner, reason=result.reason)
    if game.reason:
        game = _settle(tx, game)
    due_ms = None if game.reason else tx.now_ms + clocks.allowance_ms(tx, game)
    game = game._replace(version=old.version + 1, changed_ms=tx.now_ms, due_ms=due_ms)
    games.save(tx.connection, old, game)
    tx.changed.append(game)
    return game


def _settle(tx: Transaction, game: Game) -> Game:
    for player_id, balance in ledger.post(tx.connection, settlement(game), tx.now_ms).items():
        seats.settle(tx.connection, player_id, game.id, balance)
    if game.deck:
        standings.count(tx, game)
    return game._replace(status=Status.OVER if game.deck else Status.CANCELLED, ended_ms=tx.now_ms)
