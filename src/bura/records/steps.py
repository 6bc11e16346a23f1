"""A record's decks and actions, in the order that they came."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bura.rules.actions import Action
from bura.rules.cards import Cards


class LaterDeck(NamedTuple):
    actions_before: int
    deck: Cards


def steps(
    first: Cards, later: Sequence[LaterDeck], actions: Sequence[Action]
) -> Iterator[tuple[int, Cards | Action]]:
    """Each deck with its number, from 1, and each action with its index, from 0."""
    yield 1, first
    done = 0
    for number, (actions_before, deck) in enumerate(later, start=2):
        yield from enumerate(actions[done:actions_before], start=done)
        yield number, deck
        done = actions_before
    yield from enumerate(actions[done:], start=done)
