"""What a player may say on their turn, and its notation."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bura.rules.cards import Card, Cards, parse_cards
from bura.rules.errors import Flaw, NotationError
from bura.rules.text import INVISIBLE, as_latin, fold, trim


class ActionKind(StrEnum):
    LEAD = "lead"
    BEAT = "beat"
    DISCARD = "discard"
    MOLODKA = "molodka"
    CLAIM = "claim"
    PASS = "pass"
    RAISE = "raise"
    ACCEPT = "accept"
    FOLD = "fold"


KINDS_WITH_CARDS = (ActionKind.LEAD, ActionKind.BEAT, ActionKind.DISCARD)
# These belong to the match. A deal knows nothing of them.
CALLS = frozenset((ActionKind.RAISE, ActionKind.ACCEPT, ActionKind.FOLD))

_LONGEST_REMEMBERED = 32
_KINDS = {kind.value: kind for kind in ActionKind}
_FIRST_WORD = re.compile(rf"(?:[^\W\d_]|[{INVISIBLE}])+")
_BRACKETED = re.compile(r"[(\[](.*)[)\]]", re.DOTALL)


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
            raise NotationError.of(Flaw.NEEDS_CARDS, kind=self.kind.value)
        if self.kind not in KINDS_WITH_CARDS and self.cards:
            raise NotationError.of(Flaw.TAKES_NO_CARDS, kind=self.kind.value)
        if len(set(self.cards)) < len(self.cards):
            raise NotationError.of(Flaw.CARD_TWICE, typed=str(self))

    @staticmethod
    def parse(text: str) -> "Action":
        """Read an action as people type it: `Lead A♠, 10♠` is `lead Ts As`."""
        return _parse_short(text) if len(text) <= _LONGEST_REMEMBERED else _parse(text)

    def __str__(self) -> str:
        return _text(self.kind, self.cards)

    def __repr__(self) -> str:
        return f"Action.parse('{self}')"


def as_action(action: Action | str) -> Action:
    if isinstance(action, str):
        return Action.parse(action)
    if not isinstance(action, Action):
        raise TypeError(f"an action is an Action or its text, not {type(action).__name__}")
    return action


def split_kind(text: str) -> tuple[ActionKind | None, str]:
    """The kind of action that the text begins with, if any, and the rest as it was typed."""
    word = _FIRST_WORD.match(text := trim(text))
    kind = _KINDS.get(as_latin(fold(word[0]))) if word else None
    return (kind, text[word.end() :]) if word and kind else (None, text)


@lru_cache(maxsize=1 << 13)
def _text(kind: ActionKind, cards: Cards) -> str:
    return " ".join((kind, *map(str, cards)))


def _parse(text: str) -> Action:
    kind, rest = split_kind(text)
    if kind is None:
        raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)
    rest = trim(rest, ":：.．!?؟…")
    cards = parse_cards(inner[1] if (inner := _BRACKETED.fullmatch(rest)) else rest)
    if len(set(cards)) < len(cards):
        raise NotationError.of(Flaw.CARD_TWICE, typed=text)
    return Action(kind, cards)


_parse_short = lru_cache(maxsize=1 << 12)(_parse)
