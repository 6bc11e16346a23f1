import random

import numpy as np
import pytest

from bura import NotationError, Rules, bots, envs
from bura.envs.batch import BatchEnv
from tests.decks import DEALT_BURA_AGAINST, DEALT_MOSCOW, TRUE_CLAIM
from tests.reference import read_lines
from tests.swap import twin


def random_actions(step, rng):
    """Claims are rare, so that deals run long."""
    lots = rng.random(step.masks.shape) + 1e-9
    lots[:, 16] *= 0.1
    return (lots * step.masks).argmax(axis=1)


def worth(result, seat):
    return 0 if result is None or result.winner is None else 1 if result.winner == seat else -1


@pytest.mark.parametrize("bura_wins", ["deal", "trick"])
def test_every_step_agrees_with_the_rules(bura_wins):
    env, rng = BatchEnv(8, rules=Rules(bura_wins=bura_wins)), np.random.default_rng(1)
    step, ended = env.reset(), 0
    deals = [env.deal(table) for table in range(env.size)]
    for _ in range(200):
        actions = random_actions(step, rng)
        before, step = step, env.step(actions)
        for table, deal in enumerate(deals):
            view = deal.view(deal.turn)
            assert before.seats[table] == deal.turn
            assert (before.observations[table] == envs.observe(view)).all()
            assert (before.masks[table] == envs.action_mask(view)).all()
            after = deal.play(envs.from_number(actions[table], view))
            assert step.dones[table] == (after.result is not None)
            assert step.rewards[table] == worth(after.result, deal.turn)
            deals[table] = env.deal(table) if after.result else after
        ended += step.dones.sum()
    assert ended > 30


def test_the_reference_deals_end_as_the_rules_say():
    for case in read_lines("deals.jsonl"):
        env = BatchEnv(1, rules=Rules(bura_wins=case["bura_wins"]))
        step, seat = env.reset(decks=[case["deck"]]), 0
        for expected in case["steps"]:
            seat = step.seats[0]
            assert (seat, step.dones[0]) == (expected["turn"], False)
            view = env.deal(0).view(seat)
            numbers = sorted(envs.to_number(action, view) for action in expected["legal"])
            assert np.flatnonzero(step.masks[0]).tolist() == numbers
            step = env.step([envs.to_number(expected["action"], view)])
        assert step.dones[0]
        assert step.rewards[0] == {seat: 1, 1 - seat: -1, None: 0}[case["result"]["winner"]]


def test_swapping_hidden_cards_changes_nothing_that_the_mover_is_given():
    env, rng, swapped = BatchEnv(1), np.random.default_rng(2), 0
    step, copy = env.reset(), BatchEnv(1)
    for number in range(80):
        if other := twin(env.deal(0), step.seats[0], random.Random(number)):
            seen = copy.reset(decks=[other.deck])
            for action in other.actions:
                seen = copy.step([envs.to_number(action, copy.deal(0).view(seen.seats[0]))])
            assert all((a == b).all() for a, b in zip(seen[:3], step[:3], strict=True))
            swapped += 1
        step = env.step(random_actions(step, rng))
    assert swapped > 40


def test_a_shuffle_that_ends_as_it_is_dealt_is_dealt_again():
    step = BatchEnv(2000).reset()
    assert step.masks.any(axis=1).all()
    assert not step.dones.any()


def test_a_given_deck_that_ends_as_it_is_dealt_is_reported_by_reset():
    step = BatchEnv(3).reset(decks=[DEALT_MOSCOW, DEALT_BURA_AGAINST, TRUE_CLAIM])
    assert (step.dones.tolist(), step.rewards.tolist()) == ([True, True, False], [1, -1, 0])
    assert step.masks.any(axis=1).all()


def test_against_an_opponent_you_change_seats_and_it_plays_as_it_always_does():
    env, rng, steady = BatchEnv(6, opponent="steady"), np.random.default_rng(3), bots.get("steady")
    step = env.reset()
    assert step.seats.tolist() == [0, 1, 0, 1, 0, 1]
    for _ in range(60):
        deals, actions = [env.deal(table) for table in range(6)], random_actions(step, rng)
        seats, step = step.seats, env.step(actions)
        assert (step.seats == seats ^ step.dones).all()
        for table, (deal, seat) in enumerate(zip(deals, seats.tolist(), strict=True)):
            deal = deal.play(envs.from_number(actions[table], deal.view(seat)))
            while deal.turn == 1 - seat:
                deal = deal.play(steady.choose(deal.view(deal.turn), 0))
            assert step.rewards[table] == worth(deal.result, seat)
            assert step.dones[table] if deal.result else env.deal(table) == deal


def test_random_play_does_worse_against_a_stronger_opponent():
    def mean_reward(opponent):
        env, rng = BatchEnv(200, opponent=opponent), np.random.default_rng(4)
        step, rewards = env.reset(), []
        for _ in range(30):
            step = env.step(random_actions(step, rng))
            rewards.extend(step.rewards[step.dones])
        return np.mean(rewards)

    assert mean_reward("champion") < mean_reward("novice") - 0.2


def test_the_seed_fixes_each_table_whatever_the_size():
    small, large = BatchEnv(2, seed=5), BatchEnv(50, seed=6)
    first = small.reset().observations
    assert (large.reset().observations[:2] != first).any()
    assert (large.reset(seed=5).observations[:2] == first).all()
    assert (small.reset().observations != first).any()


@pytest.mark.parametrize("wrong", [0, 23, 24, 65, -1, -63])
def test_one_illegal_action_is_named_and_no_table_moves(wrong):
    env = BatchEnv(3)
    step = env.reset()
    step.masks[:] = True
    with pytest.raises(ValueError, match=f"action {wrong} is not legal at table 2; legal are"):
        env.step([1, 1, wrong])
    assert env.deal(0).actions == ()


def test_misuse_is_refused_with_its_cause():
    env = BatchEnv(2)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([1, 1])
    env.reset()
    for actions in ([1], [[1], [1]], [1.0, 1.0], [True, True]):
        with pytest.raises(ValueError, match="actions are 2 integers"):
            env.step(actions)
    with pytest.raises(ValueError, match="a deck for each of the 2 tables, not 1"):
        env.reset(decks=[TRUE_CLAIM])
    with pytest.raises(NotationError, match="lacks"):
        env.reset(decks=[TRUE_CLAIM, "As Ks"])
    with pytest.raises(ValueError, match="1 or more"):
        BatchEnv(0)
    with pytest.raises(ValueError, match="ismcts@1 cannot play in batches"):
        BatchEnv(1, opponent="ismcts")
