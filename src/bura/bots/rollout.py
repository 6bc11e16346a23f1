"""A baseline for every game: try each move in many worlds, with `steady` finishing the deal.

It knows nothing of scores. Like the yardsticks, it never raises and always accepts.
"""

import numpy as np

from bura.bots.bot import require_rules, require_turn
from bura.kernel.bits import Ints, points
from bura.kernel.chance import random_bits, to_key
from bura.kernel.compilable import inlined
from bura.kernel.compiler import compiled
from bura.kernel.deck import accumulate
from bura.kernel.game import NOBODY, Game, fits_kernel
from bura.kernel.moves import LONGEST_MENU, legal_menu, menu_move, menu_size, to_action
from bura.kernel.sight import Sight, for_compiled_code, tally, to_sight
from bura.kernel.standing import WHOLE_GAME
from bura.kernel.state import COUNTED, PLAYING, State, after, rotated, to_setup, winner
from bura.kernel.worlds import World, sample_state
from bura.kernel.yardsticks import steady_move
from bura.rules import Action, Rules, View
from bura.rules.raising import ACCEPT

WORLDS = 200


class Rollout:
    name = "rollout@1"

    def knows(self, rules: Rules) -> bool:
        return fits_kernel(rules)

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        if view.offer:
            return ACCEPT
        sight, totals = for_compiled_code(to_sight(view)), np.zeros(LONGEST_MENU, np.int64)
        return to_action(_search(sight, World.empty(), totals, to_key(seed)), sight.hand)


@compiled
def _search(sight: Sight, world: World, totals: Ints, key: int) -> int:
    game, known, menu = sight.game, tally(sight), 0
    for number in range(WORLDS):
        present = sample_state(sight, known, world, random_bits(key, number))
        accumulate(game, world.deck)
        setup = to_setup(game, world.deck)
        menu = legal_menu(game, sight.hand, sight.table, setup.trumps)
        for index in range(menu_size(menu)):
            state, move = present, menu_move(menu, index)
            while state.ending == PLAYING:
                state = after(state, move, setup, None)
                move = steady_move(state, setup) if state.ending == PLAYING else move
            totals[index] += _my_share(game, state)
    best = 0
    for index in range(menu_size(menu)):
        best = index if totals[index] > totals[best] else best
    return menu_move(menu, best)


@inlined
def _my_share(game: Game, state: State) -> int:
    side = winner(game, state)
    if side != NOBODY:
        return WHOLE_GAME * (side == 0)
    mine, theirs, third, _ = rotated(state.piles, game.sides, -state.turn)
    is_beaten = state.ending == COUNTED and points(mine) < max(points(theirs), points(third))
    return 0 if is_beaten else WHOLE_GAME // 2
