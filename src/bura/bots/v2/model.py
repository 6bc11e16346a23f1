"""All that is learned for one game and seat count, which one file holds."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bura.bots.layout import Layout
from bura.bots.network import BadWeights, Floats, Network
from bura.bots.v2.critic import describe
from bura.bots.v2.equity import blank_table
from bura.bots.v2.features import choices_in, observe
from bura.kernel.bits import lowest, suit_of
from bura.kernel.deck import DECK_LENGTH
from bura.kernel.game import FIXED_FIELDS, NOBODY, Game, fits_kernel, to_game
from bura.kernel.sight import Sight
from bura.kernel.standing import first_standing
from bura.kernel.state import Setup, start
from bura.kernel.witness import Trick
from bura.rules import Rules, UnsupportedRules

_ROOM = 1 << 12


@dataclass(frozen=True, eq=False)
class Model:
    game: Game  # it serves for any options
    policy: Network
    critic: Network
    table: Floats  # of match-winning chances

    @staticmethod
    def from_arrays(arrays: dict[str, Any], path: Path) -> "Model":
        policy, critic = (Network.from_arrays(arrays, prefix) for prefix in ("policy_", "critic_"))
        try:
            game = to_game(Rules.parse(str(arrays["rules"])))
            table = arrays["table"].astype(np.float64)
        except (KeyError, ValueError, UnsupportedRules):
            raise BadWeights.at(path) from None
        layout = layout_of(game)
        shapes = (layout.features, layout.outputs), (layout.critic_features, game.sides)
        if not policy or not critic or (policy.shape, critic.shape) != shapes:
            raise BadWeights.at(path)
        if table.shape != blank_table(game).shape or not np.array_equal(
            arrays.get("game", ()), fixed(game)
        ):
            raise BadWeights.at(path)
        return Model(game, policy, critic, table)

    def to_arrays(self, rules: Rules) -> dict[str, Any]:
        networks = self.policy.to_arrays("policy_") | self.critic.to_arrays("critic_")
        return {"rules": str(rules), "game": fixed(self.game), "table": self.table, **networks}

    @property
    def layout(self) -> Layout:
        return layout_of(self.game)

    def knows(self, rules: Rules) -> bool:
        return fits_kernel(rules) and fixed(to_game(rules)) == fixed(self.game)


def fixed(game: Game) -> tuple[int, ...]:
    """What a network must be trained for: all but the options."""
    return game[:FIXED_FIELDS]


@cache
def layout_of(game: Game) -> Layout:
    """The sizes are found by writing one position."""
    standing, choices, turned = first_standing(0), choices_in(game), lowest(game.pack)
    sight = Sight(game, 0, 0, 0, turned, 0, standing, Trick(), [])
    features = observe(sight, bytearray(_ROOM), [0] * choices, [False] * choices)
    blank: Any = [0] * DECK_LENGTH
    setup = Setup(game, blank, suit_of(turned))
    described = describe(bytearray(_ROOM), start(setup, 0, None), standing, setup, NOBODY)
    return Layout(observe, describe, features, described, choices, 2 * choices)
