"""Looking games up: one game, its record, and a player's past."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bura import fair
from bura.cardroom.game import Status, deal_of, seeds_of
from bura.cardroom.play import seated
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.cardroom.views import GameView, view_of
from bura.rules import Record
from bura.rules.ending import result_fields
from bura.rules.record import FORMAT
from bura.store import games
from bura.wallet import Amount

PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class PastGame:
    game: GameView
    balance_after: Amount | None  # free and held together; None until it is settled


@dataclass(frozen=True, slots=True)
class HistoryPage:
    games: list[PastGame]
    older: int | None  # the `before` of the next page


def look(tx: Transaction, player_id: str, game_id: str) -> GameView:
    return view_of(*seated(games.get(tx.connection, game_id), player_id))


def page(tx: Transaction, player_id: str, before: int | None = None) -> HistoryPage:
    seatings = list(games.history(tx.connection, player_id, before, PAGE_SIZE + 1))
    past = [
        PastGame(view_of(*seated(game, player_id)), None if after is None else Amount(after))
        for _, after, game in seatings[:PAGE_SIZE]
    ]
    return HistoryPage(past, seatings[-2].number if len(seatings) > PAGE_SIZE else None)


def record(tx: Transaction, player_id: str, game_id: str) -> Record:
    game, _ = seated(games.get(tx.connection, game_id), player_id)
    if game.status != Status.OVER:
        raise Refusal("game_not_over")
    deal = deal_of(game)
    secret, creator_seed, opponent_seed = seeds_of(game)
    fields = {
        "Format": str(FORMAT),
        "Game": game.id,
        "Date": datetime.fromtimestamp(game.created_ms // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "Player-0": "Guest",
        "Player-1": "Computer",
        "Creator": f"seat {game.creator_seat}",
        "Bot": game.bot or "",
        "Stake": str(Amount(game.stake)),
        **result_fields(deal, game.winner, game.reason or ""),
        "Commitment": fair.commitment(secret),
        "Server-Seed": game.secret,
        "Seeds": f"{creator_seed} {opponent_seed}",
    }
    return Record(deal.deck, deal.actions, deal.rules, fields)
