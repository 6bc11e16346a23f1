"""In every game, what the coach states of the cards is what the rules make of them."""

from functools import cache
from itertools import combinations
from math import comb

import pytest

from bura import Rules, UnsupportedRules, coach
from bura.coach.hands import PossibleHands
from bura.kernel.bits import to_bits
from bura.kernel.sight import tally, to_sight
from bura.rules import Rank
from bura.rules.cards import total_points
from bura.rules.presets import PRESETS
from bura.rules.trick import beats_all
from tests.coach.positions import GAMES, at_score, turns


@cache
def hinted(rules):
    return [(match, coach.hint(match.view(match.turn))) for match in turns(rules, 120, share=0.5)]


def facts(*codes):
    for match, hint in (each for rules in GAMES for each in hinted(rules)):
        for fact in (fact for choice in hint.choices for fact in choice.facts):
            if fact.code in codes:
                yield match, fact


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_a_hint_ranks_every_legal_action_and_puts_every_fact_into_words(rules):
    for match, hint in hinted(rules):
        assert {choice.action for choice in hint.choices} == set(match.legal_actions())
        assert [c.loss for c in hint.choices] == sorted(c.loss for c in hint.choices)
        assert (hint.stakes.raising is not None) == ("raise" in map(str, match.legal_actions()))
        for choice in hint.choices:
            assert 0 <= choice.win_chance <= 1
            assert choice.loss == pytest.approx(hint.best.win_chance - choice.win_chance)
            assert all(str(fact).endswith(".") for fact in choice.facts)


def test_every_fact_of_the_other_games_comes_up():
    codes = list(coach.FactCode)
    assert {fact.code for _, fact in facts(*codes)} >= set(codes[codes.index("claim_chance") :])


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_hands_are_counted_as_listing_them_does(rules):
    checked = 0
    for match, hint in hinted(rules):
        view = match.view(match.turn)
        places, trump = coach.track(view), view.trump_card.suit
        unseen = [card for card in places if places[card] == "unseen"]
        held = tuple(card for card in places if places[card] == "their_hand")
        is_simple = view.stock or rules.seats == 2
        if (
            not is_simple
            or view.table
            or comb(len(unseen), len(view.hand)) > 13_000
            or not view.hand
            or checked > 8
        ):
            continue
        hands = [held + rest for rest in combinations(unseen, len(view.hand) - len(held))]
        if rules.preset.has_bura:
            hands = [x for x in hands if sum(c.suit == trump for c in x) < rules.hand_size]
        if rules.preset.has_moscow:
            hands = [x for x in hands if sum(c.rank == Rank.ACE for c in x) < 3]
        counted = PossibleHands(sight := to_sight(view), tally(sight), seat=1)
        for lead in (choice.action.cards for choice in hint.choices if choice.action.cards):
            beating = sum(
                any(beats_all(answer, lead, trump) for answer in combinations(hand, len(lead)))
                for hand in hands
            )
            assert counted.share_that_beat(to_bits(lead)) == pytest.approx(beating / len(hands))
            checked += 1
    assert checked > 3


def test_cards_that_are_called_safe_are_beaten_by_no_opponent():
    safe = list(facts("lead_safe", "holds_safe"))
    for match, fact in safe:
        rules, after = match.rules, match.play(fact.action)
        hands, view = after.abandoned_view(0).hands, after.view(0)
        waiting = set(range(rules.seats)) - {part.seat for part in view.trick}
        for seat in (x for x in waiting if rules.side_of(x) != rules.side_of(match.turn)):
            answers = combinations(hands[seat], len(view.table))
            assert not any(beats_all(x, view.table, view.trump_card.suit) for x in answers)
    assert len(safe) > 100


def test_a_trick_goes_to_the_side_that_is_named_with_at_least_those_points():
    mine = ("takes", "takes_enough", "gives_partner")
    for match, fact in facts(*mine, "gives", "gives_enough", "gives_holder"):
        rules, after = match.rules, match.play(fact.action)
        new_events = after.view(0).history[len(match.view(0).history) :]
        side = rules.side_of(next(event.seat for event in new_events if event.kind == "take"))
        assert (side == rules.side_of(match.turn)) == (fact.code in mine)
        total = total_points(after.abandoned_view(0).piles[side])
        assert fact.numbers["points"] <= fact.numbers["total"] <= total
        if rules.discards == "open" and not after.present.result:
            assert fact.numbers["total"] == total


def test_a_trick_that_is_said_to_settle_the_deal_does():
    for match, fact in facts("wins_deal", "loses_deal"):
        side, after = match.rules.side_of(match.turn), match.play(fact.action)
        while after.turn is not None:
            after = after.play(after.legal_actions()[0])
        assert (after.present.result.winner == side) == (fact.code == "wins_deal")


def test_a_first_trick_and_the_target_are_named_only_when_a_pile_gains_them():
    for match, fact in facts("first_trick", "reaches_target"):
        side = match.rules.side_of(match.turn)
        before, after = (x.abandoned_view(0).piles[side] for x in (match, match.play(fact.action)))
        if fact.code == "first_trick":
            assert len(before) == 0 < len(after)
        else:
            assert match.view(0).points[side] < 31 <= total_points(after)


def test_the_scores_that_a_call_names_are_those_that_follow():
    for match, fact in facts("fold_score", "fold_brings_crawford"):
        side, after = match.rules.side_of(match.turn), match.play("fold")
        assert after.winners is None
        if fact.code == "fold_score":
            assert fact.numbers == {"mine": after.score[side], "theirs": after.score[1 - side]}
        if fact.code == "fold_brings_crawford":
            assert after.present.following.is_crawford
    for match, fact in facts("scores_after", "win_ends_match", "loss_ends_match"):
        after = match.play(fact.action)
        assert fact.numbers["value"] == (after.offer or after.present).value


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_the_tracker_and_the_meter_agree_with_where_the_cards_lie(rules):
    for match, _ in hinted(rules):
        truth = match.abandoned_view(0)
        for view in map(match.view, range(rules.seats)):
            others = [seat for seat in range(rules.seats) if seat != view.seat]
            partners = [seat for seat in others if rules.side_of(seat) == view.side]
            places = {
                "hand": view.hand,
                "partner_hand": [card for seat in partners for card in truth.hands[seat]],
                "their_hand": [c for x in others if x not in partners for c in truth.hands[x]],
                "my_pile": truth.piles[view.side],
                "their_pile": set(sum(truth.piles, ())) - set(truth.piles[view.side]),
                "table": [card for laid in match.present.deal._play.trick for card in laid.cards],
                "trump_card": [view.trump_card] if view.stock else [],
                "unseen": {*rules.pack} - {card for event in view.history for card in event.cards},
            }
            for card, place in coach.track(view).items():
                assert card in places[place] or (place, card) == ("unseen", view.trump_card)
            if rules.preset.deal_end == "claim":
                meter = coach.claim_meter(view)
                assert meter.points <= total_points(truth.piles[view.side]) <= meter.most


def test_there_is_no_meter_where_nobody_claims():
    (match,) = turns(Rules.parse("burkozel"), 1)
    with pytest.raises(
        UnsupportedRules, match="the claim meter does not know the rules 'burkozel'"
    ):
        coach.claim_meter(match.view(0))


def test_a_game_that_no_model_has_learned_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(PRESETS, "short", PRESETS["burkozel"]._replace(hand_size=3))
    (match,) = turns(Rules.parse("short"), 1)
    for ask in (coach.hint, coach.track, coach.claim_meter):
        with pytest.raises(UnsupportedRules, match="the coach does not know the rules 'short'"):
            ask(match.view(match.turn))


def test_a_solved_ending_is_judged_by_its_result_with_almost_no_margin():
    def best_result(match, side):
        if match.turn is None:
            return {side: 1, None: 0.5}.get(match.present.result.winner, 0)
        results = [best_result(match.play(action), side) for action in match.legal_actions()]
        return max(results) if match.turn == side else min(results)

    views = ((x, x.view(x.turn)) for x in turns(Rules.parse("georgian5 to=1"), 600))
    endings = [(match, view) for match, view in views if not view.stock and len(view.hand) <= 3]
    for match, view in endings:
        for choice in coach.hint(view).choices:
            assert choice.win_chance == best_result(match.play(choice.action), view.seat)
            assert choice.is_mistake == (choice.loss > 0)
    assert len(endings) > 10


def test_a_deal_has_a_swing_even_when_winning_it_outright_would_lose_the_match():
    # Were both others penalised, seat 1 would end the match with seat 2 ahead.
    rules = "burkozel seats=3"
    match = at_score((10, 10, 0), Rules.parse(rules).pack, rules=rules)
    assert coach.hint(match.view(0)).swing > 1e-4
