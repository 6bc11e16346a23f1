"""Help at a running game against the computer. It is worked out from the player's view alone."""

from typing import NamedTuple

from bura import coach
from bura.cardroom.games.game import Kind, Status, is_between_deals, seated
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Card, Objection, View
from bura.rules.presets import DealEnd
from bura.store import games


class Help(NamedTuple):
    hint: coach.Hint | None  # None off turn
    meter: coach.ClaimMeter | None  # None where nobody claims
    places: dict[Card, coach.Place]


def assist(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """Mark the game as played with the coach's help, which is for nobody at a shared table."""
    game, _ = seated(games.lock(tx.connection, game_id), player_id)
    if game.kind != Kind.COMPUTER or game.status != Status.PLAYING:
        raise Refusal("no_hints")
    if is_between_deals(game):
        raise Refusal(Objection.BETWEEN_DEALS)
    marked = game._replace(is_assisted=True)
    games.save(tx.connection, game, marked)
    return view_of(marked, player_id, tx.now_ms)


def help_for(view: View) -> Help:
    hint = coach.hint(view) if view.legal else None
    meter = coach.claim_meter(view) if view.rules.preset.deal_end is DealEnd.CLAIM else None
    return Help(hint, meter, coach.track(view))
