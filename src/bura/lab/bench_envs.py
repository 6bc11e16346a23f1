"""The environments' speed beside PettingZoo's smallest card game, observations included."""

import random
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np

from bura.envs.batch import BatchEnv
from bura.lab.bench import Figures, median_ratio, rates_of

_TABLES = 1024
_BATCH_STEPS = 1000
_AEC_STEPS = 10_000


def envs_suite() -> Figures:
    """Random legal play on one thread. Choosing the actions and dealing again are timed too."""
    from pettingzoo.classic.rlcard_envs import leduc_holdem  # what leduc_holdem_v4 names

    from bura.envs import pettingzoo

    batch, aec, leduc = rates_of(
        _batch_job(), _aec_job(pettingzoo.env()), _aec_job(leduc_holdem.env())
    )
    return {
        "batch_steps_per_second": median(batch),
        "pettingzoo_steps_per_second": median(aec),
        "leduc_steps_per_second": median(leduc),
        "batch_to_leduc": median_ratio(batch, leduc),
    }


def _batch_job() -> Callable[[], int]:
    env, rng = BatchEnv(_TABLES), np.random.default_rng(1)

    def play() -> int:
        masks = env.reset().masks
        for _ in range(_BATCH_STEPS):
            lots = rng.integers(1, 1 << 16, masks.shape, np.uint16)
            masks = env.step((lots * masks).argmax(axis=1)).masks
        return _TABLES * _BATCH_STEPS

    return play


def _aec_job(env: Any) -> Callable[[], int]:
    rng = random.Random(1)
    env.reset(seed=1)

    def play() -> int:
        """A finished agent's empty step counts as a step, which favours this side."""
        for _ in range(_AEC_STEPS):
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            if not env.agents:
                env.reset()
        return _AEC_STEPS

    return play
