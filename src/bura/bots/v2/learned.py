"""A bot for one game and seat count. It plays for the match, and raises as it learned to."""

from dataclasses import dataclass, field

from bura.bots.bot import require_rules, require_turn
from bura.bots.layout import Layout
from bura.bots.learned import LearnedBot
from bura.bots.v2.model import Model
from bura.kernel.sight import to_sight
from bura.rules import Action, Rules, View


@dataclass(frozen=True, eq=False)
class MatchBot(LearnedBot):
    model: Model = field(kw_only=True)

    @staticmethod
    def of(name: str, model: Model, temperature_percent: int = 100) -> "MatchBot":
        return MatchBot(name, model.policy, temperature_percent, model=model)

    @property
    def layout(self) -> Layout:
        return self.model.layout

    def knows(self, rules: Rules) -> bool:
        return self.model.knows(rules)

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        return self.choose_by_sight(to_sight(view), seed)
