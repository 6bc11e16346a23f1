"""Every other game: the chance in the match after each action, and how far to trust a gap."""

from collections.abc import Mapping
from math import sqrt

from bura.bots.v2.appraisal import appraise
from bura.coach.scope import match_model
from bura.coach.stakes import (
    DIGITS,
    Stakes,
    digits_for,
    outcomes,
    stakes_of,
    swing_at,
    value_in_play,
)
from bura.coach.tracker import my_pile
from bura.kernel.moves import CLAIM, RAISE, to_move
from bura.kernel.sight import to_sight
from bura.rules import Action, ActionKind, View

DOUBT = 0.001  # only what the rules make certain is shown as certain

# In swings. Fitted so that 95% of losses are within their margin of the rollouts': docs/coach.md.
_LEAST_MARGIN, _MARGIN_PER_DOUBT, _MARGIN_PER_LOSS = 0.02, 0.08, 0.2


class MatchEstimate:
    """Of one view, if every seat then plays as the champion does."""

    def __init__(self, view: View) -> None:
        self._sight = to_sight(view)
        self._model = match_model(view.rules)
        self._appraisal = appraise(self._model, self._sight)
        self._swing = swing_at(self._model, self._sight, value_in_play(self._sight))
        by_move, exact = self._by_move()
        moves = {action: to_move(action, self._sight.hand) for action in view.legal}
        digits = digits_for(self._swing)
        self.chances = {action: round(by_move[move], digits) for action, move in moves.items()}
        self._exact = {action for action, move in moves.items() if move in exact}

    def stakes(self, chances: Mapping[Action, float]) -> Stakes:
        """`chances` are this estimate's own, or those of a puzzle's rollouts."""
        no_raise = max(chances[each] for each in chances if each.kind is not ActionKind.RAISE)
        return stakes_of(self._model, self._sight, self._appraisal, no_raise)

    def is_exact(self, action: Action) -> bool:
        return action in self._exact

    def truth_of_claim(self, chance: float) -> float:
        """How often the claim must be true, for it to leave that chance in the match."""
        _, lost = outcomes(self._model, self._sight, value_in_play(self._sight))
        return round(min(max((chance - lost) / self._swing, DOUBT), 1 - DOUBT), DIGITS)

    def margin(self, best: Action, other: Action) -> float:
        """The 95% margin of the gap between two actions.

        It is wider for a raise, which puts more at stake. That also leaves room for the calls that
        the champion mixes, and so for its bluffs.
        """
        value = value_in_play(self._sight) + (ActionKind.RAISE in (best.kind, other.kind))
        _, lost = outcomes(self._model, self._sight, value)
        swing = swing_at(self._model, self._sight, value)
        shares = [
            min(max((self.chances[action] - lost) / swing, 0), 1)
            for action in (best, other)
            if action not in self._exact
        ]
        doubt = sqrt(sum(share * (1 - share) for share in shares))
        loss = (self.chances[best] - self.chances[other]) * bool(shares)
        return swing * (_LEAST_MARGIN + _MARGIN_PER_DOUBT * doubt) + _MARGIN_PER_LOSS * loss

    def _by_move(self) -> tuple[dict[int, float], set[int]]:
        chances, exact = dict(self._appraisal.chances), set(self._appraisal.exact)
        room = DOUBT * self._swing
        for move in chances.keys() - exact:
            chances[move] = min(max(chances[move], room), 1 - room)
        if CLAIM not in chances:
            return chances, exact
        won, lost = outcomes(self._model, self._sight, value_in_play(self._sight))
        settled = my_pile(self._sight).settled_claim
        if settled is None:
            chances[CLAIM] = min(max(chances[CLAIM], lost + room), won - room)
            return chances, exact
        if settled:  # no card improves on a sure claim, and a raise keeps the claim in hand
            chances = {
                move: max(chance, won) if move == RAISE else min(chance, won - room)
                for move, chance in chances.items()
            }
        return chances | {CLAIM: won if settled else lost}, exact | {CLAIM}
