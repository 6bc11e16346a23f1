"""Two simple players whose play never changes, so that figures stay comparable.

Neither ever raises, and both always accept.
"""

from hashlib import sha256

from bura.bots.bot import require_turn
from bura.rules import Action, ActionKind, Rules, View
from bura.rules.cards import format_cards, total_points
from bura.rules.raising import ACCEPT, RAISE

_CLAIM = Action(ActionKind.CLAIM)
_STEADY_KINDS = (
    ActionKind.MOLODKA,
    ActionKind.BEAT,
    ActionKind.DISCARD,
    ActionKind.LEAD,
    ActionKind.PASS,
)


class Novice:
    """Plays at random, and claims only on face-up points."""

    name = "novice@1"

    def knows(self, rules: Rules) -> bool:
        return True

    def choose(self, view: View, seed: int = 0) -> Action:
        actions = _choices(view)
        # Not `random`, whose draws may change with Python. The position is mixed in so that
        # one seed used for a whole deal still gives independent choices.
        position = f"{seed}:{view.stock}:{format_cards(view.hand)}:{format_cards(view.table)}"
        return actions[int.from_bytes(sha256(position.encode()).digest()) % len(actions)]


class Steady:
    """Beats when it can, plays many cheap cards, and claims only on face-up points."""

    name = "steady@1"

    def knows(self, rules: Rules) -> bool:
        return True

    def choose(self, view: View, seed: int = 0) -> Action:
        trump = view.trump_card.suit
        actions = _choices(view)
        if len(actions) == 1:
            return actions[0]
        if view.holder is not None and view.rules.side_of(view.holder) == view.side:
            actions = [action for action in actions if action.kind is not ActionKind.BEAT]
        return min(
            actions,
            key=lambda action: (
                _STEADY_KINDS.index(action.kind),
                -len(action.cards),
                sum(card.suit == trump for card in action.cards),
                total_points(action.cards),
                sum(card.rank for card in action.cards),
                action.cards,
            ),
        )


def _choices(view: View) -> list[Action]:
    """The claim alone when it is sure, and otherwise everything but a claim or a raise."""
    require_turn(view)
    if view.offer:
        return [ACCEPT]
    if view.points[view.side] >= view.rules.target and _CLAIM in view.legal:
        return [_CLAIM]
    return [action for action in view.legal if action not in (_CLAIM, RAISE)]
