"""A game as one seat may know it. Nothing else about a game leaves the cardroom."""

from dataclasses import dataclass

from bura import fair
from bura.cardroom.game import Status, deal_of, owners, seeds_of, winner_of
from bura.rules import View
from bura.store.games import Game
from bura.wallet import Amount, transfers


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str
    payout: Amount  # what this seat was paid: both stakes, its own, or nothing


@dataclass(frozen=True, slots=True)
class Proof:
    """What a player needs to check the deal."""

    server_seed: str
    seeds: tuple[str, str]  # the creator's first
    deck: str


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    version: int
    status: str
    seat: int
    stake: Amount
    commitment: str
    bot: str | None
    created_ms: int
    view: View
    outcome: Outcome | None
    proof: Proof | None


def view_of(game: Game, seat: int) -> GameView:
    deal, stake, is_over = deal_of(game), Amount(game.stake), game.status == Status.OVER
    payout = transfers.payout(owners(game)[seat], stake, winner_of(game))
    return GameView(
        id=game.id,
        version=game.version,
        status=game.status,
        seat=seat,
        stake=stake,
        commitment=fair.commitment(bytes.fromhex(game.secret)),
        bot=game.bot,
        created_ms=game.created_ms,
        view=deal.abandoned_view(seat) if is_over else deal.view(seat),
        outcome=Outcome(game.winner, game.reason or "", payout) if is_over else None,
        proof=Proof(game.secret, seeds_of(game)[1:], game.deck or "") if is_over else None,
    )
