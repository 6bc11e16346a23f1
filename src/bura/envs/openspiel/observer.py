"""A player's information state and observation. Both are made from their views alone."""

from math import prod

import numpy as np

from bura.envs.observation import Shapes, observe, parts_of, split_parts
from bura.envs.openspiel.state import BuraState
from bura.envs.text import position_text
from bura.kernel.bits import PACK_SIZE
from bura.kernel.game import to_game
from bura.rules import EventKind, Rules, View
from bura.rules.cards import PACK
from bura.rules.events import CALL_EVENTS
from bura.rules.raising import HIGHEST_VALUE

_KINDS = tuple(EventKind)  # the calls come last


def most_calls(rules: Rules) -> int:
    """In one deal: each raise, and its answer."""
    return 2 * (HIGHEST_VALUE - 1) if rules.raises else 0


class Observer:
    """With perfect recall, the observation is followed by a row for each event of the deal.

    Only the string recalls a match's earlier deals: rows for a hundred would be mostly empty.
    """

    def __init__(self, rules: Rules, has_perfect_recall: bool) -> None:
        shapes = parts_of(to_game(rules)) | (_history_parts(rules) if has_perfect_recall else {})
        self._has_perfect_recall = has_perfect_recall
        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.dict = split_parts(self.tensor, shapes)

    def set_from(self, state: BuraState, player: int) -> None:
        self.tensor.fill(0)
        if not state.match.deals:
            self.dict["seat"][player] = 1
            return
        view = state.view(player)
        observation = observe(view)
        self.tensor[: len(observation)] = observation
        if self._has_perfect_recall:
            self._write_history(view)

    def string_from(self, state: BuraState, player: int) -> str:
        if not state.match.deals:
            return f"seat {player}, shuffling"
        if self._has_perfect_recall:
            return state._position.recall(player)
        return position_text(state.view(player))

    def _write_history(self, view: View) -> None:
        seats = view.rules.seats
        for row, event in enumerate(view.history):
            self.dict["event_kind"][row, _KINDS.index(event.kind)] = 1
            self.dict["event_is_mine"][row] = event.seat == view.seat
            self.dict["event_cards"][row, [PACK.index(card) for card in event.cards if card]] = 1
            if seats > 2:
                self.dict["event_seat"][row, (event.seat - view.seat) % seats] = 1


def _history_parts(rules: Rules) -> Shapes:
    seats, cards = rules.seats, len(rules.pack)
    draws, tricks = cards - seats * rules.hand_size, cards // seats
    # Each hand, each draw, each seat's card and a take for each trick, and the claim or pass.
    # A Molodka adds fewer events than it saves by playing whole hands.
    events = seats + draws + (seats + 1) * tricks + 1 + most_calls(rules)
    parts: Shapes = {
        "event_kind": (events, len(_KINDS) - (0 if rules.raises else len(CALL_EVENTS))),
        "event_is_mine": (events,),
        "event_cards": (events, PACK_SIZE),
    }
    return parts | {"event_seat": (events, seats)} if seats > 2 else parts
