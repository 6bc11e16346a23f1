"""House rules: everything that two tables may agree on differently."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from bura.rules.cards import PACK, Card, Cards, format_cards, parse_cards
from bura.rules.errors import Flaw, NotationError
from bura.rules.text import INVISIBLE, SEPARATORS, as_latin, fold

BuraWins = Literal["deal", "trick"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of one table. `str(rules)` is `standard` or `standard bura_wins=trick`."""

    name: str = "standard"
    bura_wins: BuraWins = "deal"

    def __post_init__(self) -> None:
        if self.name != "standard":
            raise NotationError.of(Flaw.UNKNOWN_RULES, typed=self.name)
        if self.bura_wins not in ("deal", "trick"):
            raise NotationError.of(Flaw.UNKNOWN_CHOICE, typed=self.bura_wins)

    @staticmethod
    def parse(text: str) -> "Rules":
        """Read a name and any options after it, as `str(rules)` writes them."""
        spaced = " ".join(SEPARATORS.split(re.sub(f"[{INVISIBLE}]", "", text)))
        words = re.sub(r" ?[=＝] ?", "=", spaced).split()
        name = _spelled(words.pop(0), "standard") if words and "=" not in words[0] else "standard"
        choices = set()
        for word in words:
            option, _, choice = word.partition("=")
            if _spelled(option.replace("-", "_"), "bura_wins") != "bura_wins":
                raise NotationError.of(Flaw.UNKNOWN_HOUSE_RULE, typed=word)
            choices.add(_spelled(choice, "deal", "trick"))
        if len(choices) > 1:
            raise NotationError.of(Flaw.HOUSE_RULE_TWICE, key="bura_wins")
        return Rules(name=name, bura_wins=cast(BuraWins, choices.pop() if choices else "deal"))

    @property
    def pack(self) -> Cards:
        return PACK

    @property
    def hand_size(self) -> int:
        return 3

    @property
    def target(self) -> int:
        """The points that make a claim true."""
        return 31

    def __str__(self) -> str:
        return self.name if self.bura_wins == "deal" else f"{self.name} bura_wins={self.bura_wins}"


STANDARD = Rules()


def read_deck(deck: str | Iterable[Card | str], rules: Rules) -> Cards:
    """The cards of a deck, which must be the whole pack in some order."""
    if isinstance(deck, str):
        cards = parse_cards(deck)
    else:
        cards = tuple(card if isinstance(card, Card) else Card.parse(card) for card in deck)
    if tuple(sorted(cards)) == rules.pack:
        return cards
    counts = Counter(cards)
    repeated = format_cards(card for card in rules.pack if counts[card] > 1)
    missing = format_cards(card for card in rules.pack if not counts[card])
    flaw = Flaw.DECK_LACKS
    if repeated:
        flaw = Flaw.DECK_REPEATS_AND_LACKS if missing else Flaw.DECK_REPEATS
    raise NotationError.of(flaw, size=len(rules.pack), repeated=repeated, missing=missing)


def _spelled(typed: str, *known: str) -> str:
    """The known word that was typed, or else the text as it is, for the error to quote."""
    word = as_latin(fold(typed))
    return word if word in known else typed
