"""Luck: what the cards gave, measured with every card up.

The luck of a draw is the win chance after it, less the mean over what might have been drawn
instead. So it averages zero whoever plays, and however wrong the critic may be. The luck of the
deal is the win chance after it less a half, so it includes having the first lead.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bura.bots.v1.network import Floats
from bura.coach.critic import CRITIC_FEATURES, NOBODY, describe, mover_chances
from bura.kernel.bits import PACK_SIZE, Ints
from bura.kernel.chance import random_bits
from bura.kernel.deck import to_deck
from bura.kernel.moves import to_move
from bura.kernel.state import PLAYING, Setup, State, after, half_points, start, to_setup
from bura.rules import Deal


def measure_luck(deal: Deal) -> tuple[list[float], list[float]]:
    """The first leader's win chance and luck: after the deal, then after each action and draw."""
    deck, bura_ends_deal = to_deck(deal.deck), int(deal.rules.bura_wins == "deal")
    setup = _setup(deck, bura_ends_deal)
    state = start(setup, None)
    curve = [float(_first_seat_chances([(state, setup)])[0])]
    luck = [curve[0] - 0.5]
    for action in deal.actions:
        before, move = state, to_move(action, state.mover.hand)
        state = after(before, move, setup, None)
        outcomes = [(state, setup)]
        if state.drawn > before.drawn:
            setups = [_setup(other, bura_ends_deal) for other in other_decks(deck, before.drawn)]
            outcomes += [(after(before, move, other, None), other) for other in setups]
        chances = _first_seat_chances(outcomes)
        curve.append(float(chances[0]))
        luck.append(float(chances[0] - chances[1:].mean()) if len(chances) > 1 else 0.0)
    return curve, luck


def other_decks(deck: Ints, drawn: int) -> Ints:
    """The deck with its stock in other orders, which do not depend on its real order.

    One shuffle is turned through all its rotations, so every card comes to every place equally
    often, and only the way that cards combine is left to chance.
    """
    cards = deck[2:] ^ deck[:-2]
    stock = np.sort(cards[drawn : PACK_SIZE - 1])
    size = len(stock)
    shuffled = stock[random_bits(stock.sum(keepdims=True), np.arange(size)).argsort()]
    rotations = (np.arange(size)[:, None] + np.arange(size)) % size
    decks = np.tile(np.concatenate(([0, 0], cards)), (size, 1))
    decks[:, 2 + drawn : -1] = shuffled[rotations]
    return decks.reshape(len(decks), -1, 2).cumsum(axis=1).reshape(decks.shape)


def _setup(deck: Ints, bura_ends_deal: int) -> Setup:
    numbers: Any = deck.tolist()  # plain Python is quicker on its own integers
    return to_setup(numbers, bura_ends_deal)


def _first_seat_chances(outcomes: Sequence[tuple[State, Setup]]) -> Floats:
    rows = [bytearray(CRITIC_FEATURES) for _ in outcomes]
    for row, (state, setup) in zip(rows, outcomes, strict=True):
        if state.ending == PLAYING:
            describe(row, state, setup, NOBODY)
    chances = mover_chances(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1))
    for index, (state, _) in enumerate(outcomes):
        if state.ending != PLAYING:
            chances[index] = half_points(state, 0) / 2
        elif state.turn == 1:
            chances[index] = 1 - chances[index]
    return chances
