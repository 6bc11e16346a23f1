"""What a player may say on their turn, and its notation."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bura.rules.cards import Card, Cards, parse_cards
from bura.rules.errors import NotationError
from bura.rules.text import fold, quote


class ActionKind(StrEnum):
    LEAD = "lead"
    BEAT = "beat"
    DISCARD = "discard"
    MOLODKA = "molodka"
    CLAIM = "claim"
    PASS = "pass"


KINDS_WITH_CARDS = (ActionKind.LEAD, ActionKind.BEAT, ActionKind.DISCARD)

_LONGEST_REMEMBERED = 32
_ACTION = re.compile(rf"\s*({'|'.join(ActionKind)})(?![a-z]):?(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True, repr=False)
class Action:
    """An action. Its cards are kept in the pack's order, and `str(action)` is `lead Ts As`."""

    kind: ActionKind
    cards: Cards = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", ActionKind(self.kind))
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))
        if not all(isinstance(card, Card) for card in self.cards):
            raise TypeError("an action's cards are Card values: for text, use Action.parse")
        if self.kind in KINDS_WITH_CARDS and not self.cards:
            raise NotationError(f"'{self.kind}' needs cards, as in '{self.kind} Qs'")
        if self.kind not in KINDS_WITH_CARDS and self.cards:
            raise NotationError(f"'{self.kind}' takes no cards")
        if len(set(self.cards)) < len(self.cards):
            raise NotationError(f"{quote(str(self))} names a card twice")

    @staticmethod
    def parse(text: str) -> "Action":
        """Read an action as people type it: `Lead A♠, 10♠` is `lead Ts As`."""
        return _parse_short(text) if len(text) <= _LONGEST_REMEMBERED else _parse(text)

    def __str__(self) -> str:
        return " ".join((self.kind, *map(str, self.cards)))

    def __repr__(self) -> str:
        return f"Action.parse('{self}')"


def _parse(text: str) -> Action:
    match = _ACTION.match(fold(text))
    if match is None:
        raise NotationError(
            f"{quote(text.strip())} is not an action: begin with one of {', '.join(ActionKind)}"
        )
    return Action(ActionKind(match[1]), parse_cards(match[2].rstrip().removesuffix(".")))


_parse_short = lru_cache(maxsize=1 << 12)(_parse)
