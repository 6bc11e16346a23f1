"""Looking games up: one game, its record, and a player's past."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bura import fair
from bura.cardroom.games.deals import whole_match
from bura.cardroom.games.game import (
    Status,
    creator_of,
    seat_of,
    seated,
    secret_of,
    seeds_of,
    visible,
    winners_of,
)
from bura.cardroom.games.views import GameView, bot_of, view_of
from bura.cardroom.people import players
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.records import Record
from bura.records.ending import result_fields
from bura.store import games, stakes
from bura.store.games import Game
from bura.store.stakes import Staked
from bura.wallet import Amount, transfers

PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class PastGame:
    game: GameView
    balance_after: Amount | None  # free and held together; None until it is settled
    ended_ms: int | None


@dataclass(frozen=True, slots=True)
class Refill:
    amount: Amount
    created_ms: int


@dataclass(frozen=True, slots=True)
class HistoryPage:
    games: list[PastGame]
    older: int | None  # the `before` of the next page


def look(tx: Transaction, player_id: str | None, game_id: str) -> GameView:
    """With no player, the game as a spectator sees it."""
    player_id = player_id or ""
    return view_of(visible(games.get(tx.connection, game_id), player_id), player_id, tx.now_ms)


def page(tx: Transaction, player_id: str, before: int | None = None) -> HistoryPage:
    found, older = staked(tx, player_id, before, PAGE_SIZE)
    return HistoryPage([past_game(each, player_id, tx.now_ms) for each in found], older)


def staked(
    tx: Transaction, player_id: str, before: int | None, most: int
) -> tuple[list[Staked], int | None]:
    """The player's games as they are stored, newest first, and the `before` of the next ones."""
    found = list(stakes.history(tx.connection, player_id, before, most + 1))
    return found[:most], found[-2].number if len(found) > most else None


def past_game(stored: Staked, player_id: str, now_ms: int) -> PastGame:
    _, after, game = stored
    balance = None if after is None else Amount(after)
    return PastGame(view_of(game, player_id, now_ms), balance, game.ended_ms)


def with_refills(
    tx: Transaction, player_id: str, shown: HistoryPage, before: int | None
) -> list[PastGame | Refill]:
    """The page's games, and the refills that followed them, latest first.

    A refill needs every stake to be settled, so each game lies wholly before it or after it.
    """
    times = players.refill_times(tx, player_id)
    if before is not None:
        for newer in stakes.history(tx.connection, player_id, before + 1, 1):
            times = [each for each in times if not _follows(each, newer.game.ended_ms)]
    lines: list[PastGame | Refill] = []
    for past in shown.games:
        while times and _follows(times[0], past.ended_ms):
            lines.append(Refill(transfers.GRANT, times.pop(0)))
        lines.append(past)
    return lines


def balance_after(tx: Transaction, player_id: str, game_id: str) -> Amount:
    """All that the player had, free and held together, once the game was settled."""
    seated(games.get(tx.connection, game_id), player_id)
    balance = stakes.balance_after(tx.connection, player_id, game_id)
    if balance is None:
        raise Refusal("game_not_over")
    return Amount(balance)


def seat_at(tx: Transaction, player_id: str | None, game_id: str) -> int | None:
    game = games.get(tx.connection, game_id)
    return seat_of(game, player_id) if game and player_id else None


def record(tx: Transaction, player_id: str, game_id: str) -> Record:
    return record_of(visible(games.get(tx.connection, game_id), player_id))


def finished_record(tx: Transaction, game_id: str) -> Record:
    """For a replay, which a player may share with anybody by its link."""
    game = games.get(tx.connection, game_id)
    if game is None:
        raise Refusal("no_such_game")
    return record_of(game)


def record_of(game: Game) -> Record:
    if game.status != Status.OVER:
        raise Refusal("not_dealt" if game.status == Status.CANCELLED else "game_not_over")
    match = whole_match(game)
    fields = {
        "Game": game.id,
        "Date": datetime.fromtimestamp(game.created_ms // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **{
            f"Player-{seat.number}": seat.name or ("Computer" if seat.bot else "Guest")
            for seat in game.seats
        },
        "Creator": f"seat {creator_of(game).number}",
        "Rematch-Of": game.rematch_of,
        "Bot": bot_of(game),
        "Hints": "used" if game.is_assisted else None,
        "Stake": str(Amount(game.stake)),
        **result_fields(match, winners_of(game), game.reason or ""),
        "Commitment": fair.commitment(secret_of(game)),
        "Server-Seed": game.secret,
        "Seeds": " ".join(seeds_of(game)),
    }
    return Record.from_match(match, {key: value for key, value in fields.items() if value})


def _follows(refill_ms: int, ended_ms: int | None) -> bool:
    return ended_ms is not None and ended_ms <= refill_ms
