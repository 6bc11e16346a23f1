"""Each player's figures."""

from collections import Counter
from typing import NamedTuple

from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import winners_of
from bura.cardroom.people import ladder, names
from bura.cardroom.people.ratings import boards, entering
from bura.cardroom.people.ratings.boards import GameRating
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.rules.options import DEFAULT_GAME
from bura.store import accounts, stakes
from bura.store.accounts import Account, Tally
from bura.store.games import Game

LATEST_GAMES = 200


class Standing(NamedTuple):
    name: str
    is_bot: bool
    rating: int | None  # in `standard`, as are the next two; None before any rated game
    is_provisional: bool
    rated_games: int
    joined_ms: int
    wins: int
    losses: int
    draws: int
    endings: dict[str, tuple[int, int]]  # wins and losses, by how the game ended
    played: dict[str, tuple[int, int]]  # of the latest games: how many, and how many were won
    ratings: dict[str, GameRating]  # by game, the most played first


def count(tx: Transaction, game: Game) -> None:
    """Enter a finished game. Its settlement has locked every player."""
    is_drawn = not winners_of(game)
    for seat in game.seats:
        if seat.player_id:
            tally = Tally(int(seat.has_won), int(not (seat.has_won or is_drawn)), int(is_drawn))
            accounts.count_game(tx.connection, seat.player_id, game.reason or "", tally)
    ladder.enter(tx, game, tx.now_ms)
    entering.enter_or_queue(tx, game)


def profile(tx: Transaction, name: str) -> Standing:
    return standing_of(tx, names.find(tx, name))


def standing_of(tx: Transaction, account: Account) -> Standing:
    tallies = accounts.tallies_of(tx.connection, account.player_id)
    ratings = boards.ratings_of(tx, account.player_id)
    return Standing(
        name=account.name,
        is_bot=bool(account.is_bot),
        rating=account.rating,
        is_provisional=DEFAULT_GAME in ratings and ratings[DEFAULT_GAME]["is_provisional"],
        rated_games=account.rated_games,
        joined_ms=account.created_ms,
        wins=sum(tally.wins for tally in tallies.values()),
        losses=sum(tally.losses for tally in tallies.values()),
        draws=sum(tally.draws for tally in tallies.values()),
        endings={reason: (tally.wins, tally.losses) for reason, tally in tallies.items()},
        played=_played(tx, account.player_id),
        ratings=ratings,
    )


def _played(tx: Transaction, player_id: str) -> dict[str, tuple[int, int]]:
    """By game and seats, as rules are written, the most played first."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for written, has_won in stakes.latest_results(tx.connection, player_id, LATEST_GAMES):
        rules = read_rules(written)
        game = str(Rules(name=rules.name, seats=rules.seats))
        played[game] += 1
        won[game] += has_won
    return {game: (count, won[game]) for game, count in played.most_common()}
