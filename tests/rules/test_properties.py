"""What holds in every position of seeded random deals, under both readings of Bura."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura import Action, Deal, IllegalAction, NotationError, Record, Rules
from bura.rules import ActionKind, Reason
from bura.rules.actions import KINDS_WITH_CARDS
from bura.rules.cards import PACK, total_points
from tests.reference import random_deals
from tests.seeds import FRESH_SEED, seeded
from tests.swap import twin, whole_history

# A trick takes two cards or more in three actions or fewer, and one action ends the deal.
MOST_ACTIONS = 3 * len(PACK) // 2 + 1


def positions(deals):
    rng = seeded(1)
    for number in range(deals):
        yield from random_deals(rng, Rules(bura_wins=("deal", "trick")[number % 2]))


def actions_with(cards):
    for kind in ActionKind:
        for size in (1, 2, 3) if kind in KINDS_WITH_CARDS else (0,):
            yield from (Action(kind, chosen) for chosen in combinations(cards, size))


def refusal(deal, action):
    try:
        deal.play(action)
    except IllegalAction as error:
        return error.code, str(error)
    return None


def errors(deal, seat):
    """What the seat is told when it tries to lead each card of the pack, and each other action."""
    tried = [*(Action("lead", [card]) for card in PACK), *actions_with(deal.view(seat).hand)]
    if deal.turn == seat:
        return [refusal(deal, action) for action in tried]
    return list(map(deal.view(seat).objection, tried))


def swaps(deals):
    """Pairs of deals that a seat cannot tell apart, with that seat."""
    rng = seeded(2)
    for deal in positions(deals):
        for seat in () if deal.result else (0, 1):
            if other := twin(deal, seat, rng, tries=3):
                yield deal, other, seat


def test_36_cards_and_120_points_are_always_accounted_for():
    for deal in positions(300):
        view = deal.abandoned_view(0)
        stock = (*deal.deck[7:], view.trump_card)[30 - view.stock :]
        places = (*view.hands, *view.piles, view.table, stock)
        assert sorted(card for place in places for card in place) == list(PACK), deal
        assert sum(map(total_points, places)) == 120
        if deal.result:
            assert deal.result.points == tuple(map(total_points, view.piles))


def test_every_deal_ends_and_every_ending_comes_about():
    reasons = set()
    for deal in positions(300):
        assert len(deal.actions) <= MOST_ACTIONS, deal
        assert bool(deal.legal_actions()) == (deal.result is None), deal
        reasons.add(deal.result and deal.result.reason)
    assert reasons == {None, *Reason} - {"reached", "counted", "folded"}


def test_an_action_is_accepted_exactly_when_it_is_listed():
    for deal in positions(20):
        seat = deal.turn or 0
        tried = actions_with(deal.view(seat).hand + deal.view(1 - seat).hand[:1])
        accepted = {action for action in tried if refusal(deal, action) is None}
        assert accepted == set(deal.legal_actions()), deal


def test_every_position_comes_back_from_its_record():
    for deal in positions(15):
        assert Record.parse(str(Record(deal.deck, deal.actions, deal.rules))).replay() == deal


def test_no_view_or_error_changes_with_the_hidden_cards():
    compared = 0
    for deal, other, seat in swaps(30):
        assert repr(deal.view(seat)) == repr(other.view(seat)), (deal, other)
        assert errors(deal, seat) == errors(other, seat), (deal, other)
        compared += 1
    assert FRESH_SEED or compared > 800


def true_points(deal, view):
    return replace(view, points=tuple(map(total_points, deal._play.piles)))


def next_card(deal, view):
    return replace(view, table=view.table + deal._play.stock[:1])


def every_card(deal, view):
    return replace(view, history=whole_history(deal))


def only_true_claims(deal, view):
    is_true = total_points(deal._play.piles[view.seat]) >= 31
    return replace(view, legal=tuple(a for a in view.legal if is_true or a.kind != "claim"))


@pytest.mark.parametrize("leak", [true_points, next_card, every_card, only_true_claims])
def test_the_swap_test_catches_a_leak_planted_in_the_view(leak, monkeypatch):
    honest = Deal.view
    monkeypatch.setattr(Deal, "view", lambda deal, seat: leak(deal, honest(deal, seat)))
    with pytest.raises(AssertionError, match="from_deck"):
        test_no_view_or_error_changes_with_the_hidden_cards()


def test_the_swap_test_catches_a_leak_planted_in_an_error(monkeypatch):
    honest = Deal.play

    def play(deal, action):
        if action.cards and action.cards[0] in deal._play.hands[1 - deal._play.turn]:
            raise IllegalAction(str(action), "wrong_count")
        return honest(deal, action)

    monkeypatch.setattr(Deal, "play", play)
    with pytest.raises(AssertionError, match="from_deck"):
        test_no_view_or_error_changes_with_the_hidden_cards()


@given(st.text(), st.sampled_from(["", "lead ", "claim"]))
def test_any_text_is_an_action_that_reads_back_or_a_notation_error(text, start):
    try:
        action = Action.parse(start + text)
    except NotationError:
        return
    assert Action.parse(str(action)) == action
