"""The plainest bluff, which self-play alone does not guard against."""

import numpy as np
import pytest

from bura import Rules
from bura.bots.v2.learned import MatchBot
from bura.bots.v2.shipped import model_for
from bura.kernel.moves import ACCEPT, RAISE, packed
from bura.lab.arena import play_match
from bura.lab.quick_network import QuickNetwork


class Bully(MatchBot):
    """The champion's cards and answers, and a raise on every turn that allows one."""

    def moves(self, seen, keys):
        raising, accepting = (packed(move, self.model.game.hand_size) for move in (RAISE, ACCEPT))
        raises = seen.is_open[:, raising] & ~seen.is_open[:, accepting]
        return np.where(raises, RAISE, super().moves(seen, keys))


@pytest.mark.parametrize(
    ("rules", "matches"),
    [
        ("to=7 raises=on", 1000),
        ("georgian3", 10_000),
        ("georgian5", 200),
        ("georgian5 seats=4", 200),
    ],
)
def test_raising_at_every_chance_loses_to_the_champion(rules, matches):
    rules = Rules.parse(rules)
    model = model_for(rules, "champion")
    bully, champion = (
        kind(kind.__name__, QuickNetwork.of(model.policy), model=model, solves_endings=False)
        for kind in (Bully, MatchBot)
    )
    assert play_match(bully, champion, matches, 1, rules).score < 0.5
