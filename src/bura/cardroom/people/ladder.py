"""The ladder: a lone player's climb past the computer's levels, in each game of the family."""

from bura import bots
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import Kind, creator_of, winners_of
from bura.cardroom.people.ratings import weights
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import ladder
from bura.store.games import Game
from bura.store.ladder import Rung

STEPS = 5  # to beat a level


def steps_for(rules: Rules) -> int:
    """How far up a win leads, and a loss down. No one game beats a level."""
    return min(STEPS - 1, round(weights.length(rules) / weights.length(Rules())))


def enter(tx: Transaction, game: Game, ended_ms: int) -> None:
    """Count a finished game, if it was against the computer alone and without the coach."""
    if game.kind != Kind.COMPUTER or game.is_assisted or not winners_of(game):
        return
    rules, player = read_rules(game.rules), creator_of(game)
    level = next(seat.bot for seat in game.seats if seat.bot).partition("@")[0]
    player_id = player.player_id or ""
    rung = _rungs(tx, player_id).get((rules.name, level), Rung(rules.name, level))
    won, lost = int(player.has_won), int(not player.has_won)
    rung = rung._replace(wins=rung.wins + won, losses=rung.losses + lost)
    if rung.beaten_ms is None:
        steps = min(STEPS, max(0, rung.steps + (won - lost) * steps_for(rules)))
        rung = rung._replace(steps=steps, beaten_ms=ended_ms if steps == STEPS else None)
    ladder.put(tx.connection, player_id, rung)


def of(tx: Transaction, player_id: str | None, game: str) -> list[Rung]:
    """Every level, weakest first."""
    rungs = _rungs(tx, player_id) if player_id else {}
    return [rungs.get((game, level), Rung(game, level)) for level in bots.names()]


def next_level(rungs: list[Rung]) -> str | None:
    """The one above the highest that is beaten. None at the top."""
    place = max((place for place, rung in enumerate(rungs, 1) if rung.beaten_ms), default=0)
    return rungs[place].level if place < len(rungs) else None


def _rungs(tx: Transaction, player_id: str) -> dict[tuple[str, str], Rung]:
    return {(rung.game, rung.level): rung for rung in ladder.of(tx.connection, player_id)}
