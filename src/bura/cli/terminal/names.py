"""What the screen calls each seat and each side."""

from collections.abc import Iterable
from typing import NamedTuple

from bura.rules import Rules

PERSON = 0  # the person's seat, and so their side too

# In the order of play. The bot's own name would not tell its seats apart.
_COMPUTERS = {3: ("West", "East"), 4: ("West", "Partner", "East")}
_NUMBERS = {3: "three", 4: "four", 5: "five"}


class Names(NamedTuple):
    seats: tuple[str, ...]
    sides: tuple[str, ...]

    @staticmethod
    def at(rules: Rules, bot: str) -> "Names":
        seats = ("You", *_COMPUTERS.get(rules.seats, (bot,)))
        return Names(seats, ("Your side", "Their side") if has_partners(rules) else seats)

    def sides_do(self, sides: Iterable[int], you_do: str, one_does: str) -> str:
        """The sides with the form of the verb that suits them: `You and West win`, `East wins`."""
        names = [self.sides[side] for side in sides]
        return f"{listed(names)} {you_do if len(names) > 1 or names == ['You'] else one_does}"

    def within(self, side: int) -> str:
        """A side's name in the middle of a sentence."""
        name = self.sides[side]
        return name.lower() if side == PERSON or name not in self.seats else name


def has_partners(rules: Rules) -> bool:
    return rules.sides < rules.seats


def hand_size_in_words(rules: Rules) -> str:
    return _NUMBERS.get(rules.hand_size, str(rules.hand_size))


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
