"""Actions as numbers. They are the kernel's moves, so a number picks cards by place in the hand."""

from operator import index
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import to_bits
from bura.kernel.game import to_game
from bura.kernel.moves import CALL, FOLD, packed, to_move
from bura.rules import Action, IllegalAction, Rules, View
from bura.rules.actions import as_action
from bura.rules.house import STANDARD


def action_count(rules: Rules) -> int:
    """How many numbers there are under those rules."""
    return packed(FOLD + 1 if rules.raises else CALL, to_game(rules).hand_size)


ACTIONS = action_count(STANDARD)


def numbered(legal: tuple[Action, ...], rules: Rules) -> dict[int, Action]:
    """All the legal actions of a turn by number, in rising order."""
    # Any card may be led or discarded, so together they name the whole hand.
    hand, size = to_bits({card for action in legal for card in action.cards}), rules.hand_size
    return dict(sorted((packed(to_move(action, hand), size), action) for action in legal))


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal number. All are 0 off turn."""
    mask = np.zeros(action_count(view.rules), np.int8)
    mask[list(numbered(view.legal, view.rules))] = 1
    return mask


def to_number(action: Action | str, view: View) -> int:
    """The number of a legal action. Raises `IllegalAction` or `NotationError`."""
    action = as_action(action)
    if refused := view.objection(action):
        raise IllegalAction(str(action), refused)
    return packed(to_move(action, to_bits(view.hand)), view.rules.hand_size)


def from_number(number: SupportsIndex, view: View) -> Action:
    """The legal action of that number. Raises `ValueError` if there is none."""
    return pick(number, numbered(view.legal, view.rules))


def pick(number: SupportsIndex, legal: dict[int, Action]) -> Action:
    if index(number) not in legal:
        listed = ", ".join(f"{known} ({action})" for known, action in legal.items())
        raise ValueError(f"action {number} is not legal here; legal are: {listed or 'none'}")
    return legal[index(number)]
