"""The kernel knows every game, in a match too, and names any rules that it cannot hold."""

import random
from dataclasses import replace

import pytest

from bura import Deal, Match, Rules, UnsupportedRules, kernel
from bura.rules.presets import PRESETS, SHORT_PACK


def match_positions(seed):
    """Every position of a random match at which somebody is to act."""
    rng, match = random.Random(seed), Match.start(Rules.parse("to=5 raises=on"), leader=seed % 2)
    while match.winners is None:
        if match.needs_deck:
            match = match.deal(rng.sample(match.rules.pack, 36))
            continue
        yield match
        legal = match.legal_actions()
        weights = [0.05 if action.kind in ("claim", "fold") else 1 for action in legal]
        match = match.play(rng.choices(legal, weights)[0])


def led_by_seat_0(match):
    """The present deal's cards again, dealt and played as a game of their own."""
    deal = Deal.from_deck(match.present.deal.deck)
    for action in match.present.deal.actions:
        deal = deal.play(action)
    return deal


@pytest.mark.parametrize("change", [{"hand_size": 6}, {"pack": SHORT_PACK}])
def test_large_hands_and_a_stock_that_does_not_divide_are_refused(monkeypatch, change):
    monkeypatch.setitem(PRESETS, "odd", PRESETS["burkozel"]._replace(**change))
    with pytest.raises(UnsupportedRules, match="the kernel does not know the rules 'odd seats=3"):
        kernel.playouts(1, rules=Rules.parse("odd seats=3"))


@pytest.mark.parametrize("rules", [*map(Rules.parse, ["georgian5", "burkozel"])], ids=str)
def test_a_game_without_claims_has_no_chance_of_one(rules):
    with pytest.raises(UnsupportedRules, match=str(rules)):
        kernel.claim_chance(Deal.from_deck(rules.pack, rules).view(0))


def test_a_claim_has_the_same_chance_in_a_match_whoever_led_and_whatever_was_raised():
    open_questions = set()
    for match in (match for seed in range(4) for match in match_positions(seed)):
        view = match.view(match.turn)
        chance = kernel.claim_chance(view)
        assert chance == kernel.claim_chance(led_by_seat_0(match).view(view.seat ^ view.leader))
        if 0 < chance < 1:
            open_questions.add((view.leader, view.offer is None))
    assert len(open_questions) == 4


def test_the_worlds_of_a_match_keep_its_seats_and_leave_out_its_raises():
    for match in (match for seed in range(2) for match in match_positions(seed)):
        true = match.present.deal
        for seat in (0, 1):
            (world,) = kernel.sample_worlds(match.view(seat), 1)
            assert (world.rules, world.leader) == (Rules(), true.leader)
            assert world.view(seat) == replace(true.view(seat), rules=Rules())
