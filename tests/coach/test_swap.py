"""Rearrange the cards that a seat cannot know: no hint and no judgement of its play may change."""

import random

import pytest

from bura import Record, Rules, coach
from bura.rules import Event
from tests.reference import random_deals
from tests.swap import twin


def twins(deals, share):
    """Positions of random play, each with its twin for the seat to act, and an action."""
    rng = random.Random(3)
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
    assert len(changed) > 300
    assert not any(changed)


def test_no_judgement_of_a_decision_depends_on_hidden_cards():
    changed = changes(judgements, deals=20, share=0.15)
    assert len(changed) > 35
    assert not any(changed)


@pytest.mark.parametrize("told", [help_given, judgements])
def test_a_planted_look_at_the_discards_fails_the_swap(monkeypatch, told):
    def tell_everybody(kind, seat, cards, is_trump_card):
        return (Event(kind, seat, cards),) * 2

    monkeypatch.setattr("bura.rules.play.tellings", tell_everybody)
    assert any(changes(told, deals=4, share=0.3))


def test_judging_by_the_cards_as_they_lay_would_fail_the_swap():
    assert any(changes(lambda deal, action: reviewed(deal, action).curve[-1], deals=2, share=0.3))
