"""Whole deals between bots, through the rules and `choose` alone."""

from bura import Deal, Rules


def play_out(seats, rng, rules=None):
    """Every position of one deal."""
    pack = (rules or Rules()).pack
    deals = [Deal.from_deck(rng.sample(pack, len(pack)), rules)]
    while (deal := deals[-1]).result is None:
        deals.append(deal.play(seats[deal.turn].choose(deal.view(deal.turn), rng.getrandbits(64))))
    return deals
