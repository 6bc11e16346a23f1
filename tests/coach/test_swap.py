"""Rearrange the cards that a seat cannot know: no hint and no judgement of its play may change."""

from dataclasses import replace

import pytest

from bura import Match, Record, Rules, coach
from bura.coach.reviews import review_match_deal
from bura.rules import Event
from tests.coach.positions import GAMES, turns
from tests.reference import random_deals
from tests.seeds import FRESH_SEED, seeded
from tests.swap import match_twin, twin


def twins(deals, share):
    """Positions of random play, each with its twin for the seat to act, and an action."""
    rng = seeded(3)
    for number in range(deals):
        rules = Rules(bura_wins="trick" if number % 2 else "deal")
        for deal in list(random_deals(rng, rules))[:-1]:
            if rng.random() < share and (other := twin(deal, deal.turn, rng)):
                yield deal, other, rng.choice(deal.legal_actions())


def help_given(deal, action):
    view = deal.view(deal.turn)
    return coach.hint(view).to_json(), coach.claim_meter(view), coach.track(view)


def reviewed(deal, action):
    return coach.review(Record(deal.deck, (*deal.actions, action), deal.rules))


def judgements(deal, action):
    decisions = reviewed(deal, action).decisions
    return [decision.to_json() for decision in decisions if decision.seat == deal.turn]


def changes(told, deals, share=1):
    return [
        told(deal, action) != told(other, action) for deal, other, action in twins(deals, share)
    ]


def test_no_hint_meter_or_tracker_depends_on_hidden_cards():
    changed = changes(help_given, deals=30)
    assert FRESH_SEED or len(changed) > 300
    assert not any(changed)


def test_no_judgement_of_a_decision_depends_on_hidden_cards():
    changed = changes(judgements, deals=20, share=0.15)
    assert FRESH_SEED or len(changed) > 35
    assert not any(changed)


@pytest.mark.parametrize("told", [help_given, judgements])
def test_a_planted_look_at_the_discards_fails_the_swap(monkeypatch, told):
    def tell_everybody(kind, seat, cards, is_trump_card):
        return (Event(kind, seat, cards),) * 2

    monkeypatch.setattr("bura.rules.play.tellings", tell_everybody)
    assert any(changes(told, deals=4, share=0.3))


def test_judging_by_the_cards_as_they_lay_would_fail_the_swap():
    assert any(changes(lambda deal, action: reviewed(deal, action).curve[-1], deals=2, share=0.3))


def match_twins(rules, count):
    """The same in any game, where a partner's cards are hidden too."""
    rng = seeded(3)
    for match in turns(rules, count, share=0.3):
        if other := match_twin(match, match.turn, rng):
            yield match, other, rng.choice(match.legal_actions())


def help_in_match(match, action):
    view = match.view(match.turn)
    meter = coach.claim_meter(view) if view.rules.preset.deal_end == "claim" else None
    return coach.hint(view).to_json(), meter, coach.track(view)


def judgements_in_match(match, action):
    """Of the present deal, since those before it have been turned up."""
    played = match.play(action).present
    even = [1 / match.rules.sides] * match.rules.sides
    decisions = review_match_deal(played, even, "unfinished", None, None).decisions
    return [decision.to_json() for decision in decisions if decision.seat == match.turn]


def changes_in_match(told, rules, count):
    pairs = match_twins(rules, count)
    return [told(match, action) != told(other, action) for match, other, action in pairs]


@pytest.mark.parametrize("rules", GAMES, ids=str)
@pytest.mark.parametrize(("told", "count"), [(help_in_match, 50), (judgements_in_match, 10)])
def test_nothing_that_a_seat_is_told_in_any_game_depends_on_hidden_cards(rules, told, count):
    changed = changes_in_match(told, rules, count)
    assert FRESH_SEED or len(changed) >= count / 3
    assert not any(changed)


@pytest.mark.parametrize("rules", GAMES, ids=str)
@pytest.mark.parametrize("told", [help_in_match, judgements_in_match])
def test_a_planted_look_at_the_next_hand_fails_the_swap_in_any_game(monkeypatch, rules, told):
    honest = Match.view

    def peeking(match, seat):
        view = honest(match, seat)
        theirs = match.abandoned_view(0).hands[match.rules.seat_after(seat)]
        hidden = [card for card in theirs if card.suit == view.trump_card.suit]
        return replace(view, trump_card=hidden[0]) if hidden and view.stock else view

    monkeypatch.setattr(Match, "view", peeking)
    pairs = match_twins(rules, 10)
    assert any(told(match, action) != told(other, action) for match, other, action in pairs)
