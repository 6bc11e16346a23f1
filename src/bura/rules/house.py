"""House rules: everything that two tables may agree on differently."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from bura.rules.cards import PACK, SEPARATORS, Card, Cards, format_cards, parse_cards
from bura.rules.errors import NotationError
from bura.rules.text import fold, quote

BuraWins = Literal["deal", "trick"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of one table. `str(rules)` is `standard` or `standard bura_wins=trick`."""

    name: str = "standard"
    bura_wins: BuraWins = "deal"

    def __post_init__(self) -> None:
        if self.name != "standard":
            raise NotationError(f"the rules {quote(str(self.name))} are unknown: use standard")
        if self.bura_wins not in ("deal", "trick"):
            raise NotationError(f"bura_wins is deal or trick, not {quote(str(self.bura_wins))}")

    @staticmethod
    def parse(text: str) -> "Rules":
        """Read a name and any options after it, as `str(rules)` writes them."""
        spaced = " ".join(SEPARATORS.split(fold(text)))
        words = re.sub(r" ?= ?", "=", spaced).split()
        name = words.pop(0) if words and "=" not in words[0] else "standard"
        choices = set()
        for word in words:
            option, _, choice = word.partition("=")
            if option.replace("-", "_") != "bura_wins":
                raise NotationError(f"{quote(word)} is not a house rule: there is only bura_wins")
            choices.add(choice)
        if len(choices) > 1:
            raise NotationError("bura_wins is given twice")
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
    faults = []
    if repeated := [card for card in rules.pack if counts[card] > 1]:
        faults.append(f"repeats {format_cards(repeated)}")
    if missing := [card for card in rules.pack if not counts[card]]:
        faults.append(f"lacks {format_cards(missing)}")
    raise NotationError(
        f"a deck has each of the {len(rules.pack)} cards once, and this one {' and '.join(faults)}"
    )
