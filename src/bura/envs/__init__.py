"""Bura for learning agents: OpenSpiel, PettingZoo and a batched NumPy environment.

All three take any rules of the family, number their actions alike, and give the same observation.
"""

from importlib import import_module
from types import ModuleType

from bura.envs.actions import ACTIONS, action_count, action_mask, from_number, to_number
from bura.envs.observation import OBSERVATION_SIZE, observation_size, observe, split_observation

__all__ = [
    "ACTIONS",
    "OBSERVATION_SIZE",
    "action_count",
    "action_mask",
    "from_number",
    "observation_size",
    "observe",
    "split_observation",
    "to_number",
]


def __getattr__(name: str) -> ModuleType:
    """Load an environment on first use, because each needs a heavy library of its own."""
    if name in ("batch", "openspiel", "pettingzoo"):
        return import_module(f"bura.envs.{name}")
    raise AttributeError(f"module 'bura.envs' has no attribute {name!r}")
