"""A game from its deal to its end: what players do, and what the table does by itself."""

from bura import fair
from bura.cardroom.games import clocks, offers, progress
from bura.cardroom.games.computer import bot_version, opponents
from bura.cardroom.games.game import Kind, Lapse, Status, deal_of, seated
from bura.cardroom.games.offers import Terms
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.records.ending import Ending
from bura.rules import Action, IllegalAction, Objection
from bura.store import games, ledger
from bura.store.games import Game
from bura.wallet import transfers

__all__ = ["opponents"]


def start_against_computer(
    tx: Transaction, player_id: str, opponent: str, terms: Terms
) -> GameView:
    bot = bot_version(opponent)
    offer = offers.put_up(tx, player_id, Kind.COMPUTER, terms)
    ledger.post(tx.connection, transfers.hold(offer.id, transfers.HOUSE, terms.stake), tx.now_ms)
    game = offer._replace(
        bot=bot, creator_seat=0, opponent_seed=fair.HOUSE_SEED, opponent_is_bot=True
    )
    return view_of(progress.deal(tx, offer, game), player_id, tx.now_ms)


def act(tx: Transaction, player_id: str, game_id: str, action: Action, version: int) -> GameView:
    return view_of(move(tx, player_id, game_id, action, version), player_id, tx.now_ms)


def move(tx: Transaction, player_id: str, game_id: str, action: Action, version: int) -> Game:
    """As `act`, for a caller who needs no view."""
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if version != game.version:
        raise Refusal("stale_version")
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    if deal_of(game).turn != seat:
        raise Refusal(Objection.NOT_YOUR_TURN)
    try:
        return progress.advance(tx, game, _with_action(clocks.charge(tx, game, seat), action))
    except IllegalAction as illegal:
        raise Refusal(illegal.code) from None


def resign(tx: Transaction, player_id: str, game_id: str) -> GameView:
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    ended = game._replace(winner=1 - seat, reason=Ending.RESIGNED)
    return view_of(progress.advance(tx, game, ended), player_id, tx.now_ms)


def assist(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """Mark the game as played with the coach's help, which is only for games against a bot."""
    game, _ = seated(games.lock(tx.connection, game_id), player_id)
    if game.kind != Kind.COMPUTER or game.status != Status.PLAYING:
        raise Refusal("no_hints")
    marked = game._replace(is_assisted=True)
    games.save(tx.connection, game, marked)
    return view_of(marked, player_id, tx.now_ms)


def act_for_table(tx: Transaction, seen: Game, computers_action: Action | None) -> None:
    """Do what has come due: the computer's action, an offer's expiry, or a forfeit.

    Nothing happens if the game has moved on since it was seen, so any server may try this.
    """
    game = games.lock(tx.connection, seen.id)
    if not game or game.version != seen.version or game.due_ms is None or game.due_ms > tx.now_ms:
        return
    if computers_action:
        progress.advance(tx, game, _with_action(game, computers_action))
    elif clocks.was_down(tx):
        return
    elif game.status == Status.OPEN:
        offers.lapse(tx, game, Lapse.EXPIRED)
    else:
        winner = 1 - (deal_of(game).turn or 0)
        progress.advance(tx, game, game._replace(winner=winner, reason=Ending.TIMEOUT))


def _with_action(game: Game, action: Action) -> Game:
    return game._replace(actions=f"{game.actions}\n{action}".lstrip())
