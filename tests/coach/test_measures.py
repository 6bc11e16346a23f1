"""The benchmarks measure what the coach really says, and their second opinion is sound."""

import json
from itertools import combinations, islice

import numpy as np
import pytest

from bura import bots, coach
from bura.kernel.bits import to_bits
from bura.kernel.following import match_at
from bura.kernel.moves import to_action
from bura.kernel.sight import to_sight
from bura.lab.coaching import bench, calibration, margins, ranking
from bura.lab.coaching.games import FAMILY, dealt, new_keys, play_matches, record_at
from bura.lab.coaching.judging import judge_player, judged
from bura.lab.coaching.rollouts import likely_worlds, roll_out
from bura.lab.players import seat
from bura.rules.cards import PACK, format_cards, parse_cards, total_points
from tests import decks
from tests.reference import played, stacked


def test_a_match_has_the_luck_and_the_losses_of_its_reviews():
    match = ranking.review_match("champion", "novice", deals=16, seed=1)
    for row in range(16):
        seats = coach.review(record_at(match.tables, row)).seats[:: 1 if row < 8 else -1]
        assert match.scores[row] == seats[0].score
        assert match.luck[row] == pytest.approx(seats[0].luck, abs=0.001)
        assert match.losses[row] == pytest.approx([side.loss for side in seats], abs=0.01)
        assert match.decisions[row].tolist() == [side.decisions for side in seats]


def test_loss_ranks_the_bots_as_their_scores_do(bura, monkeypatch):
    monkeypatch.setattr(ranking, "_DEALS", 120)
    figures = json.loads(bura("bench", "ranking", "--json").stdout)["ranking"]
    assert figures["champion_mean_loss"] < figures["steady_mean_loss"] < figures["novice_mean_loss"]
    assert min(figures["champion_v_steady_score"], figures["steady_v_novice_score"]) > 50


def test_the_forecasts_beat_the_points_and_a_wrong_one_is_caught(bura, monkeypatch):
    monkeypatch.setattr(calibration, "_DEALS", 2000)
    monkeypatch.setattr(calibration, "_MATCHES", 300)
    monkeypatch.setattr(calibration, "FAMILY", FAMILY[:1])
    figures = json.loads(bura("bench", "calibration", "--json").stdout)["calibration"]
    assert figures["brier_times_100"] < figures["points_only_brier_times_100"]
    assert figures["worst_tenth_points"] < 8
    assert figures["standard_to=7_raises=on_worst_tenth_points"] < 15
    honest = calibration.forecast(500, seed=1)
    said, happened, _ = calibration.by_tenth(honest._replace(chances=honest.chances**2))
    assert np.abs(said - happened).max() > 0.15


def test_the_suites_of_speed_and_margins_run(bura, monkeypatch):
    sizes = {"_TIMED_GAMES": 1, "_TIMED_MATCHES": 1, "_MATCH_LENGTH": 2, "_VIEWS": 12}
    for name, size in (sizes | {"_VIEWS_PER_MATCH_GAME": 12, "FAMILY": FAMILY[:1]}).items():
        monkeypatch.setattr(bench, name, size)
    monkeypatch.setattr(margins, "_WORLDS", 50)
    figures = json.loads(bura("bench", "coach", "margins", "--json").stdout)
    assert figures["coach"]["longest_review_slowest_ms"] > 0
    assert figures["coach"]["standard_to=2_raises=on_review_slowest_ms"] > 0
    assert figures["margins"]["within_margin_percent"] > 70
    assert figures["margins"]["calls_within_margin_percent"] > 60


@pytest.mark.parametrize("rules", FAMILY, ids=str)
def test_the_benchmarks_take_the_chances_that_a_hint_gives(rules):
    rng, compared = np.random.default_rng(1), 0
    tables = dealt(new_keys(rng, 2), rules)
    for rows, moves in islice(play_matches(tables, judge_player(rules), rng), 0, 60, 3):
        opinion = judged(tables, rows, rules)
        view = match_at(rules, tables, rows[0]).view(tables.turns[rows[0]])
        hint, action = coach.hint(view), to_action(int(moves[0]), to_bits(view.hand))
        assert opinion.swings[0] == pytest.approx(hint.swing, rel=0.001)
        if view.stock and action.kind != "claim":
            said = hint.choice(action).win_chance
            assert opinion.chances_after(moves)[0] == pytest.approx(said, abs=0.01 * hint.swing)
            compared += 1
    assert compared > 3


@pytest.mark.parametrize("rules", FAMILY, ids=str)
def test_the_deals_of_a_rollout_give_the_view_that_it_began_from(rules):
    rng, player, checked = np.random.default_rng(1), judge_player(rules), 0
    tables = dealt(new_keys(rng, 1), rules)
    for _ in islice(play_matches(tables, player, rng), 0, 48, 5):
        view = match_at(rules, tables, 0).view(tables.turns[0])
        if (worlds := likely_worlds(view, player, 2, rng, tries_per_world=1)) is not None:
            assert to_sight(match_at(rules, worlds, 1).view(0)) == to_sight(view)
            checked += 1
    assert checked > 1


def test_rollouts_weigh_the_discards_as_trying_every_hand_does():
    steady, mine = bots.get("steady"), "Ts As 6d"
    answers = []
    for hand in combinations(sorted(set(PACK) - set(parse_cards(f"{mine} 6h"))), 3):
        deal = played(stacked(mine, format_cards(hand), "6h"))
        if deal.result is None:
            answers.append(steady.choose(deal.play("lead Ts As").view(1), 0))
    true = [total_points(answer.cards) >= 10 for answer in answers if answer.kind == "discard"]
    view = played(decks.TRUE_CLAIM, "lead Ts As", "discard Tc Td").view(0)
    claims = roll_out(view, seat(steady), 8000, np.random.default_rng(1), 100)[:, -1]
    assert claims.mean() == pytest.approx(np.mean(true), abs=0.025)
    assert claims.mean() < coach.claim_meter(view).by_count - 0.1


def test_rollouts_give_up_on_play_that_the_bot_would_never_make():
    # It held one of the two small trumps when it spent the ace.
    deal = played(stacked("6c 7d 8s", "Ah 7h 9s", "6h", "8h"), "lead 6c", "beat Ah", "lead 7h 8h")
    assert roll_out(deal.view(0), seat(bots.get("steady")), 50, np.random.default_rng(1), 5) is None
