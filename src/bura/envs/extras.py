"""Naming the optional library that an adapter needs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Goes around an adapter's imports. The adapter and its extra have the same name."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"bura.envs.{extra} needs {error.name}: "
            f'run pip install ".[{extra}]" in the project\'s folder',
            name=error.name,
        ) from error
