"""The observation and legal actions of every table, in compiled code."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bura.envs.actions import ACTIONS
from bura.envs.observation import OBSERVATION_SIZE, write_observation
from bura.kernel.bits import Ints, suit_of
from bura.kernel.compiler import compiled
from bura.kernel.moves import legal_menu, menu_move, menu_size
from bura.kernel.tables import Tables, sight_at


def observe_all(tables: Tables) -> tuple[NDArray[np.int8], NDArray[np.bool_], Ints]:
    """Each mover's observation and mask, and the mask again as the bits of one integer."""
    size = len(tables.states)
    seen = (
        np.zeros((size, OBSERVATION_SIZE), np.int8),
        np.zeros((size, ACTIONS), np.bool_),
        np.zeros(size, np.int64),
    )
    _observe(tables, *seen)
    return seen


@compiled
def _observe(tables: Tables, observations: Any, masks: Any, legal: Ints) -> None:
    for row in range(len(legal)):
        sight = sight_at(tables, row)
        write_observation(sight, observations[row])
        menu = legal_menu(sight.hand, sight.table, suit_of(sight.trump_card))
        for index in range(menu_size(menu)):
            move = menu_move(menu, index)
            masks[row, move] = True
            legal[row] |= 1 << move
