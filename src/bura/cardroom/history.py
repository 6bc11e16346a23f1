"""Looking games up: one game, its record, and a player's past."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bura import fair
from bura.cardroom.game import Status, deal_of, seeds_of, visible
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.cardroom.views import GameView, players_of, view_of
from bura.rules import Record
from bura.rules.ending import result_fields
from bura.rules.record import FORMAT
from bura.store import games, seats
from bura.store.games import Game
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


def look(tx: Transaction, player_id: str | None, game_id: str) -> GameView:
    """With no player, the game as a spectator sees it."""
    player_id = player_id or ""
    return view_of(visible(games.get(tx.connection, game_id), player_id), player_id, tx.now_ms)


def page(tx: Transaction, player_id: str, before: int | None = None) -> HistoryPage:
    seatings = list(seats.history(tx.connection, player_id, before, PAGE_SIZE + 1))
    past = [
        PastGame(view_of(game, player_id, tx.now_ms), None if after is None else Amount(after))
        for _, after, game in seatings[:PAGE_SIZE]
    ]
    return HistoryPage(past, seatings[-2].number if len(seatings) > PAGE_SIZE else None)


def record(tx: Transaction, player_id: str, game_id: str) -> Record:
    return _record_of(visible(games.get(tx.connection, game_id), player_id))


def finished_record(tx: Transaction, game_id: str) -> Record:
    """For a replay, which a player may share with anybody by its link."""
    game = games.get(tx.connection, game_id)
    if game is None:
        raise Refusal("no_such_game")
    return _record_of(game)


def _record_of(game: Game) -> Record:
    if game.status != Status.OVER:
        raise Refusal("not_dealt" if game.status == Status.CANCELLED else "game_not_over")
    deal = deal_of(game)
    secret, creator_seed, opponent_seed = seeds_of(game)
    first, second = players_of(game)
    fields = {
        "Format": str(FORMAT),
        "Game": game.id,
        "Date": datetime.fromtimestamp(game.created_ms // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "Player-0": first.name or "Guest",
        "Player-1": second.name or ("Computer" if game.bot else "Guest"),
        "Creator": f"seat {game.creator_seat}",
        "Rematch-Of": game.rematch_of,
        "Bot": game.bot,
        "Hints": "used" if game.is_assisted else None,
        "Stake": str(Amount(game.stake)),
        **result_fields(deal, game.winner, game.reason or ""),
        "Commitment": fair.commitment(secret),
        "Server-Seed": game.secret,
        "Seeds": f"{creator_seed} {opponent_seed}",
    }
    given = {key: value for key, value in fields.items() if value}
    return Record(deal.deck, deal.actions, deal.rules, given)
