"""Names in the OpenAPI description that were released, and so must not follow their classes."""

from collections.abc import Callable
from typing import TypeVar

Shape = TypeVar("Shape", bound=type)


def released_as(name: str) -> Callable[[Shape], Shape]:
    def rename(shape: Shape) -> Shape:
        shape.__name__ = shape.__qualname__ = name
        return shape

    return rename
