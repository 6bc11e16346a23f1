"""A player's own ratings and ladder: handing them over, and erasing them."""

from bura.cardroom.transaction import Transaction
from bura.rules.presets import PRESETS
from bura.store import ladder
from bura.store.ratings import current, pairs, pending, results

_MOST_EXPORTED = 10_000  # of each game's results, the latest


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Ready for JSON."""
    return {
        "games": {
            rating.game: {
                "rating": round(rating.mean),
                "deviation": round(rating.deviation),
                "rated_games": rating.games,
                "opponents": rating.opponents,
                "history": _history(tx, player_id, rating.game),
            }
            for rating in current.of(tx.connection, player_id)
        },
        "ladder": [rung._asdict() for rung in ladder.of(tx.connection, player_id)],
    }


def forget(tx: Transaction, player_id: str) -> None:
    """The opponents' ratings stay as they are. A void that has begun still needs the results."""
    being_voided = pending.voided_games(tx.connection, player_id)
    for game in PRESETS:
        current.remove(tx.connection, player_id, game)
        if game not in being_voided:
            results.forget(tx.connection, player_id, game)
    pairs.forget(tx.connection, player_id)
    ladder.forget(tx.connection, player_id)


def _history(tx: Transaction, player_id: str, game: str) -> list[dict[str, object]]:
    latest = results.latest(tx.connection, player_id, game, _MOST_EXPORTED, only_rated=True)
    return [
        {"game": result.game_id, "ended_ms": result.ended_ms, "rating": round(result.mean)}
        for result in reversed(latest)
    ]
