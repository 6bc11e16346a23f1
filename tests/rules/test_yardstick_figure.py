"""So narrow a figure takes a million deals, so the kernel's yardsticks play them."""

import numpy as np
import pytest

from bura.kernel.chance import random_bits
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle
from bura.kernel.state import PLAYING, after, half_points, start, to_setup
from bura.kernel.yardsticks import novice_move, steady_move


@compiled
def score_of_steady(deck, deals):
    total = 0
    for number in range(deals):
        seat, bits = number % 2, random_bits(1, number)
        shuffle(deck, bits)
        setup = to_setup(deck, 1)
        state = start(setup, None)
        while state.ending == PLAYING:
            bits = random_bits(bits, 100)
            if state.turn == seat:
                move = steady_move(state, setup.trumps)
            else:
                move = novice_move(state, setup.trumps, bits)
            state = after(state, move, setup, None)
        total += half_points(state, seat)
    return total / (2 * deals)


def test_steady_scores_86_6_percent_against_novice_to_within_0_2():
    score = score_of_steady(np.zeros(DECK_LENGTH, np.int64), 1_000_000)
    assert score == pytest.approx(0.866, abs=0.002)
