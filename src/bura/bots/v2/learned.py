"""A bot for one game and seat count. It plays for the match, and raises as it learned to."""

from dataclasses import dataclass, field

import numpy as np

from bura.bots.bot import require_rules, require_turn
from bura.bots.layout import Layout
from bura.bots.learned import LearnedBot
from bura.bots.network import Observations
from bura.bots.v2.endgame import margin_of, may_be_solved, solve
from bura.bots.v2.model import Model
from bura.kernel.moves import ACCEPT, FOLD, RAISE
from bura.kernel.sight import Sight, to_sight
from bura.rules import Action, Rules, View


@dataclass(frozen=True, eq=False)
class MatchBot(LearnedBot):
    model: Model = field(kw_only=True)
    solves_endings: bool = field(default=True, kw_only=True)

    @staticmethod
    def of(name: str, model: Model) -> "MatchBot":
        return MatchBot(name, model.policy, model=model)

    @property
    def layout(self) -> Layout:
        return self.model.layout

    def knows(self, rules: Rules) -> bool:
        return self.model.knows(rules)

    @property
    def narrows_endings(self) -> bool:
        return self.solves_endings and may_be_solved(self.model.game._replace(hides_discards=0))

    def narrow(self, seen: Observations, row: int, sight: Sight) -> None:
        """The network chooses among moves with the same result, and so still sets traps."""
        if not self.solves_endings or (totals := solve(sight)) is None:
            return
        margins = {move: margin_of(sight.game, total) for move, total in totals.items()}
        best = max(margins.values())
        worse = [move for move, margin in margins.items() if margin < best]
        worse += [RAISE, ACCEPT] if best < 0 else [FOLD]
        if best > 0 and RAISE in margins:  # it costs nothing, and some will accept it
            worse = [move for move in margins if move != RAISE]
        seen.is_open[row] &= ~np.isin(seen.moves[row], worse)

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        return self.choose_by_sight(to_sight(view), seed)
