"""Which options each training table has, and the scores that its deals begin from.

Deals are not played on into matches. Each begins at a random score, so that rare ones are learned
too, and its reward is the chance of winning the match from the score that it leads to.
"""

import numpy as np

from bura.bots.v2.equity import step_of
from bura.kernel.bits import Ints
from bura.kernel.game import NOBODY, Game, to_game
from bura.kernel.tables import IS_CRAWFORD, LEADER, SCORE, VALUE, Tables, start_matches
from bura.lab.training.recipe import Recipe
from bura.rules.presets import LONGEST_MATCH
from bura.rules.scoring import VALUE_AFTER_TIE

_LENGTHS = (3, 5, 7, 7, 7, 11, 11, 12, 12, 15, LONGEST_MATCH, LONGEST_MATCH)
_DOUBLED_SHARE = 0.04  # of deals with penalties

_BURA_ENDS_DEAL, _HIDES_DISCARDS, _TO, _RAISES = map(
    Game._fields.index, ("bura_ends_deal", "hides_discards", "to", "raises")
)


def lay_tables(recipe: Recipe, rng: np.random.Generator) -> tuple[Tables, Ints]:
    """The tables, and the learner's side at each: `NOBODY` where it takes every seat."""
    rules, rows = recipe.rules, np.arange(recipe.tables)
    tables, place = Tables.empty(recipe.tables, to_game(rules)), (rows + 0.5) / recipe.tables
    if not recipe.keeps_to_rules:
        is_usual = rng.random(recipe.tables) >= recipe.other_reading_share
        for option, column in (("bura_wins", _BURA_ENDS_DEAL), ("discards", _HIDES_DISCARDS)):
            if option in rules.preset.options:
                tables.games[:, column] = is_usual
        is_single = place < recipe.single_deal_share
        is_raising = place >= recipe.single_deal_share + recipe.plain_match_share
        tables.games[:, _TO] = np.where(is_single, 1, rng.choice(_LENGTHS, recipe.tables))
        tables.games[:, _RAISES] = is_raising & ("raises" in rules.preset.options)
    if recipe.opponent_plays_matches:
        place = rng.permutation(place)
    return tables, np.where(place < recipe.opponent_share, rows % rules.sides, NOBODY)


def choose_openings(tables: Tables, rows: Ints, rng: np.random.Generator) -> None:
    game, to = tables.game(), tables.games[rows, _TO, None]
    step = step_of(game)
    scores = step * rng.integers(-(-to // step), size=(len(rows), game.sides))
    start_matches(tables, rows)
    tables.standings[rows, SCORE : SCORE + game.sides] = scores
    if game.scores_penalties:
        is_doubled = (rng.random(len(rows)) < _DOUBLED_SHARE) & (to[:, 0] > 1)
        tables.standings[rows, VALUE] = np.where(is_doubled, VALUE_AFTER_TIE, 1)
    else:
        may_be_crawford = tables.games[rows, _RAISES] & ((scores == to - 1).sum(axis=1) == 1)
        tables.standings[rows, IS_CRAWFORD] = may_be_crawford & (rng.random(len(rows)) < 0.5)
    # A single deal is always seat 0's to lead.
    tables.standings[rows, LEADER] = rng.integers(game.seats, size=len(rows)) * (to[:, 0] > 1)
