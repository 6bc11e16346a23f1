"""A game's result, entered on its board in the transaction that ends it."""

from collections.abc import Collection

from bura.cardroom.games.game import Lapse, owners
from bura.cardroom.tournaments.tournament import Result, State
from bura.cardroom.transaction import Transaction
from bura.store import boards, tournaments
from bura.store.boards import Board
from bura.store.games import Game


def enter(tx: Transaction, game: Game) -> None:
    """It does not lock the tournament, or a round's games would have to end in turn."""
    tournament_id, board = game.tournament_id or "", boards.of_game(tx.connection, game.id)
    assert board is not None
    boards.change(tx.connection, tournament_id, board, result=result_of(game, board))
    if not game.deck and game.reason != Lapse.CANCELLED:
        absent = set(board.player_ids) - _ready(game, board)
        tournaments.set_state(
            tx.connection, tournament_id, absent, State.ABSENT, only_from=State.ACTIVE
        )


def result_of(game: Game, board: Board) -> Result:
    if not game.deck:
        return by_forfeit(board, _ready(game, board))
    winner = next((seat.player_id for seat in game.seats if seat.has_won), None)
    return (
        Result.DRAW
        if winner is None
        else Result.FIRST
        if winner == board.first_id
        else Result.SECOND
    )


def by_forfeit(board: Board, ready: Collection[str]) -> Result:
    if board.first_id in ready:
        return Result.FIRST_BY_FORFEIT
    return Result.SECOND_BY_FORFEIT if board.second_id in ready else Result.NEITHER


def _ready(lapsed: Game, board: Board) -> set[str]:
    """Who would have played. One whose opponent has declined need not sit down to show it."""
    if lapsed.reason == Lapse.CANCELLED:
        return set()
    if lapsed.forfeited_by is not None:
        return {board.player_ids[1 - lapsed.forfeited_by]}
    return set(owners(lapsed))
