"""Marks the functions that compiled code may call, without loading the compiler."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Listener = Callable[[Callable[..., Any], bool], None]

_marked: list[tuple[Callable[..., Any], bool]] = []
_listeners: list[Listener] = []


def compilable(function: Function) -> Function:
    """Leave a function as plain Python, and let compiled code call it. It may not allocate."""
    return _mark(function, is_inlined=False)


def inlined(function: Function) -> Function:
    """As `compilable`, and always copied into its caller, so that tuples stay in registers."""
    return _mark(function, is_inlined=True)


def listen(listener: Listener) -> None:
    """Tell the listener of every marked function, past and to come, and whether it is inlined."""
    _listeners.append(listener)
    for function, is_inlined in _marked:
        listener(function, is_inlined)


def _mark(function: Function, is_inlined: bool) -> Function:
    _marked.append((function, is_inlined))
    for listener in _listeners:
        listener(function, is_inlined)
    return function
