"""A second implementation of every game, on bitboards, compiled with Numba.

Importing this package loads no compiler. Only `tables`, `worlds` and `random_play` do: the rest
runs as plain Python at a live table, and the same source is compiled into the batched code.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bura.kernel.claims import claim_chance
    from bura.kernel.random_play import Playouts, playouts
    from bura.kernel.worlds import sample_worlds

__all__ = ["Playouts", "claim_chance", "playouts", "sample_worlds"]

_MODULES = {
    "Playouts": "random_play",
    "claim_chance": "claims",
    "playouts": "random_play",
    "sample_worlds": "worlds",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'bura.kernel' has no attribute {name!r}")
    return getattr(import_module(f"bura.kernel.{_MODULES[name]}"), name)
