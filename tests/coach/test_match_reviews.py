import json
import random
import re
from pathlib import Path

import pytest

from bura import Match, Record, Rules, coach
from bura.records.ending import result_fields
from tests.coach.positions import GAMES
from tests.records.test_match_records import LINES
from tests.reference import CASES, random_match

FILE = Path("match.txt")
STORED = Path(__file__).parent / "stored"


def whole(rules, seed=1):
    *_, match = random_match(random.Random(seed), rules)
    return match


def total(seat):
    return seat.start + seat.luck + seat.skill + seat.guesses + seat.forfeit


def share(rules, winners, seat):
    sides = {rules.side_of(each) for each in winners or range(rules.seats)}
    return (rules.side_of(seat) in sides) / len(sides)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_a_review_runs_over_the_whole_match_adds_up_and_survives_being_stored(rules):
    match = whole(rules)
    record = Record.from_match(match)
    review = coach.review(record)
    assert tuple(decision.action for decision in review.decisions) == record.actions
    assert len(review.curve) == len(review.luck) == len(list(record.positions()))
    assert (review.judge, len(review.seats)) == (coach.MATCH_JUDGE, rules.seats)
    for seat, summary in enumerate(review.seats):
        assert total(summary) == pytest.approx(share(rules, match.winners, seat), abs=1e-5)
        assert summary.forfeit == pytest.approx(0, abs=1e-6)
    for part in ("luck", "skill", "guesses"):
        by_side = [getattr(summary, part) for summary in review.seats[: rules.sides]]
        assert sum(by_side) == pytest.approx(0, abs=1e-3)
    assert coach.MatchReview.from_json(json.loads(json.dumps(review.to_json()))) == review


def test_partners_share_their_result_and_keep_their_own_mistakes():
    review = coach.review(Record.from_match(whole(Rules.parse("georgian5 seats=4 to=3"))))
    first, _, partner, _ = review.seats
    assert (first.luck, first.skill, first.score) == (partner.luck, partner.skill, partner.score)
    own = [decision.scaled_loss for decision in review.decisions if decision.seat == 2]
    assert first.loss != partner.loss == pytest.approx(sum(own))


@pytest.mark.parametrize("rules", ["standard to=3 raises=on", "burkozel seats=3"])
@pytest.mark.parametrize("is_between_deals", [False, True])
def test_a_resignation_is_a_forfeit_of_the_chance_that_was_left(rules, is_between_deals):
    rules = Rules.parse(rules)
    positions = (each for seed in range(9) for each in random_match(random.Random(seed), rules))
    match = next(x for x in positions if x.action_count > 3 and x.needs_deck == is_between_deals)
    winners = match.winners_without(0)
    review = coach.review(Record.from_match(match, result_fields(match, winners, "resigned")))
    assert review.ended == "resigned"
    assert review.seats[0].forfeit == -review.curve[-1] < 0
    for seat, summary in enumerate(review.seats):
        assert total(summary) == pytest.approx(share(rules, winners, seat), abs=1e-5)


def test_a_call_has_no_luck_and_a_fold_leaves_the_chance_of_the_new_score():
    first, second = (deal.review for deal in coach.review(Record.parse("\n".join(LINES))).deals)
    assert first.luck[1:] == (0, 0, 0)
    assert first.curve[-1] == pytest.approx(first.decisions[-1].win_chance, abs=1e-3)
    assert second.sides[0].start == first.curve[-1] < 0.5


def test_stored_reviews_of_the_earlier_formats_open_unchanged():
    for name, kind in (("format-1", coach.Review), ("format-2", coach.MatchReview)):
        stored = json.loads((STORED / f"{name}.json").read_text())
        assert kind.from_json(stored).to_json() == stored
    with pytest.raises(ValueError, match="format 2 or 3, not 4"):
        coach.MatchReview.from_json({"format": 4})


def test_a_single_deal_is_reviewed_as_it_was_stored_from_either_seat():
    record = Record.parse((CASES / "record.txt").read_text())
    alone = coach.review(record)
    assert alone.to_json() == json.loads((STORED / "format-1.json").read_text())
    match = Match.start(leader=1).deal(record.deck)
    for action in record.actions:
        match = match.play(action)
    assert coach.review(Record.from_match(match)).deals[0].review.seats == alone.seats[::-1]


def test_the_command_judges_calls_and_gives_their_reasons(bura):
    FILE.write_text("\n".join(LINES))
    told = " ".join(bura("review", FILE, "--all").stdout.split())
    assert "Judged by champion@2, by the chance of winning the match." in told
    assert re.search(r"3 0 fold \d+\.\d% ", told)
    assert "fold: It makes the score 0-2, from which the match is won" in told
    assert "Over the match, in points of win chance: seat 0: luck" in told


@pytest.mark.parametrize("rules", ["burkozel seats=3 to=4", "georgian5 seats=4 to=2"])
def test_the_command_sums_up_every_seat(bura, rules):
    match = whole(Rules.parse(rules))
    FILE.write_text(str(Record.from_match(match)))
    last_lines = bura("review", FILE).stdout.split("in points of win chance:")[-1]
    assert re.findall(r"seat (\d): luck", last_lines) == list("0123"[: match.rules.seats])
    report = json.loads(bura("review", FILE, "--json").stdout)
    assert (report["format"], len(report["seats"])) == (3, match.rules.seats)
