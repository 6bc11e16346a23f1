"""A player's information state and observation. Both are made from their view alone."""

from math import prod

import numpy as np

from bura.envs.observation import OBSERVATION_SIZE, PARTS, observe, split_parts
from bura.envs.openspiel.state import BuraState
from bura.envs.text import history_text, position_text
from bura.kernel.bits import HAND_SIZE, PACK_SIZE
from bura.kernel.sight import MOST_TRICKS
from bura.rules import EventKind, View
from bura.rules.cards import PACK
from bura.rules.events import CALL_EVENTS

_KINDS = tuple(kind for kind in EventKind if kind not in CALL_EVENTS)
# Two hands, each draw, a lead, an answer and a take for each trick, and the claim or pass.
_MOST_EVENTS = 2 + (PACK_SIZE - 2 * HAND_SIZE) + 3 * MOST_TRICKS + 1
_HISTORY_PARTS = {
    "event_kind": (_MOST_EVENTS, len(_KINDS)),
    "event_is_mine": (_MOST_EVENTS,),
    "event_cards": (_MOST_EVENTS, PACK_SIZE),
}


class Observer:
    """With perfect recall, the observation is followed by a row for each event witnessed."""

    def __init__(self, has_perfect_recall: bool) -> None:
        shapes = PARTS | _HISTORY_PARTS if has_perfect_recall else PARTS
        self._has_perfect_recall = has_perfect_recall
        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.dict = split_parts(self.tensor, shapes)

    def set_from(self, state: BuraState, player: int) -> None:
        self.tensor.fill(0)
        if state.deal is None:
            self.dict["seat"][player] = 1
            return
        view = state.view(player)
        self.tensor[:OBSERVATION_SIZE] = observe(view)
        if self._has_perfect_recall:
            self._write_history(view)

    def string_from(self, state: BuraState, player: int) -> str:
        if state.deal is None:
            return f"seat {player}, shuffling"
        return (history_text if self._has_perfect_recall else position_text)(state.view(player))

    def _write_history(self, view: View) -> None:
        for row, event in enumerate(view.history):
            self.dict["event_kind"][row, _KINDS.index(event.kind)] = 1
            self.dict["event_is_mine"][row] = event.seat == view.seat
            self.dict["event_cards"][row, [PACK.index(card) for card in event.cards if card]] = 1
