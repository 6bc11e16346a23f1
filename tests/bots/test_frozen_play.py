"""Old records are verified against these two, so they are pinned on far more than the cases."""

from hashlib import sha256
from itertools import count, islice

import pytest

from bura import Deal, Rules, bots, fair

DECISIONS = 50_000
# Taken from release 0.1.0. If one changes, release a new version instead.
FINGERPRINTS = {"champion@1": "c9fab1f8267a4c27", "sharp@1": "ca09098d0df052c4"}


def choices(bot):
    """Its choice at every turn. A third of the turns go to the novice, to reach odd positions."""
    secret, novice = bytes(32), bots.get("novice@1")
    for number in count():
        rules = Rules(bura_wins="trick" if number % 4 == 0 else "deal")
        deal = Deal.from_deck(fair.shuffle(secret, str(number), "house"), rules)
        while deal.turn is not None:
            view = deal.view(deal.turn)
            seed = fair.bot_seed(secret, str(number), "house", len(deal.actions))
            choice = bot.choose(view, seed)
            yield str(choice)
            deal = deal.play(choice if seed % 3 else novice.choose(view, seed))


def fingerprint(name):
    return sha256(",".join(islice(choices(bots.get(name)), DECISIONS)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_fifty_thousand_decisions_are_as_they_were_released(name):
    assert fingerprint(name) == FINGERPRINTS[name]
