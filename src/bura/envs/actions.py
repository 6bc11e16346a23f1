"""Actions as numbers. They are the kernel's moves, so a number picks cards by place in the hand."""

from operator import index
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import to_bits
from bura.kernel.moves import MOVES, to_move
from bura.rules import Action, IllegalAction, View

ACTIONS = MOVES


def numbered_actions(view: View) -> dict[int, Action]:
    """The legal actions by number, in rising order."""
    hand = to_bits(view.hand)
    return dict(sorted((to_move(action, hand), action) for action in view.legal))


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal number. All are 0 off turn."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(numbered_actions(view))] = 1
    return mask


def to_number(action: Action | str, view: View) -> int:
    """The number of a legal action. Raises `IllegalAction` or `NotationError`."""
    if isinstance(action, str):
        action = Action.parse(action)
    if refused := view.objection(action):
        raise IllegalAction(str(action), refused)
    return to_move(action, to_bits(view.hand))


def from_number(number: SupportsIndex, view: View) -> Action:
    """The legal action of that number. Raises `ValueError` if there is none."""
    return pick(number, numbered_actions(view))


def pick(number: SupportsIndex, legal: dict[int, Action]) -> Action:
    if index(number) not in legal:
        listed = ", ".join(f"{known} ({action})" for known, action in legal.items())
        raise ValueError(f"action {number} is not legal here; legal are: {listed or 'none'}")
    return legal[index(number)]
