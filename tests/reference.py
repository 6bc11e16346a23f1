"""The reference cases, and small ways to build deals for tests."""

import json
from pathlib import Path

from bura import Deal, Match, Rules
from bura.rules.cards import PACK, format_cards, parse_cards

CASES = Path(__file__).parent / "cases"


def read_lines(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def stacked(seat0, seat1, trump, stock=""):
    """A deck with these hands and this trump card, whose stock begins with these cards."""
    return stacked_for("standard", [seat0, seat1], trump, stock)


def stacked_for(game, hands, trump, stock=""):
    """The same for any game. The hands are in the order of play, the first leader's first."""
    rounds = zip(*map(parse_cards, hands), strict=True)
    top = [card for each in rounds for card in each] + list(parse_cards(f"{trump} {stock}"))
    # Rank by rank, so that the rest of the stock makes no Bura by accident.
    rest = sorted(set(Rules.parse(game).pack) - set(top), key=lambda card: (card.rank, card.suit))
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


FAMILY = [
    Rules.parse(text)
    for text in (
        *("standard to=5 raises=on", "standard to=3 bura_wins=trick", "georgian3 to=5"),
        *("georgian5 to=3", "georgian5 seats=4 to=3", "burkozel to=6"),
        *("burkozel seats=3 discards=open to=6", "burkozel seats=4 to=6", "burkozel seats=3 to=1"),
    )
]


def random_match(rng, rules):
    """Every position of one random match, from its first deck. Deals mostly run long."""
    match = Match.start(rules, rng.randrange(rules.seats))
    while match.winners is None:
        if match.needs_deck:
            match = match.deal(rng.sample(rules.pack, len(rules.pack)))
        else:
            legal = match.legal_actions()
            weights = [0.15 if action.kind in ("claim", "fold") else 1 for action in legal]
            match = match.play(rng.choices(legal, weights)[0])
        yield match
