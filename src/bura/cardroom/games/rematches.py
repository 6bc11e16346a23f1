"""Rematches: the same people on the same terms, with the running score carried over."""

from bura import fair
from bura.cardroom.games import clocks, offers, progress
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import Kind, Status, has_chosen_seats, invited_to, seated
from bura.cardroom.games.offers import Terms
from bura.cardroom.games.views import GameView, series_of, view_of
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import games
from bura.store.games import Game, Seat
from bura.wallet import Amount


def rematch(
    tx: Transaction,
    player_id: str,
    game_id: str,
    seed: str,
    commitment: str | None = None,
    *,
    is_attended: bool = False,
) -> GameView:
    """The one offer or game that follows a finished game. Whoever asks first makes it."""
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.tournament_id:
        raise Refusal("tournament_table")
    if game.status != Status.OVER or game.kind == Kind.COMPUTER:
        raise Refusal("no_rematch")
    offer = games.get(tx.connection, game.rematch_id) if game.rematch_id else None
    if offer is None or offer.status == Status.CANCELLED:
        stake, rules = Amount(game.stake), read_rules(game.rules)
        has_clock, is_rated = clocks.has_clock(game), bool(game.is_rated)
        terms = Terms(stake, rules, seed, commitment, has_clock, is_attended, is_rated)
        others = _next_seats(game)
        offer = offers.put_up(tx, others.pop(seat), Kind(game.kind), terms, others, game)
        if not invited_to(offer):  # the rest are computers
            offer = progress.deal_first(tx, offer, offer)
        followed = game._replace(rematch_id=offer.id)
        games.save(tx.connection, game, followed)
        tx.changed.append(followed)
    return view_of(offer, player_id, tx.now_ms)


def _next_seats(played: Game) -> list[Seat]:
    """Two swap, to share the first lead. More stay, since their first leader is drawn."""
    wins = series_of(played).wins
    return [
        Seat(
            seat.number if has_chosen_seats(played) else 1 - seat.number,
            seat.player_id,
            seat.bot,
            seed=fair.HOUSE_SEED if seat.bot else None,
            is_bot=seat.bot is not None,
            series_wins=wins[seat.number],
        )
        for seat in played.seats
    ]
