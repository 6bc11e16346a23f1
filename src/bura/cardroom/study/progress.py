"""A player's progress, from the reviews of their latest games."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import json

from bura.cardroom.games.game import Status, seat_of
from bura.cardroom.study.reviews import DEAL_JUDGE, MATCH_JUDGE
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import coaching, stakes

MOST_GAMES = 100


class ReviewedGame(NamedTuple):
    """A loss is a share of what its deal could change, so matches compare with single deals."""

    id: str
    ended_ms: int
    rules: Rules
    decisions: int
    mistakes: int
    loss: float
    luck: float
    costs: dict[str, float]  # by kind of mistake


class Progress(NamedTuple):
    games: list[ReviewedGame]  # oldest first
    costs: list[tuple[str, float]]  # the most costly kind of mistake first
    unreviewed: list[str]  # newest first


def progress_of(tx: Transaction, player_id: str) -> Progress:
    """Over those of the player's latest games that they finished without hints."""
    played = [
        game
        for _, _, game in stakes.history(tx.connection, player_id, None, MOST_GAMES)
        if game.status == Status.OVER and not game.is_assisted
    ]
    ids = [game.id for game in played]
    summaries = coaching.get_summaries(tx.connection, ids, DEAL_JUDGE)
    summaries |= coaching.get_summaries(tx.connection, ids, MATCH_JUDGE)
    reviewed: list[ReviewedGame] = []
    costs: dict[str, float] = defaultdict(float)
    for game in reversed(played):
        if game.id in summaries:
            own = json.decode(summaries[game.id])[seat_of(game, player_id)]
            figures = (own[name] for name in ReviewedGame._fields[3:])
            reviewed.append(
                ReviewedGame(game.id, game.ended_ms or 0, Rules.parse(game.rules), *figures)
            )
            for kind, loss in own["costs"].items():
                costs[kind] += loss
    unreviewed = [game.id for game in played if game.id not in summaries]
    return Progress(reviewed, sorted(costs.items(), key=lambda cost: -cost[1]), unreviewed)
