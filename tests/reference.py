"""The reference cases, and small ways to build deals for tests."""

import json
from pathlib import Path

from bura import Deal, Rules
from bura.rules.cards import PACK, format_cards, parse_cards

CASES = Path(__file__).parent / "cases"


def read_lines(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def stacked(seat0, seat1, trump, stock=""):
    """A deck with these hands and this trump card, whose stock begins with these cards."""
    pairs = zip(parse_cards(seat0), parse_cards(seat1), strict=True)
    top = [card for pair in pairs for card in pair] + list(parse_cards(f"{trump} {stock}"))
    # Rank by rank, so that the rest of the stock makes no Bura by accident.
    rest = sorted(set(PACK) - set(top), key=lambda card: (card.rank, card.suit))
    return format_cards(top + rest)


def played(deck, *actions, bura_wins="deal"):
    deal = Deal.from_deck(deck, Rules(bura_wins=bura_wins))
    for action in actions:
        deal = deal.play(action)
    return deal


def random_deals(rng, rules=None):
    """Every position of one random deal. Claims are rare, so that deals run long."""
    deal = Deal.from_deck(rng.sample(PACK, len(PACK)), rules)
    yield deal
    while deal.result is None:
        legal = deal.legal_actions()
        weights = [0.05 if action.kind == "claim" else 1 for action in legal]
        deal = deal.play(rng.choices(legal, weights)[0])
        yield deal
