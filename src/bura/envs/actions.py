"""Actions as numbers. They are the kernel's moves, so a number picks cards by place in the hand."""

from operator import index
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import to_bits
from bura.kernel.moves import MOVES, to_move
from bura.kernel.scope import require_single_deal
from bura.rules import Action, IllegalAction, View

ACTIONS = MOVES


def numbered(legal: tuple[Action, ...]) -> dict[int, Action]:
    """All the legal actions of a turn by number, in rising order."""
    # Any card may be led or discarded, so together they name the whole hand.
    hand = to_bits({card for action in legal for card in action.cards})
    return dict(sorted((to_move(action, hand), action) for action in legal))


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal number. All are 0 off turn."""
    require_single_deal("bura.envs.action_mask", view.rules)
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(numbered(view.legal))] = 1
    return mask


def to_number(action: Action | str, view: View) -> int:
    """The number of a legal action. Raises `IllegalAction` or `NotationError`."""
    require_single_deal("bura.envs.to_number", view.rules)
    if isinstance(action, str):
        action = Action.parse(action)
    if refused := view.objection(action):
        raise IllegalAction(str(action), refused)
    return to_move(action, to_bits(view.hand))


def from_number(number: SupportsIndex, view: View) -> Action:
    """The legal action of that number. Raises `ValueError` if there is none."""
    require_single_deal("bura.envs.from_number", view.rules)
    return pick(number, numbered(view.legal))


def pick(number: SupportsIndex, legal: dict[int, Action]) -> Action:
    if index(number) not in legal:
        listed = ", ".join(f"{known} ({action})" for known, action in legal.items())
        raise ValueError(f"action {number} is not legal here; legal are: {listed or 'none'}")
    return legal[index(number)]
