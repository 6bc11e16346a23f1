"""Naming an optional library that a command needs."""

from importlib.util import find_spec

from bura.cli.output import fail

_MODULES = {
    "bench": ("pyspiel", "pettingzoo", "rlcard", "pygame", "playwright"),
    "train": ("torch", "matplotlib"),
}


def require_extra(extra: str, purpose: str) -> None:
    if missing := [module for module in _MODULES[extra] if find_spec(module) is None]:
        fail(
            f"{purpose} needs {' and '.join(missing)}: "
            f'run pip install ".[{extra}]" in the project\'s folder'
        )
