"""The coach's judge at many tables at once: how it plays, and the chances that it gives."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from bura import bots
from bura.bots.batched import batched_bot, observe_tables
from bura.bots.network import Floats, Network, Observations, to_chances
from bura.bots.v2.equity import chance_after, span
from bura.bots.v2.features import PLAY_OUT
from bura.bots.v2.learned import MatchBot
from bura.coach.estimates import chances_of, judge
from bura.coach.scope import MATCH_JUDGE, match_model
from bura.coach.stakes import LEAST_SWING, outcomes
from bura.kernel.bits import Ints
from bura.kernel.compiler import compiled
from bura.kernel.moves import CLAIM, FOLD, NO_MOVE, PASS, RAISE, has_cards
from bura.kernel.tables import Tables, sight_at
from bura.lab.players import Player, seat
from bura.lab.quick_network import QuickNetwork
from bura.rules import Rules

_HAS_CARDS = np.array([has_cards(move) for move in range(PLAY_OUT + 1)] + [False])


class Judged(NamedTuple):
    """A row for each decision."""

    seen: Observations
    chances: Floats  # by choice, and -1 for one that is not legal
    swings: Floats

    @property
    def is_free(self) -> Any:
        return (self.chances >= 0).sum(axis=1) > 1

    def chances_after(self, moves: Ints) -> Floats:
        chances: Floats = self.chances[self.seen.moves == moves[:, None]]
        return chances


@cache
def judge_player(rules: Rules) -> Player:
    """Its network also plays the endings: solving each one would take most of a rollout's time."""
    bot = judge() if rules.is_classic else bots.get(MATCH_JUDGE)
    if isinstance(learned := batched_bot(bot, rules), MatchBot):
        bot = replace(learned, network=_quick_policy(rules), solves_endings=False)
    return seat(bot, rules)


def judged(tables: Tables, rows: Ints, rules: Rules) -> Judged:
    """As `coach.hint`, but it solves no ending, and settles a claim only by the points seen."""
    if rules.is_classic:
        seen = observe_tables(judge().layout, tables, rows)
        return Judged(seen, chances_of(seen), np.ones(len(rows)))
    model, outlook = match_model(rules), np.empty((6, len(rows), 1))
    seen = observe_tables(model.layout, tables, rows)
    _write_outlook(tables, rows, model.table, outlook)
    least, width, won, lost, folded, drawn = outlook
    shares = to_chances(_quick_policy(rules).outputs(seen.features, model.layout.win_chances))
    moves, is_closed = seen.moves, ~seen.is_open
    is_sure = (is_closed & _HAS_CARDS[moves] | is_closed & (moves == PASS)).any(1, keepdims=True)
    chances = least + width * shares
    chances = np.where(is_sure & is_closed, np.minimum(chances, won), chances)
    chances = np.where(is_sure & (moves == RAISE), np.maximum(chances, won), chances)
    claims = np.where(is_sure, won, np.where(is_closed, lost, np.clip(chances, lost, won)))
    cases = [(moves == NO_MOVE) | (moves == PLAY_OUT), moves == CLAIM, moves == FOLD, moves == PASS]
    chances = np.select(cases, [-1, claims, folded, drawn], chances)
    return Judged(seen, chances, np.maximum(won - lost, LEAST_SWING)[:, 0])


@cache
def _quick_policy(rules: Rules) -> Network:
    return QuickNetwork.of(match_model(rules).policy)


@compiled
def _write_outlook(tables: Tables, rows: Ints, table: Any, outlook: Any) -> None:
    for i, row in enumerate(rows):
        sight = sight_at(tables, row, tables.turns[row])
        game, standing = sight.game, sight.standing
        outlook[0, i, 0], outlook[1, i, 0] = span(table, game, standing, 0)
        value = standing.value + standing.is_offered
        outlook[2, i, 0], outlook[3, i, 0] = outcomes(table, sight, value)
        outlook[4, i, 0] = outcomes(table, sight, standing.value)[1]
        outlook[5, i, 0] = chance_after(table, game, standing, (0, 0, 0, 0), 0, 0)
