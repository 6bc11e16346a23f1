"""How ratings came to be: what one game changed, and an account's graph and recent games."""

from typing import NamedTuple

from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import Status, visible
from bura.cardroom.people.ratings import entering
from bura.cardroom.people.ratings.estimate import FIRST_DEVIATION, is_provisional
from bura.cardroom.people.ratings.pool import Note
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.rules.presets import PRESETS
from bura.store import games
from bura.store.ratings import pending, results
from bura.store.ratings.results import Result

MOST_POINTS = 200
MOST_RECENT = 10


class Change(NamedTuple):
    rating: int | None = None  # None where the game was unrated, as is the change
    change: int | None = None
    is_provisional: bool = False
    note: str | None = None


class Point(NamedTuple):
    rating: float
    deviation: float
    at_ms: int


class RecentGame(NamedTuple):
    id: str
    rules: Rules
    opponents: list[str]  # names, without those who have left the site
    score: float
    ended_ms: int
    change: int | None


class Career(NamedTuple):
    points: list[Point]  # oldest first, from the rating before the first of them
    recent: list[RecentGame]  # of every game of the family
    head_to_head: tuple[int, int, int]  # the reader's wins, losses and draws against the account


def changes(tx: Transaction, player_id: str, game_id: str) -> list[Change]:
    """By seat."""
    game = visible(games.get(tx.connection, game_id), player_id)
    if game.status != Status.OVER:
        raise Refusal("game_not_over")
    is_waiting = pending.is_queued(tx.connection, game.id, game.ended_ms or 0)
    note = Note.PENDING if is_waiting and entering.is_between_accounts(game) else Note.NO_ACCOUNT
    found = {each.player_id: _change(each) for each in results.of_game(tx.connection, game.id)}
    return [found.get(seat.player_id or "", Change(note=note)) for seat in game.seats]


def career(tx: Transaction, player_id: str, game: str, reader_id: str | None) -> Career:
    score = results.head_to_head(tx.connection, reader_id, player_id) if reader_id else (0, 0, 0)
    return Career(_points(tx, player_id, game), _recent(tx, player_id), score)


def _points(tx: Transaction, player_id: str, game: str) -> list[Point]:
    latest = results.latest(tx.connection, player_id, game, MOST_POINTS, only_rated=True)
    points = [Point(each.mean, each.deviation, each.ended_ms) for each in reversed(latest)]
    if 0 < len(points) < MOST_POINTS:
        points.insert(0, Point(latest[-1].mean_before, FIRST_DEVIATION, latest[-1].ended_ms))
    return points


def _recent(tx: Transaction, player_id: str) -> list[RecentGame]:
    found = [
        result
        for game in PRESETS
        for result in results.latest(tx.connection, player_id, game, MOST_RECENT)
    ]
    latest = sorted(found, key=lambda result: -result.number)[:MOST_RECENT]
    played = games.several(tx.connection, [result.game_id for result in latest])
    rules = {game.id: read_rules(game.rules) for game in played}
    return [
        RecentGame(
            result.game_id,
            rules[result.game_id],
            results.opponents_in(tx.connection, result),
            result.score,
            result.ended_ms,
            _change(result).change,
        )
        for result in latest
    ]


def _change(result: Result) -> Change:
    if not result.is_rated:
        return Change(note=result.note)
    rating = round(result.mean)
    change = rating - round(result.mean_before)
    return Change(rating, change, is_provisional(result.deviation), result.note)
