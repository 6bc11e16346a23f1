"""So narrow a figure takes a million deals, so the kernel's yardsticks play them."""

import numpy as np
import pytest

from bura import Rules
from bura.kernel.chance import random_bits
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle
from bura.kernel.game import NOBODY, to_game
from bura.kernel.state import PLAYING, after, start, to_setup, winner
from bura.kernel.yardsticks import novice_move, steady_move


@compiled
def score_of_steady(game, deck, deals):
    total = 0
    for number in range(deals):
        seat, bits = number % 2, random_bits(1, number)
        shuffle(game, deck, bits)
        setup = to_setup(game, deck)
        state = start(setup, 0, None)
        while state.ending == PLAYING:
            bits = random_bits(bits, 100)
            if state.turn == seat:
                move = steady_move(state, setup)
            else:
                move = novice_move(state, setup, bits)
            state = after(state, move, setup, None)
        won = winner(game, state)
        total += 1 if won == NOBODY else 2 * (won == seat)
    return total / (2 * deals)


@pytest.mark.slow
def test_steady_scores_86_6_percent_against_novice_to_within_0_2():
    score = score_of_steady(to_game(Rules()), np.zeros(DECK_LENGTH, np.int64), 1_000_000)
    assert score == pytest.approx(0.866, abs=0.002)
