"""Luck: what the cards gave, measured with every card up.

The luck of a draw is the win chance after it, less the mean over what might have been drawn
instead. So it averages zero whoever plays, and however wrong the critic may be. The luck of the
deal is the win chance after it less a half, so it includes having the first lead.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bura.bots.network import Floats
from bura.bots.v1.critic import CRITIC_FEATURES, describe
from bura.coach.critic import mover_chances
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits
from bura.kernel.deck import TOP, single_cards, to_deck
from bura.kernel.game import NOBODY, Game, to_game
from bura.kernel.moves import to_move
from bura.kernel.standing import first_standing
from bura.kernel.state import PLAYING, Setup, State, after, start, to_setup, winner
from bura.rules import Deal


def measure_luck(deal: Deal) -> tuple[list[float], list[float]]:
    """The first leader's win chance and luck: after the deal, then after each action and draw."""
    game = to_game(deal.rules)
    deck = to_deck(game, deal.deck)
    setup = _setup(game, deck)
    state = start(setup, 0, None)
    curve = [float(_first_seat_chances([(state, setup)])[0])]
    luck = [curve[0] - 0.5]
    for action in deal.actions:
        before, move = state, to_move(action, state.hands[0])
        state = after(before, move, setup, None)
        outcomes = [(state, setup)]
        if state.drawn > before.drawn:
            setups = [_setup(game, other) for other in other_decks(game, deck, before.drawn)]
            outcomes += [(after(before, move, other, None), other) for other in setups]
        chances = _first_seat_chances(outcomes)
        curve.append(float(chances[0]))
        luck.append(float(chances[0] - chances[1:].mean()) if len(chances) > 1 else 0.0)
    return curve, luck


def other_decks(game: Game, deck: Ints, drawn: int) -> Ints:
    """The deck with its stock in other orders, which do not depend on its real order.

    One shuffle is turned through all its rotations, so every card comes to every place equally
    often, and only the way that cards combine is left to chance.
    """
    cards = single_cards(game, deck)
    stock = np.sort(cards[drawn:-1])
    size = len(stock)
    shuffled = stock[random_bits(stock.sum(keepdims=True), np.arange(size)).argsort()]
    rotations = (np.arange(size)[:, None] + np.arange(size)) % size
    orders = np.tile(cards, (size, 1))
    orders[:, drawn:-1] = shuffled[rotations]
    decks = np.zeros((size, len(deck)), np.int64)
    laid_out = orders.reshape(size, -1, game.seats).cumsum(axis=1).reshape(orders.shape)
    decks[:, TOP : TOP + len(cards)] = laid_out
    return decks


def _setup(game: Game, deck: Ints) -> Setup:
    numbers: Any = deck.tolist()  # plain Python is quicker on its own integers
    return to_setup(game, numbers)


def _first_seat_chances(outcomes: Sequence[tuple[State, Setup]]) -> Floats:
    rows = [bytearray(CRITIC_FEATURES) for _ in outcomes]
    for row, (state, setup) in zip(rows, outcomes, strict=True):
        if state.ending == PLAYING:
            describe(row, state, first_standing(0), setup, NOBODY)
    chances = mover_chances(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1))
    for index, (state, setup) in enumerate(outcomes):
        if state.ending != PLAYING:
            chances[index] = {0: 1, 1: 0, NOBODY: 0.5}[winner(setup.game, state)]
        elif state.turn == 1:
            chances[index] = 1 - chances[index]
    return chances
