"""Which format a game is written in."""

from bura.rules.house import Rules

NEWEST_FORMAT = 2


def format_of(rules: Rules, leader: int) -> int:
    """The oldest programs read only Format 1, so every game that it can hold stays in it."""
    return 1 if rules.is_classic and leader == 0 else NEWEST_FORMAT


def deck_key(number: int) -> str:
    """Under which `Record.lines` has the deck of that deal, counted from 1."""
    return "Deck" if number == 1 else f"Deck {number}"
