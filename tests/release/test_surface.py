"""What a release made public stays. Additions pass: `surface.py` says how to list them."""

from importlib.util import find_spec

import pytest

from tests.release import surface
from tests.release.surface import name_of, still_holds

_EXTRAS = {"bura.envs.openspiel": "pyspiel", "bura.envs.pettingzoo": "pettingzoo"}


def broken(promised, today):
    now = {name_of(line): line for line in today}
    return [
        f"{line} is now {now.get(name_of(line), 'gone')}"
        for line in promised
        if name_of(line) not in now or not still_holds(line, now[name_of(line)])
    ]


def test_nothing_public_has_been_dropped_or_changed():
    absent = [module for module, library in _EXTRAS.items() if not find_spec(library)]
    today = [*surface.command_line(), *surface.site()]
    for module in set(surface.MODULES) - set(absent):
        today += surface.python_names(module)
    promised = [line for line in surface.listed() if not any(name in line for name in absent)]
    assert promised
    assert broken(promised, today) == []


@pytest.mark.parametrize(
    "today", ["f(a, b=, *, c=)", "f(a=, b=, *, c=)", "f(a, b=, d=, *, c=, e=)", "f(a, b=, c=)"]
)
def test_an_addition_passes(today):
    assert broken(["f(a, b=, *, c=)"], [today, "g()"]) == []


@pytest.mark.parametrize(
    "today",
    [
        *("g(a, b=, *, c=)", "f", "f(a, b=)", "f(x, b=, *, c=)", "f(b=, a=, *, c=)"),
        *("f(a, b, *, c=)", "f(a, *, b=, c=)", "f(a, b=, *, c=, d)"),
    ],
)
def test_a_change_that_would_break_a_caller_fails(today):
    assert broken(["f(a, b=, *, c=)"], [today])
