import random
from itertools import combinations, takewhile

import pytest

from bura import Rules, coach
from bura.coach.facts import percent
from bura.rules import Rank
from bura.rules.cards import PACK, total_points
from bura.rules.trick import beats_all
from tests import decks
from tests.kernel.test_worlds import brute_force, late_views, share_that_can_claim
from tests.reference import played, random_deals, stacked


def positions(deals):
    rng = random.Random(4)
    for number in range(deals):
        yield from list(random_deals(rng, Rules(bura_wins=("deal", "trick")[number % 2])))[:-1]


def said(deal, action):
    return [str(fact) for fact in coach.hint(deal.view(deal.turn)).choice(action).facts]


def test_a_hint_ranks_every_legal_action_and_puts_every_fact_into_words():
    codes = set()
    for deal in positions(60):
        hint = coach.hint(deal.view(deal.turn))
        assert sorted(map(str, deal.legal_actions())) == sorted(str(c.action) for c in hint.choices)
        assert [c.loss for c in hint.choices] == sorted(c.loss for c in hint.choices)
        for choice in hint.choices:
            assert 0 <= choice.win_chance <= 1
            assert choice.loss == pytest.approx(hint.best.win_chance - choice.win_chance)
            assert all(str(fact).endswith(".") for fact in choice.facts)
            codes.update(fact.code for fact in choice.facts)
    assert codes == set(takewhile(lambda code: code != "claim_chance", coach.FactCode))


def test_a_claim_is_called_certain_only_when_it_is():
    certain = set()
    for deal in positions(30):
        for choice in coach.hint(deal.view(deal.turn)).choices:
            if choice.action.kind == "claim" and choice.win_chance in (0, 1):
                assert choice.win_chance == (deal.play("claim").result.winner == deal.turn)
                certain.add(choice.win_chance)
    assert certain == {0, 1}


def test_there_is_no_hint_off_turn():
    with pytest.raises(ValueError, match="not their turn"):
        coach.hint(played(decks.TRUE_CLAIM).view(1))


def test_a_doubtful_claim_is_explained_by_its_odds():
    deal = played(decks.TRUE_CLAIM, "lead Ts As", "discard Tc Td")
    hint = coach.hint(deal.view(0))
    true, play_on = hint.choice("claim"), max(c.win_chance for c in hint.choices if c.action.cards)
    assert said(deal, "claim") == [
        "With 21 points for certain and 2 face down, the claim is true "
        f"{percent(true.win_chance)} of the time. Playing on wins {percent(play_on)}."
    ]


def test_answers_are_explained_by_the_points_and_the_cards_that_are_kept():
    deal = played(stacked("Ts 6d 7c", "7h 8h Kd", "6h"), "lead Ts")
    assert said(deal, "beat 7h") == [
        "It takes 10 points, making 10.",
        "It spends trumps: 7h.",
    ]
    # Six of the 31 unseen cards are trumps.
    assert said(deal, "discard Kd") == [
        "It gives the leader 14 points, making at least 14.",
        "It keeps 7h 8h, and the next card makes Bura 19% of the time.",
    ]


def test_the_risk_of_a_lead_is_the_share_of_hands_that_the_rules_let_beat_it():
    view = played(stacked("7s Js Ts", "7h 8h Kd", "6h")).view(0)
    trump, unseen = view.trump_card.suit, set(PACK) - {*view.hand, view.trump_card}
    hands = [
        hand
        for hand in combinations(unseen, 3)
        if any(card.suit != trump for card in hand) and any(card.rank != Rank.ACE for card in hand)
    ]
    for choice in coach.hint(view).choices:
        if lead := choice.action.cards:
            beating = sum(
                any(beats_all(answer, lead, trump) for answer in combinations(hand, len(lead)))
                for hand in hands
            )
            assert choice.facts[0].chances["beaten"] == round(beating / len(hands), 4)


def test_a_lead_that_is_called_safe_is_never_beaten():
    safe = [
        deal.play(choice.action)
        for deal in positions(30)
        for choice in coach.hint(deal.view(deal.turn)).choices
        if "lead_safe" in [fact.code for fact in choice.facts]
    ]
    assert len(safe) > 30
    assert not [deal for deal in safe if deal.legal_actions()[0].kind == "beat"]


def test_the_claim_meter_is_that_of_brute_force():
    views = late_views(40)
    expected = [share_that_can_claim(view, brute_force(view)) for view in views]
    assert [coach.claim_meter(view).by_count for view in views] == pytest.approx(
        expected, abs=1e-12
    )
    assert sum(0 < chance < 1 for chance in expected) >= 10


def test_the_meter_knows_that_players_discard_cheap_cards():
    deal = played(decks.FALSE_CLAIM, "lead Ts As", "discard 7c 7d")
    meter = coach.claim_meter(deal.view(0))
    assert (meter.points, meter.face_down, meter.most) == (21, 2, 43)
    assert 0 < meter.likely < meter.by_count < 1
    assert coach.claim_meter(deal.play("lead 6d").view(0)).likely is None


def test_the_tracker_and_the_meter_agree_with_where_the_cards_lie():
    found = set()
    for deal in positions(40):
        for seat in (0, 1):
            view, truth = deal.view(seat), deal.abandoned_view(seat)
            places = {
                "hand": truth.hands[seat],
                "their_hand": truth.hands[1 - seat],
                "my_pile": truth.piles[seat],
                "their_pile": truth.piles[1 - seat],
                "table": view.table,
                "trump_card": [view.trump_card] if view.stock else [],
                "unseen": {*PACK} - {card for event in view.history for card in event.cards},
            }
            for card, place in coach.track(view).items():
                assert card in places[place] or (place, card) == ("unseen", view.trump_card)
                found.add(place)
        meter = coach.claim_meter(view)
        assert meter.points <= total_points(truth.piles[seat]) <= meter.most
    assert found == set(coach.Place) - {"partner_hand"}


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.001, "1%"), (0.999, "99%"), (1, "100%")]
)
def test_only_what_is_certain_reads_as_certain(chance, text):
    assert percent(chance) == text
