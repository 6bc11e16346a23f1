"""Saving a game. Every change comes through here, so every ending is paid, and paid once."""

from bura import fair
from bura.cardroom.games import clocks, settlement
from bura.cardroom.games.deals import match_of, present_deal, read_rules, write_opening
from bura.cardroom.games.game import Status, ended_by_rules, secret_of, seeds_of
from bura.cardroom.transaction import Transaction
from bura.rules.cards import format_cards
from bura.rules.scoring import Opening, first_opening
from bura.store import games, moves
from bura.store.games import Game
from bura.store.moves import Step


def deal_first(tx: Transaction, offer: Game, game: Game) -> Game:
    """Shuffle, once every seed is in and every stake is held."""
    leader = fair.first_leader(secret_of(game), seeds_of(game))
    return advance(tx, offer, _dealt(tx, game, first_opening(read_rules(game.rules), leader)))


def deal_next(tx: Transaction, game: Game) -> Game:
    games.add_earlier_deal(tx.connection, game.id, present_deal(game))
    return advance(tx, game, with_next_deal(tx, game))


def with_next_deal(tx: Transaction, game: Game) -> Game:
    """Not yet saved."""
    opening = match_of(game).present.following
    assert opening is not None
    return _dealt(tx, clocks.refilled(game), opening)


def advance(tx: Transaction, old: Game, game: Game) -> Game:
    """Save the game's next version. It ends if its match is decided, or it is given a reason."""
    game = ended_by_rules(game)
    if game.reason:
        game = settlement.settle(tx, game)
    game = stamped(tx, old, game)
    games.save(tx.connection, old, game)
    tx.changed.append(game)
    return game


def advance_all(tx: Transaction, steps: list[Step]) -> list[Game]:
    """Save `stamped` games that have not ended. Gives those whose keys were new."""
    saved = moves.save_all(tx.connection, steps) if steps else set()
    advanced = [step.game for step in steps if step.game.id in saved]
    tx.changed += advanced
    return advanced


def stamped(tx: Transaction, old: Game, game: Game) -> Game:
    """The game as its next version, with that version's deadline."""
    due_ms = None if game.reason else game.due_ms  # coming and going does not prolong an offer
    if game.status == Status.PLAYING:
        due_ms = tx.now_ms + clocks.allowance_ms(tx, game)
    return game._replace(version=old.version + 1, changed_ms=tx.now_ms, due_ms=due_ms)


def _dealt(tx: Transaction, game: Game, opening: Opening) -> Game:
    rules = read_rules(game.rules)
    deck = format_cards(tx.runtime.deck(secret_of(game), seeds_of(game), rules, opening.number))
    return game._replace(
        status=Status.PLAYING, opening=write_opening(opening), deck=deck, actions=""
    )
