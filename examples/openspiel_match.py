"""OpenSpiel's own ISMCTS bot against `champion`, each deck from both seats.

Run it as `python examples/openspiel_match.py [DEALS [SIMULATIONS]]`, with the `openspiel` extra.
"""

import statistics
import sys
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from bura.envs.openspiel import BuraBot

DEALS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
SIMULATIONS = int(sys.argv[2]) if len(sys.argv) > 2 else 100

game, chance = pyspiel.load_game("python_bura"), np.random.RandomState(1)
rollouts = RandomRolloutEvaluator(random_state=chance)
searcher = ISMCTSBot(game, rollouts, uct_c=1.4, max_simulations=SIMULATIONS, random_state=chance)
# Its own sampler takes no seed. This one draws the same worlds in every run.
searcher.set_resampler(lambda state, player: state.resample_from_infostate(player, chance.uniform))
champion = BuraBot("champion", seed=1)


def score(dealt, seat):
    """The searcher's score from that seat: 1, a half or 0."""
    state = dealt.clone()
    while not state.is_terminal():
        bot = searcher if state.current_player() == seat else champion
        state.apply_action(bot.step(state))
    return (state.returns()[seat] + 1) / 2


pairs = []
for _ in range(DEALS // 2):
    dealt = game.new_initial_state()
    while dealt.is_chance_node():
        dealt.apply_action(chance.choice(dealt.legal_actions()))
    pairs.append((score(dealt, 0) + score(dealt, 1)) / 2)

mean, margin = statistics.mean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
print(f"ISMCTS scores {mean:.1%} +/- {margin:.1%} against champion in {2 * len(pairs)} deals.")
print(f"It ran {SIMULATIONS} simulations a move; {time.process_time():.0f} s of CPU in all.")
