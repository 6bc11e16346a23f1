"""What training sees and play never does: every hand, and where each legal move would lead.

A value is a side's chance of winning the match, as a share of its `span` in that position.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bura.bots.v1.terms import suit_order
from bura.bots.v2.equity import final_chance, span, span_within, step_of
from bura.bots.v2.features import PLAY_OUT
from bura.kernel.bits import PACK_SIZE, RANKS, Ints
from bura.kernel.compilable import inlined
from bura.kernel.compiler import compiled
from bura.kernel.encoding import fill
from bura.kernel.game import Game
from bura.kernel.moves import CALL, NO_MOVE
from bura.kernel.sight import tally
from bura.kernel.standing import first_standing
from bura.kernel.state import PLAYING, Setup
from bura.kernel.tables import Tables, after_move, setup_at, sight_at, standing_at, state_at

_MOST_DEALS_IN_SPAN = 6.0
_MOST_SPANS = 3.0


class Positions(NamedTuple):
    """A row for each table."""

    features: Any  # the critic's
    movers: Any  # the side that the critic counts from
    deals_in_span: Any  # how many times wider the actor's span is than a win less a loss


class Successors(NamedTuple):
    """A row for each move at each table. Its value is `offset + scale * the critic's`, by side."""

    features: Any
    movers: Any
    places: Any  # the table, times the number of choices, plus the choice
    offsets: Any
    scales: Any  # 0 where the deal is over


@cache
def looker(describe: Callable[..., Any]) -> Callable[..., None]:
    """Compiled code that tries each table's moves. All of them meet the same stock."""

    def look_ahead(
        tables: Tables,
        rows: Ints,
        table: Any,
        learner_sides: Ints,
        moves: Any,
        firsts: Ints,
        now: Positions,
        ahead: Successors,
    ) -> None:
        for row in rows:
            state, standing, setup = (
                state_at(tables, row),
                standing_at(tables, row),
                setup_at(tables, row),
            )
            game, learner, at = setup.game, learner_sides[row], firsts[row]
            fill(now.features[row], 0)
            describe(now.features[row], state, standing, setup, learner)
            now.movers[row] = state.turn % game.sides
            spans = (
                span(table, game, standing, 0),
                span(table, game, standing, 1),
                span(table, game, standing, 2) if game.sides > 2 else (0.0, 1.0),
            )
            actor, stake = tables.turns[row] % game.sides, standing.value + standing.is_offered
            deal = span_within(table, game, standing, actor, stake * step_of(game))[1]
            now.deals_in_span[row] = min(spans[actor][1] / deal, _MOST_DEALS_IN_SPAN)
            for choice, move in enumerate(moves[row]):
                if move == NO_MOVE:
                    continue
                if move == PLAY_OUT:
                    then, called, shown = state, first_standing(0), _for_one_deal(setup)
                else:
                    (then, called), shown = (
                        after_move(state, standing, int(move), setup, None),
                        setup,
                    )
                fill(ahead.features[at], 0)
                if then.ending == PLAYING:
                    describe(ahead.features[at], then, called, shown, learner)
                ahead.places[at], ahead.movers[at] = (
                    row * moves.shape[1] + choice,
                    then.turn % game.sides,
                )
                for side in range(game.sides):
                    least, width = spans[side]
                    if then.ending != PLAYING:
                        least, width = final_chance(table, game, called, then, side), 0.0
                    elif CALL <= move < PLAY_OUT:
                        least, width = span(table, game, called, side)
                    ahead.offsets[at, side] = _bounded((least - spans[side][0]) / spans[side][1])
                    ahead.scales[at, side] = _bounded(width / spans[side][1])
                at += 1

    return compiled(look_ahead)


@inlined
def _bounded(spans: float) -> float:
    """At a hopeless score the span is tiny, and noise in the table could swamp a whole batch."""
    return min(max(spans, -_MOST_SPANS), _MOST_SPANS)


@inlined
def _for_one_deal(setup: Setup) -> Setup:
    fields = setup.game[:-2] + (1, 0)  # noqa: RUF005 - Numba cannot unpack within a tuple
    return Setup(Game(*fields), setup.deck, setup.trumps)


def hidden_cards(tables: Tables, rows: Ints) -> NDArray[np.int8]:
    """What the belief outputs should say: 1 or 0, and -1 for a card that the mover has seen."""
    truth = np.empty((len(rows), 2, PACK_SIZE), np.int8)
    _locate(tables, rows, truth)
    return truth.reshape(len(rows), 2 * PACK_SIZE)


@compiled
def _locate(tables: Tables, rows: Ints, truth: Any) -> None:
    for i, row in enumerate(rows):
        state, sight = state_at(tables, row), sight_at(tables, row, tables.turns[row])
        known = tally(sight)
        for suit, start in enumerate(suit_order(sight, known)):
            for rank in range(RANKS):
                card = 1 << start + rank
                for place, cards in enumerate((state.hands[1], state.piles[0])):
                    is_there = int(cards & card != 0)
                    truth[i, place, suit * RANKS + rank] = is_there if known.unseen & card else -1
