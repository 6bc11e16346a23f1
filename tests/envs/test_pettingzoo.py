import pickle
import random

import numpy as np
import pytest

from bura import Match, Rules, envs
from tests.decks import DEALT_MOSCOW, TRUE_CLAIM
from tests.envs.test_family import each_game
from tests.reference import read_lines

checks = pytest.importorskip("pettingzoo.test")


def dealt(deck, **options):
    env = envs.pettingzoo.env(**options)
    env.reset(options={"deck": deck})
    return env


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        assert is_over
        env.step(None)
    return [rewards[agent] for agent in env.possible_agents]


# A finished agent has no legal action, and its mask says so.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("bura_wins", ["deal", "trick"])
def test_it_passes_the_api_test(bura_wins):
    checks.api_test(envs.pettingzoo.env(rules=Rules(bura_wins=bura_wins)))


def test_it_passes_the_seed_and_render_tests():
    checks.seed_test(envs.pettingzoo.env)
    checks.render_test(envs.pettingzoo.env)


def test_it_agrees_with_the_reference_deals():
    for case in read_lines("deals.jsonl"):
        env = dealt(case["deck"], rules=Rules(bura_wins=case["bura_wins"]))
        for step in case["steps"]:
            seen, reward, is_over, _, _ = env.last()
            assert (env.agent_selection, reward, is_over) == (f"player_{step['turn']}", 0, False)
            view = env.unwrapped.view(env.agent_selection)
            numbers = np.flatnonzero(seen["action_mask"])
            legal = {str(envs.from_number(number, view)): number for number in numbers}
            assert set(legal) == set(step["legal"])
            assert envs.split_observation(seen["observation"])["stock"].sum() == step["stock"]
            env.step(legal[step["action"]])
        assert (
            final_rewards(env) == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[case["result"]["winner"]]
        )


def test_a_shuffle_that_ends_as_it_is_dealt_is_dealt_again():
    env, decks = envs.pettingzoo.env(), set()
    for seed in range(400):
        env.reset(seed=seed)
        assert not any(env.terminations.values())
        decks.add(env.unwrapped.deal.deck)
    assert len(decks) == 400


def test_a_given_deck_that_ends_as_it_is_dealt_pays_at_once():
    assert final_rewards(dealt(DEALT_MOSCOW)) == [1, -1]


def test_the_waiting_agent_sees_its_own_hand_and_has_no_action():
    seen = dealt(TRUE_CLAIM).observe("player_1")
    assert envs.split_observation(seen["observation"])["hand"][:, :9].argmax(1).tolist() == [
        1,
        7,
        7,
    ]
    assert not seen["action_mask"].any()


def test_an_illegal_action_raises_and_the_deal_goes_on():
    env = dealt(TRUE_CLAIM)
    with pytest.raises(ValueError, match="action 3 is not legal"):
        env.step(3)
    env.step(6)
    assert list(map(str, env.unwrapped.deal.actions)) == ["lead Ts As"]


def test_pettingzoos_wrapper_can_make_an_illegal_action_lose_instead():
    from pettingzoo.utils.wrappers import TerminateIllegalWrapper

    env = TerminateIllegalWrapper(envs.pettingzoo.raw_env(), illegal_reward=-1)
    env.reset(seed=1)
    env.step(0)
    assert final_rewards(env) == [-1, 0]


def test_rendering_shows_the_table_as_the_agent_to_act_sees_it():
    env = dealt(TRUE_CLAIM, render_mode="ansi")
    env.step(6)
    assert env.render() == "seat 1, trump 6h, stock 30, seat 1 to act\nhand: 7c Tc Td\ntable: Ts As"


def test_a_pickled_environment_goes_on_to_the_same_deals():
    env = dealt(TRUE_CLAIM)
    copy = pickle.loads(pickle.dumps(env))
    env.reset()
    copy.reset()
    assert copy.unwrapped.deal == env.unwrapped.deal


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@each_game
def test_every_game_passes_the_api_and_seed_tests(rules):
    checks.api_test(envs.pettingzoo.env(rules=rules), num_cycles=100)
    checks.seed_test(lambda: envs.pettingzoo.env(rules=rules), num_cycles=30)


@each_game
def test_an_episode_is_a_whole_match_and_only_its_end_pays(rules):
    env, rng = envs.pettingzoo.env(rules=rules), random.Random(1)
    env.reset(seed=1)
    while (match := env.unwrapped.match).winners is None:
        seen, reward, is_over, _, _ = env.last()
        view = match.view(match.turn)
        assert (env.agent_selection, reward, is_over) == (f"player_{match.turn}", 0, False)
        assert (seen["observation"] == envs.observe(view)).all()
        action = rng.choice(view.legal)
        env.step(envs.to_number(action, view))
        assert env.unwrapped.match.deals[len(match.deals) - 1] == match.play(action).present
    paid = final_rewards(env)
    assert sum(paid) == 0
    assert tuple(seat for seat, reward in enumerate(paid) if reward > 0) == match.winners


def test_a_match_goes_on_after_a_given_deck_that_ends_as_it_is_dealt():
    env = dealt(DEALT_MOSCOW, rules=Rules(to=21))
    assert env.unwrapped.match.deals[0] == Match.start(Rules(to=21)).deal(DEALT_MOSCOW).present
    assert env.last()[0]["action_mask"].any()
