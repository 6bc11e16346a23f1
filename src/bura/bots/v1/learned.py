"""The first learned bots: one network for the cards of `standard`, and fixed chances for raises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bura.bots.bot import require_rules, require_turn
from bura.bots.layout import Layout
from bura.bots.learned import LearnedBot
from bura.bots.network import BadWeights, Network
from bura.bots.v1.features import FEATURES, POSITION_FEATURES
from bura.bots.v1.layout import LAYOUT
from bura.bots.v1.thresholds import choose_call
from bura.kernel.sight import to_sight
from bura.rules import Action, Rules, View

PREFIX = "arr_"  # of the layers in a file


@dataclass(frozen=True, eq=False)
class DealBot(LearnedBot):
    """It plays each deal's cards as if the deal stood alone."""

    @property
    def layout(self) -> Layout:
        return LAYOUT

    def knows(self, rules: Rules) -> bool:
        return rules.has_standard_deals

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        call = choose_call(self.network, view, seed)
        return call or self.choose_by_sight(to_sight(view.as_single_deal()), seed)


def to_network(arrays: dict[str, Any], path: Path) -> Network:
    network = Network.from_arrays(arrays, PREFIX)
    shapes = ((inputs, LAYOUT.outputs) for inputs in (POSITION_FEATURES, FEATURES))
    if network is None or network.shape not in shapes:
        raise BadWeights.at(path)
    return network
