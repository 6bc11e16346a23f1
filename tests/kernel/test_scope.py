"""The kernel knows the cards of `standard`, in a match too, and names any other rules."""

import random
from dataclasses import replace

import pytest

from bura import Deal, Match, Rules, UnsupportedRules, kernel

OTHER_GAMES = ["georgian3 to=1", "georgian5 seats=4", "burkozel seats=3 to=1"]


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


@pytest.mark.parametrize("rules", [*OTHER_GAMES, "standard to=3"])
def test_playouts_are_of_single_deals_of_standard(rules):
    with pytest.raises(UnsupportedRules, match=f"the kernel does not know the rules '{rules}'"):
        kernel.playouts(1, rules=Rules.parse(rules))


@pytest.mark.parametrize("rules", [*map(Rules.parse, OTHER_GAMES)], ids=str)
def test_a_view_of_another_game_is_refused(rules):
    view = Deal.from_deck(rules.pack, rules).view(0)
    for ask in (kernel.claim_chance, lambda view: kernel.sample_worlds(view, 1)):
        with pytest.raises(UnsupportedRules, match=str(rules)):
            ask(view)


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
