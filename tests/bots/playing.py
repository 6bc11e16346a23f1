"""Whole deals between bots, through the rules and `choose` alone."""

from bura import Deal
from bura.rules.cards import PACK


def play_out(seats, rng, rules=None):
    """Every position of one deal."""
    deals = [Deal.from_deck(rng.sample(PACK, len(PACK)), rules)]
    while (deal := deals[-1]).result is None:
        deals.append(deal.play(seats[deal.turn].choose(deal.view(deal.turn), rng.getrandbits(64))))
    return deals
