"""Luck: what the cards gave, measured with every card up.

The luck of a draw is the win chance after it, less the mean over what might have been drawn
instead. So it averages zero whoever plays, and however wrong the critic may be. The luck of the
deal is the win chance after it, less the chance before.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from bura.bots.network import Floats
from bura.bots.v1.critic import CRITIC_FEATURES, describe
from bura.bots.v2.appraisal import chances_with_cards_up
from bura.coach.critic import mover_chances
from bura.coach.scope import match_model
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits
from bura.kernel.deck import TOP, single_cards, to_deck
from bura.kernel.game import NOBODY, Game, to_game
from bura.kernel.moves import CALL, FOLD, to_move
from bura.kernel.standing import Standing, actor, after_call, first_standing
from bura.kernel.state import FOLDED, PLAYING, Setup, State, after, ended, start, to_setup, winner
from bura.rules import Action, Deal
from bura.rules.match import MatchDeal
from bura.rules.scoring import Opening

Position = tuple[State, Standing, Setup]


def measure_luck(deal: Deal) -> tuple[list[float], list[float]]:
    """In a single deal of `standard`: the first leader's win chance and luck at each step."""
    curve, luck = _follow(deal, deal.actions, first_standing(0), _first_seat_chances, 0.5)
    return curve.tolist(), luck.tolist()


def measure_match_luck(played: MatchDeal, before: Sequence[float]) -> tuple[Floats, Floats]:
    """The same in any other game, with a column for each side, given their chances before."""
    critic = partial(chances_with_cards_up, match_model(played.deal.rules))
    standing = to_standing(played.opening)
    return _follow(played.deal, played.actions, standing, critic, np.array(before))


def to_standing(opening: Opening) -> Standing:
    first, second, third, *_ = (*opening.score, 0)
    score, is_crawford = (first, second, third, 0), int(opening.is_crawford)
    return Standing(score, opening.leader, opening.number, opening.value, is_crawford)


def _follow(
    deal: Deal,
    actions: Iterable[Action],
    standing: Standing,
    critic: Callable[[Sequence[Position]], Floats],
    chance_before: Floats | float,
) -> tuple[Floats, Floats]:
    """A row for the deal, and then one for each action with its draws."""
    game = to_game(deal.rules)
    deck = to_deck(game, deal.deck)
    setup = _setup(game, deck)
    state = start(setup, standing.leader, None)
    curve = [critic([(state, standing, setup)])[0]]
    luck = [curve[0] - chance_before]
    for action in actions:
        before, move = state, to_move(action, state.hands[0])
        if move >= CALL:
            standing = after_call(standing, move, actor(game, standing, state.turn), state.tricks)
            state = ended(state, FOLDED) if move == FOLD else state
        else:
            state = after(before, move, setup, None)
        outcomes = [(state, standing, setup)]
        if state.drawn > before.drawn:
            setups = [_setup(game, other) for other in other_decks(game, deck, before.drawn)]
            outcomes += [(after(before, move, other, None), standing, other) for other in setups]
        chances = critic(outcomes)
        curve.append(chances[0])
        luck.append(chances[0] - (chances[1:].mean(axis=0) if len(chances) > 1 else chances[0]))
    return np.array(curve), np.array(luck)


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


def _first_seat_chances(outcomes: Sequence[Position]) -> Floats:
    rows = [bytearray(CRITIC_FEATURES) for _ in outcomes]
    for row, (state, standing, setup) in zip(rows, outcomes, strict=True):
        if state.ending == PLAYING:
            describe(row, state, standing, setup, NOBODY)
    chances = mover_chances(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1))
    for index, (state, _, setup) in enumerate(outcomes):
        if state.ending != PLAYING:
            chances[index] = {0: 1, 1: 0, NOBODY: 0.5}[winner(setup.game, state)]
        elif state.turn == 1:
            chances[index] = 1 - chances[index]
    return chances
