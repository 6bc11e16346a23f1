"""A single deal of `standard` stays as released. The digests are of that release's output."""

import random
from hashlib import sha256

import numpy as np
import pytest

from bura import Deal, Rules, envs
from bura.envs.batch import BatchEnv
from tests.decks import TRUE_CLAIM

TRICK = Rules(bura_wins="trick")


def digest(items):
    texts = (
        f"{item.dtype} {item.tolist()}" if isinstance(item, np.ndarray) else repr(item)
        for item in items
    )
    return sha256("\n".join(texts).encode()).hexdigest()[:12]


def choose(numbers, rng):
    """Claims are rare, so that deals run long."""
    return rng.choices(numbers, [0.05 if number == 16 else 1 for number in numbers])[0]


def batch_output(opponent, rules):
    env, rng = BatchEnv(20, seed=3, opponent=opponent, rules=rules), random.Random(1)
    step = env.reset()
    for _ in range(60):
        yield from step
        step = env.step([choose(np.flatnonzero(mask).tolist(), rng) for mask in step.masks])


def pettingzoo_output():
    env, rng = envs.pettingzoo.env("ansi"), random.Random(1)
    for seed in range(10):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            yield from (agent, reward, env.render(), *seen.values())
            env.step(None if is_over else choose(np.flatnonzero(seen["action_mask"]).tolist(), rng))


def openspiel_output():
    game, rng = envs.openspiel.BuraGame(), random.Random(1)
    yield str(game), game.max_game_length(), game.max_chance_nodes_in_history()
    for _ in range(3):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions(), rng))
            yield str(state), state.returns(), state._position.__reduce__()[1]
            yield state.information_state_string(0), state.information_state_tensor(0)
            yield state.observation_string(1), state.observation_tensor(1)
            yield state.resample_from_infostate(1, lambda: 0.3).history()


@pytest.mark.parametrize(
    ("opponent", "rules", "expected"),
    [
        (None, Rules(), "54fe5fb80671"),
        ("novice", TRICK, "c72567835bf0"),
        ("steady", Rules(), "1d2496adb2f7"),
        ("sharp", TRICK, "d83228bec089"),
        ("champion", Rules(), "0c2202be43ef"),
    ],
)
def test_a_seeded_batch_gives_the_same_arrays(opponent, rules, expected):
    assert digest(batch_output(opponent, rules)) == expected


def test_seeded_pettingzoo_gives_the_same_observations_and_pictures():
    pytest.importorskip("pettingzoo")
    assert digest(pettingzoo_output()) == "7dabf2937eb3"


def test_openspiel_gives_the_same_strings_tensors_worlds_and_saved_states():
    pytest.importorskip("pyspiel")
    assert digest(openspiel_output()) == "de1c223475f8"


def test_an_agent_sees_the_first_leader_as_seat_0_as_it_did_in_training():
    usual, turned = Deal.from_deck(TRUE_CLAIM), Deal.from_deck(TRUE_CLAIM, leader=1)
    assert (envs.observe(turned.view(1)) == envs.observe(usual.view(0))).all()


def test_the_released_shapes_do_not_grow_with_the_rule_book():
    assert (envs.ACTIONS, envs.OBSERVATION_SIZE) == (24, 355)
    pytest.importorskip("pyspiel")
    assert envs.openspiel.BuraGame().information_state_tensor_size() == 4618
