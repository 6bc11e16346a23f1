"""Every other game: the chance in the match after each action, and how far to trust a gap."""

from collections.abc import Mapping
from math import sqrt

from bura.bots.v2.appraisal import Appraisal, appraise
from bura.bots.v2.model import Model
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
from bura.kernel.bits import suit_of
from bura.kernel.moves import ACCEPT, CLAIM, MAY_CLAIM, RAISE, legal_menu, to_move
from bura.kernel.sight import Sight, to_sight
from bura.rules import Action, ActionKind, View
from bura.rules.raising import RAISE as RAISE_ACTION

EPSILON = 0.001  # only what the rules make certain is shown as certain

# In swings: those of a single deal, and a floor for the table's own error. See docs/coach.md.
_LEAST_MARGIN, _MARGIN_PER_SPREAD, _MARGIN_PER_LOSS = 0.02, 0.08, 0.2


class MatchEstimate:
    """Of one view, if every seat then plays as the champion does."""

    def __init__(self, view: View) -> None:
        self._sight = to_sight(view)
        self._model = match_model(view.rules)
        appraisal = _appraised(self._model, self._sight)
        self._deal_chance = appraisal.deal_chance
        self._accepted: float | None = None
        self._swing = swing_at(self._model, self._sight, value_in_play(self._sight))
        moves = {action: to_move(action, self._sight.hand) for action in view.legal}
        digits = digits_for(self._swing)
        self.chances = {action: round(appraisal.chances[moves[action]], digits) for action in moves}
        if RAISE_ACTION in self.chances and self._sight.turn == 0:
            # Whoever answers a raise does no worse than the better of its two plain answers.
            self._accepted = self._once_accepted()
            folded, _ = outcomes(self._model.table, self._sight, value_in_play(self._sight))
            most = round(max(self._accepted, folded), digits)
            self.chances[RAISE_ACTION] = min(self.chances[RAISE_ACTION], most)
        self._exact = {action for action, move in moves.items() if move in appraisal.exact}

    def stakes(self, chances: Mapping[Action, float]) -> Stakes:
        """`chances` are this estimate's own, or those of a puzzle's rollouts."""
        no_raise = max(chances[each] for each in chances if each.kind is not ActionKind.RAISE)
        return stakes_of(self._model, self._sight, self._deal_chance, no_raise, self._accepted)

    def truth_of_claim(self, chance: float) -> float:
        """How often the claim must be true, for it to leave that chance in the match."""
        _, lost = outcomes(self._model.table, self._sight, value_in_play(self._sight))
        return round(min(max((chance - lost) / self._swing, EPSILON), 1 - EPSILON), DIGITS)

    def margin(self, best: Action, other: Action) -> float:
        """The 95% margin of the gap between two actions.

        It is wider for a raise, which puts more at stake. That also leaves room for the calls that
        the champion mixes, and so for its bluffs.
        """
        value = value_in_play(self._sight) + (ActionKind.RAISE in (best.kind, other.kind))
        _, lost = outcomes(self._model.table, self._sight, value)
        swing = swing_at(self._model, self._sight, value)
        shares = [
            min(max((self.chances[action] - lost) / swing, 0), 1)
            for action in (best, other)
            if action not in self._exact
        ]
        spread = sqrt(sum(share * (1 - share) for share in shares))
        loss = (self.chances[best] - self.chances[other]) * bool(shares)
        return swing * (_LEAST_MARGIN + _MARGIN_PER_SPREAD * spread) + _MARGIN_PER_LOSS * loss

    def _once_accepted(self) -> float:
        """The network has learned what accepting a raise says about the other hand."""
        sight = self._sight
        standing = sight.standing._replace(
            value=value_in_play(sight) + 1, raiser=0, is_offered=0, raised_at=len(sight.tricks)
        )
        return max(_appraised(self._model, sight._replace(standing=standing)).chances.values())


def _appraised(model: Model, sight: Sight) -> Appraisal:
    """The model's opinion, held to what counting the cards makes certain."""
    appraisal, value = appraise(model, sight), value_in_play(sight)
    chances, room = dict(appraisal.chances), EPSILON * swing_at(model, sight, value)
    for move in chances.keys() - appraisal.exact:
        chances[move] = min(max(chances[move], room), 1 - room)
    game, trumps = sight.game, suit_of(sight.trump_card)
    if sight.turn != 0 or not legal_menu(game, sight.hand, sight.table, trumps) & MAY_CLAIM:
        return appraisal._replace(chances=chances)
    (won, lost), settled = outcomes(model.table, sight, value), my_pile(sight).settled_claim
    if settled:  # no card improves on a sure claim, and it is still in hand after a call
        for move, chance in chances.items():
            chances[move] = max(chance, won) if move == RAISE else min(chance, won - room)
        sure = CLAIM if CLAIM in chances else ACCEPT
        return appraisal._replace(
            chances=chances | {sure: won}, exact=appraisal.exact | {sure}, deal_chance=1.0
        )
    if CLAIM not in chances:
        return appraisal._replace(chances=chances)
    if settled is None:
        chances[CLAIM] = min(max(chances[CLAIM], lost + room), won - room)
        return appraisal._replace(chances=chances)
    return appraisal._replace(chances=chances | {CLAIM: lost}, exact=appraisal.exact | {CLAIM})
