import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bura import Action, Deal, Record, RecordError, Rules, coach
from bura.coach.decisions import mistake_kind
from bura.coach.luck import measure_luck, other_decks
from bura.kernel.deck import from_deck, to_deck
from bura.kernel.game import to_game
from bura.records.ending import result_fields
from bura.rules.cards import PACK
from tests import decks
from tests.reference import CASES, played, random_deals

FILE = Path("game.txt")
LEAST = (CASES / "record.txt").read_text()


def record_of(deal, **fields):
    return Record(deal.deck, deal.actions, deal.rules, fields)


@pytest.mark.parametrize("rules", [Rules(), Rules(bura_wins="trick")])
def test_a_review_adds_up_to_the_result_and_survives_being_stored(rules):
    rng = random.Random(1)
    for _ in range(8):
        *_, deal = random_deals(rng, rules)
        review = coach.review(record_of(deal))
        assert tuple(decision.action for decision in review.decisions) == deal.actions
        assert len(review.curve) == len(review.luck) == len(deal.actions) + 1
        assert (review.ended, review.winner) == (deal.result.reason, deal.result.winner)
        for seat, summary in enumerate(review.seats):
            score = 0.5 if review.winner is None else int(review.winner == seat)
            assert 0.5 + summary.luck + summary.skill + summary.guesses == pytest.approx(score)
            assert summary.forfeit == 0
        assert coach.Review.from_json(json.loads(json.dumps(review.to_json()))) == review


def test_a_stored_review_of_another_format_is_refused():
    with pytest.raises(ValueError, match="format 1, not 2"):
        coach.Review.from_json({"format": 2})


def test_a_claim_is_judged_the_same_whether_or_not_it_came_true():
    won, lost = (
        coach.review(record_of(played(deck, "lead Ts As", discard, "claim")))
        for deck, discard in (
            (decks.TRUE_CLAIM, "discard Tc Td"),
            (decks.FALSE_CLAIM, "discard 7c 7d"),
        )
    )
    assert (won.winner, lost.winner) == (0, 1)
    assert won.decisions[-1] == lost.decisions[-1]
    assert won.decisions[-1].mistake == "early_claim"
    assert won.seats[0].skill < 0 < won.seats[0].guesses


def test_a_loss_is_a_mistake_only_beyond_its_error():
    decision = coach.review(record_of(played(decks.TRUE_CLAIM, "claim"))).decisions[0]
    *better, claim = decision.hint.choices
    for loss, grade in ((0.05, "good"), (0.051, "mistake"), (0.15, "blunder")):
        hint = coach.Hint((*better, replace(claim, loss=loss, error=0.05)))
        judged = replace(decision, hint=hint)
        assert (judged.grade, judged.mistake is None) == (grade, grade == "good")


@pytest.mark.parametrize(
    ("action", "best", "kind"),
    [
        ("claim", "molodka", "early_claim"),
        ("pass", "claim", "missed_claim"),
        ("discard 6c", "beat As", "missed_beat"),
        ("beat As", "discard 6c", "needless_beat"),
        ("beat As", "beat Ks", "wrong_beat"),
        ("discard As", "discard 6c", "wrong_discard"),
        ("lead As", "lead 6c", "wrong_lead"),
        ("beat As", "molodka", "missed_molodka"),
        ("molodka", "beat As", "needless_molodka"),
        ("claim", "raise", "missed_raise"),
        ("raise", "claim", "wrong_raise"),
        ("accept", "fold", "wrong_accept"),
        ("fold", "accept", "wrong_fold"),
        ("accept", "raise", "missed_counter_raise"),
        ("raise", "fold", "wrong_counter_raise"),
    ],
)
def test_a_mistake_is_named_by_what_was_played_and_what_was_best(action, best, kind):
    assert mistake_kind(Action.parse(action), Action.parse(best)) == kind


def test_a_dealt_moscow_is_all_luck():
    review = coach.review(record_of(played(decks.DEALT_MOSCOW)))
    assert [(seat.luck, seat.skill) for seat in review.seats] == [(0.5, 0), (-0.5, 0)]


def test_drawing_bura_is_luck_and_a_false_claim_is_not():
    drawn = coach.review(record_of(played(decks.BURA, "lead As", "discard 7c")))
    assert drawn.luck[1] == 0 < drawn.luck[2]
    assert coach.review(record_of(played(decks.BURA, "claim"))).luck[1] == 0


def test_the_luck_of_a_draw_averages_zero_over_the_orders_of_the_stock():
    deal = played(decks.BURA, "lead As", "discard 7c")
    game = to_game(deal.rules)
    others = [from_deck(game, deck) for deck in other_decks(game, to_deck(game, deal.deck), 6)]
    lucks = [measure_luck(played(deck, *deal.actions))[1][-1] for deck in others]
    assert {deck[7] for deck in others} == set(PACK) - set(deal.deck[:7])
    assert np.std(lucks) > 0.05
    assert np.mean(lucks) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("ended", ["resigned", "timeout"])
def test_a_game_that_the_table_ended_is_reviewed_as_far_as_it_went(ended):
    deal = played(decks.TRUE_CLAIM, "lead Ts As", "discard Tc Td")
    review = coach.review(record_of(deal, **result_fields(record_of(deal).match(), [1], ended)))
    assert (review.ended, review.winner, len(review.decisions)) == (ended, 1, 2)
    assert 0.5 < review.seats[0].score == review.curve[-1] < 1
    totals = [0.5 + seat.luck + seat.skill + seat.guesses + seat.forfeit for seat in review.seats]
    assert totals == pytest.approx([0, 1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_site_record_cut_at_any_byte_reads_as_far_as_it_goes(encoding):
    *_, deal = random_deals(random.Random(2))
    whole = str(record_of(deal, Ended="claim", Title="بورا"))
    data, first = whole.encode(encoding), len(whole[: whole.index("lead")].encode(encoding))
    for size in range(first, len(data)):
        actions = coach.read_record(data[:size]).actions
        assert actions[:-1] == deal.actions[: len(actions)][:-1]
        assert len(actions) >= data[first:size].count(b"\n") - 1
    assert actions == deal.actions


@pytest.mark.parametrize(
    ("actions", "line", "cause"),
    [
        ("lead Ts As\ndiscard 7c", 5, "as many cards as the lead"),
        ("lead Ts As\ndisc\nclaim", 5, "not an action"),
        ("lead Kd\nfold\n", 4, "does not hold those cards"),
    ],
)
def test_the_first_line_at_fault_is_named(actions, line, cause):
    with pytest.raises(RecordError, match=f"line {line}: .*{cause}"):
        coach.read_record(LEAST[: LEAST.index("lead")] + actions)


def test_the_command_gives_each_decision_as_json(bura):
    decisions = json.loads(bura("review", CASES / "record.txt", "--json").stdout)["decisions"]
    deal = Deal.from_deck(Record.parse(LEAST).deck)
    assert [decision["seat"] for decision in decisions] == [0, 1, 0]
    for decision in decisions:
        assert Action.parse(decision["best"]) in deal.legal_actions()
        assert 0 <= decision["loss"] <= 1
        deal = deal.play(decision["action"])


def test_the_command_gives_reasons_for_mistakes_and_on_request_for_everything(bura):
    told = " ".join(bura("review", CASES / "record.txt").stdout.split())
    assert "With 21 points for certain and 2 face down, the claim is true" in told
    assert "most costly: early claim" in told
    assert "or lead 6d" not in told
    assert "or lead 6d" in bura("review", CASES / "record.txt", "--all").stdout


def test_the_command_says_when_a_record_is_cut_short(bura):
    FILE.write_text(LEAST[: LEAST.index("Tc\nclaim") + 1])
    assert "stops before the deal is over, with seat 1 to act" in bura("review", FILE).stdout
    report = json.loads(bura("review", FILE, "--json").stdout)
    assert (report["ended"], len(report["decisions"])) == ("unfinished", 1)


def test_the_command_names_an_illegal_line_and_its_cause(refusal):
    FILE.write_text(LEAST.replace("discard", "beat"))
    assert "line 5: 'beat 7c Tc' is illegal: each led card needs" in refusal("review", FILE)
    assert "cannot be read" in refusal("review", "missing.txt")


def test_the_command_names_the_part_that_a_resignation_played(bura):
    deal = played(decks.TRUE_CLAIM, "lead Ts As", "discard Tc Td")
    FILE.write_text(str(record_of(deal, **result_fields(record_of(deal).match(), [1], "resigned"))))
    assert "forfeit -" in " ".join(bura("review", FILE).stdout.split())
    assert "forfeit" not in bura("review", CASES / "record.txt").stdout
