"""Information-set Monte Carlo tree search: a fair baseline that has learned nothing.

A node belongs to what the seat to move knows, never to a world, so no plan can depend on a card
that its player has not seen.
"""

from math import log, sqrt
from typing import NamedTuple

import numpy as np

from bura.bots.bot import require_rules, require_turn
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.compilable import compilable
from bura.kernel.compiler import compiled
from bura.kernel.deck import accumulate
from bura.kernel.game import NOBODY
from bura.kernel.moves import (
    DISCARD,
    MOLODKA,
    SLOTS,
    cards_of,
    legal_menu,
    menu_move,
    menu_size,
    to_action,
)
from bura.kernel.sight import Sight, for_compiled_code, tally, to_sight
from bura.kernel.state import PLAYING, Setup, State, after, to_setup, winner
from bura.kernel.tables import MOST_MOVES
from bura.kernel.worlds import World, sample_state
from bura.kernel.yardsticks import steady_move
from bura.rules import Action, Rules, View

SIMULATIONS = 2000

_EXPLORATION = 0.7
_LONGEST_MENU = 8
_NODES = 4096  # a power of two, and more than the one node that each simulation adds
# Rounded, because the last bit of a logarithm differs between maths libraries.
_LOGS = np.array([round(1024 * log(max(visits, 1))) / 1024 for visits in range(SIMULATIONS + 1)])


class _Tree(NamedTuple):
    """An open hash table of nodes, and room for one path down it."""

    keys: Ints
    visits: Ints  # by node and place in the menu
    half_points: Ints
    path: Ints  # a row for each step: node, place in the menu, seat


class Ismcts:
    name = "ismcts@1"

    def knows(self, rules: Rules) -> bool:
        return rules.has_standard_deals and not rules.raises

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        view = view.as_single_deal()
        if len(view.legal) == 1:
            return view.legal[0]
        sight = for_compiled_code(to_sight(view))
        tree = _Tree(
            np.zeros(_NODES, np.int64),
            np.zeros((_NODES, _LONGEST_MENU), np.int64),
            np.zeros((_NODES, _LONGEST_MENU), np.int64),
            np.zeros((MOST_MOVES, 3), np.int64),
        )
        return to_action(_search(sight, tree, World.empty(), to_key(seed)), sight.hand)


@compiled
def _search(sight: Sight, tree: _Tree, world: World, key: int) -> int:
    known, menu = tally(sight), 0
    for simulation in range(SIMULATIONS):
        # 1. Draw a world that agrees with the view.
        state = sample_state(sight, known, world, random_bits(key, simulation))
        accumulate(sight.game, world.deck)
        setup = to_setup(sight.game, world.deck)
        menu = legal_menu(sight.game, sight.hand, sight.table, setup.trumps)
        # 2. Go down the tree until a move is new.
        state, depth = _descend(state, setup, tree)
        # 3. Let `steady` finish the deal.
        while state.ending == PLAYING:
            state = after(state, steady_move(state, setup), setup, None)
        # 4. Tell each node on the way how it went for its own seat.
        won = winner(sight.game, state)
        for step in tree.path[:depth]:
            tree.visits[step[0], step[1]] += 1
            tree.half_points[step[0], step[1]] += 1 if won == NOBODY else 2 * (won == step[2])
    visits, best = tree.visits[tree.path[0, 0]], 0
    for index in range(menu_size(menu)):
        best = index if visits[index] > visits[best] else best
    return menu_move(menu, best)


@compilable
def _descend(state: State, setup: Setup, tree: _Tree) -> tuple[State, int]:
    # Each seat's story is a hash of all that it has witnessed since the root.
    stories, depth, is_new = (1, 2), 0, False
    while state.ending == PLAYING and not is_new:
        hand = state.hands[0]
        story = random_bits(stories[state.turn], hand)
        node = _find(tree, story | 1)
        menu = legal_menu(setup.game, hand, state.table, setup.trumps)
        index = _most_promising(tree, node, menu_size(menu))
        is_new = tree.visits[node, index] == 0
        tree.path[depth, 0], tree.path[depth, 1], tree.path[depth, 2] = node, index, state.turn
        depth += 1

        move = menu_move(menu, index)
        kind = move & ~SLOTS
        cards = hand if move == MOLODKA else cards_of(move, hand, setup.game.hand_size)
        own = random_bits(story, move)
        other = random_bits(stories[1 - state.turn], kind if kind == DISCARD else cards << 7 | kind)
        stories = (other, own) if state.turn else (own, other)
        state = after(state, move, setup, None)
    return state, depth


@compilable
def _find(tree: _Tree, key: int) -> int:
    node = key >> 1 & _NODES - 1
    while tree.keys[node] != key and tree.keys[node] != 0:
        node = node + 1 & _NODES - 1
    tree.keys[node] = key
    return node


@compilable
def _most_promising(tree: _Tree, node: int, moves: int) -> int:
    """UCB1, once each move has been tried."""
    total = 0
    for index in range(moves):
        if tree.visits[node, index] == 0:
            return index
        total += tree.visits[node, index]
    best, highest = 0, -1.0
    for index in range(moves):
        visits = tree.visits[node, index]
        mean = tree.half_points[node, index] / (2 * visits)
        bound = mean + _EXPLORATION * sqrt(_LOGS[total] / visits)
        if bound > highest:
            best, highest = index, bound
    return best
