"""Raises and their answers, judged as backgammon programs judge the cube."""

from dataclasses import replace

import pytest

from bura import Action, Record, Rules, coach
from bura.coach.hints import explained
from bura.coach.match_estimates import MatchEstimate
from bura.coach.summaries import Course, summarise
from tests.coach.positions import at_score, turns
from tests.reference import stacked

STRONG = stacked("Ah Th As", "6c 7d 8s", "6h")


def hint_at(match):
    return coach.hint(match.view(match.turn))


def codes(hint, action):
    return [str(fact.code) for fact in hint.choice(action).facts]


def judged(chances, played):
    """The decision to play that, if the actions of an opening lead had these chances."""
    view = at_score((0, 0), STRONG).view(0)
    chances = dict.fromkeys(view.legal, 0.3) | {Action.parse(x): y for x, y in chances.items()}
    hint = explained(view, chances, lambda better, worse: 0.01, MatchEstimate(view))
    return coach.Decision(0, 0, Action.parse(played), hint)


def test_a_missed_raise_and_a_wrong_card_are_two_faults_that_add_up_to_the_loss():
    decision = judged({"raise": 0.6, "lead As": 0.58, "lead Ah": 0.53}, "lead Ah")
    assert [(fault.kind, str(fault.better), fault.loss) for fault in decision.faults] == [
        ("wrong_lead", "lead As", 0.05),
        ("missed_raise", "raise", 0.02),
    ]
    assert decision.loss == 0.07
    assert {str(fact.action) for fact in decision.reasons} == {"lead Ah", "lead As", "raise"}
    course = Course(0.5, (0.5, 0.5), (0, 0), 0)
    summary = summarise(0, [decision], [course, course], digits=6)
    assert (summary.mistakes, summary.skill) == (2, -0.07)
    assert sum(summary.costs.values()) == pytest.approx(summary.loss, abs=0.001)


@pytest.mark.parametrize(
    ("chances", "kinds"),
    [
        ({"raise": 0.6, "lead Ah": 0.58}, ["missed_raise"]),
        ({"raise": 0.6, "lead As": 0.595, "lead Ah": 0.55}, ["wrong_lead"]),
        ({"raise": 0.6, "lead As": 0.55, "lead Ah": 0.545}, ["missed_raise"]),
        ({"raise": 0.6, "lead As": 0.592, "lead Ah": 0.584}, []),
        ({"lead As": 0.6, "raise": 0.58, "lead Ah": 0.55}, ["wrong_lead"]),
    ],
)
def test_each_part_of_a_loss_is_a_mistake_only_beyond_its_own_error(chances, kinds):
    decision = judged(chances, "lead Ah")
    assert [fault.kind for fault in decision.faults] == kinds
    assert decision.hint.choice("lead Ah").is_mistake == bool(kinds)


def test_a_blunder_is_measured_against_what_the_deal_can_change():
    decision = judged({"lead As": 0.6, "lead Ah": 0.55}, "lead Ah")
    for swing, grade in ((0.3, "blunder"), (0.4, "mistake")):
        hint = replace(decision.hint, stakes=replace(decision.hint.stakes, swing=swing))
        assert replace(decision, hint=hint).grade == grade


def test_at_the_take_point_accepting_equals_folding():
    for match in turns(Rules.parse("georgian3 to=7"), 150):
        hint = hint_at(match)
        stakes = hint.stakes
        if match.offer:
            even = stakes.lost + stakes.take_point * stakes.swing
            assert even == pytest.approx(hint.choice("fold").win_chance, abs=0.001)
        if stakes.raising:
            answer = hint_at(match.play("raise"))
            assert stakes.raising.take_point == pytest.approx(answer.stakes.take_point, abs=0.001)
            folded = 1 - answer.choice("fold").win_chance
            assert stakes.raising.folded == pytest.approx(folded, abs=0.001)
        if stakes.raising and stakes.raising.accepted and not match.offer:
            after = hint_at(match.play("raise").play("accept"))
            assert stakes.raising.accepted == pytest.approx(after.best.win_chance, abs=0.001)


def test_the_take_point_of_a_first_raise_in_a_long_match_is_about_a_quarter():
    hint = hint_at(at_score((0, 0), STRONG, "raise", rules="standard to=11 raises=on"))
    assert 0.2 < hint.stakes.take_point < 0.3


def test_a_fold_names_the_score_and_the_crawford_deal_that_it_brings():
    hint = hint_at(at_score((5, 2), STRONG, "raise"))
    assert codes(hint, "fold") == ["fold_score", "fold_brings_crawford"]
    assert str(hint.choice("fold").facts[0]).startswith("It makes the score 2-6, from which")
    assert codes(hint, "accept") == ["take_point", "loss_ends_match", "owns_raise"]
    assert "raise_is_free" in codes(hint, "raise")


def test_after_the_crawford_deal_the_trailer_raises_for_free():
    hint = hint_at(at_score((5, 6), STRONG, is_past_crawford=True))
    assert "raise_is_free" in codes(hint, "raise")
    assert not hint.choice("raise").is_mistake
    assert hint_at(at_score((5, 6), STRONG, is_crawford=True)).stakes.raising is None


def test_no_card_is_ranked_above_a_sure_claim_and_a_raise_is_no_worse():
    checked = 0
    for match in turns(Rules.parse("georgian3"), 300):
        hint = hint_at(match)
        if any(choice.facts[0].code == "claim_sure" for choice in hint.choices):
            ranked = [str(choice.action) for choice in hint.choices]
            assert set(ranked[: 1 + ("raise" in ranked)]) <= {"claim", "raise"}
            assert hint.choice("claim").win_chance == hint.stakes.won
            checked += 1
    assert checked > 5


def test_a_hopeless_raise_and_a_needless_fold_are_named_in_the_review():
    weak = stacked("6c 7d 8s", "Ah Th As", "6h")
    match = at_score((0, 0), weak, "lead 6c", "raise", "raise", "fold")
    decisions = coach.review(Record.from_match(match)).decisions
    assert [decision.mistake for decision in decisions[2:]] == ["wrong_counter_raise", "wrong_fold"]
    assert "take_point" in [fact.code for fact in decisions[-1].reasons]


def test_accepting_with_a_sure_claim_in_hand_is_worth_exactly_the_raised_deal():
    deck = stacked("Tc Kc 6d", "Ah Th 7d", "6h", stock="7c 7s 8d 8s")
    match = at_score((0, 0), deck)
    for action in ("lead Kc Tc", "beat Th Ah", "raise", "raise"):
        match = match.play(action)
    hint = hint_at(match)
    assert hint.choice("accept").win_chance == hint.stakes.won
    assert hint.choice("fold").is_mistake


def test_a_raise_is_never_worth_more_than_the_better_of_its_outcomes():
    deck = stacked("Tc Kc 6d", "Ah Th 7d", "6h", stock="7c 7s 8d 8s")
    for score in [(0, 0), (4, 1), (2, 5), (0, 4)]:
        for match in (at_score(score, STRONG), at_score(score, deck).play("lead Kc Tc")):
            if raising := (hint := hint_at(match)).stakes.raising:
                assert hint.choice("raise").win_chance <= max(raising.accepted, raising.folded)


def test_no_one_loss_outweighs_two_whole_deals():
    decision = judged({"lead As": 0.9, "lead Ah": 0.1}, "lead Ah")
    assert decision.loss / decision.hint.swing > decision.scaled_loss == 2
