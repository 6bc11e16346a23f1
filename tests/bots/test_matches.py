"""The first versions in a match."""

import random
from collections import Counter

import pytest

from bura import Deal, Match, Rules, UnsupportedRules, bots
from bura.rules.actions import CALLS
from tests.reference import random_match

RAISING = Rules.parse("to=7 raises=on")


def turns(matches):
    rng = random.Random(5)
    every = (match for _ in range(matches) for match in random_match(rng, RAISING))
    return [match for match in every if match.turn is not None]


@pytest.mark.parametrize("name", ["champion@1", "sharp@1"])
def test_a_learned_bot_makes_every_call_and_plays_its_cards_as_in_a_single_deal(name):
    bot, made = bots.get(name), Counter()
    for match in turns(12):
        choice = bot.choose(match.view(match.turn), 3)
        made[choice.kind, match.offer is not None] += 1
        if choice.kind not in CALLS:
            alone = Deal.from_deck(match.present.deal.deck)
            for action in match.present.deal.actions:
                alone = alone.play(action)
            assert choice == bot.choose(alone.view(alone.turn), 3)
    assert {("raise", False), ("raise", True), ("accept", True), ("fold", True)} <= set(made)


@pytest.mark.parametrize("name", ["novice", "steady"])
def test_a_yardstick_never_raises_and_always_accepts(name):
    for match in turns(5):
        kind = bots.get(name).choose(match.view(match.turn), 3).kind
        assert kind == "accept" if match.offer else kind not in CALLS


@pytest.mark.parametrize("name", ["champion", "sharp", "orderless", "ismcts"])
def test_a_bot_names_the_rules_that_it_does_not_know(name):
    rules = Rules.parse("burkozel")
    with pytest.raises(UnsupportedRules, match=f"{name}@1 does not know the rules 'burkozel'"):
        bots.get(f"{name}@1").choose(Match.start(rules).deal(rules.pack).view(0), 1)
