import json
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest

from bura import coach
from bura.coach.obvious import obvious_action
from bura.coach.puzzle_book import DEAL_THEMES
from bura.lab.coaching import mining
from tests import decks
from tests.reference import played, stacked


def check(puzzle):
    best, *others = puzzle.hint.choices
    assert puzzle.is_solved_by(str(best.action))
    assert not puzzle.is_solved_by(puzzle.obvious)
    assert all(
        other.loss >= (mining.LEAST_GAP - 0.002) * puzzle.hint.swing and other.is_mistake
        for other in others
    )


def test_at_least_500_ship_and_each_has_one_clear_answer_that_is_not_the_obvious_one():
    assert len({puzzle.record.deck for puzzle in coach.puzzles()}) >= 500
    for puzzle in coach.puzzles():
        check(puzzle)
        assert puzzle.worlds > mining.FIRST_WORLDS


@pytest.mark.parametrize("theme", ["claim", "answer", "molodka"])
def test_a_theme_does_not_give_its_answer_away(theme):
    answers = Counter(puzzle.best.kind for puzzle in coach.puzzles(theme))
    assert max(answers.values()) < 0.8 * answers.total()


def test_a_puzzle_is_found_by_its_id():
    first = coach.puzzles("lead")[0]
    assert coach.puzzle(f" {first.id.upper()}") is first
    assert json.loads(json.dumps(first.to_json()))["best"] == str(first.best)
    with pytest.raises(coach.UnknownPuzzle, match="no puzzle 'nothing'"):
        coach.puzzle("nothing")


def test_the_daily_puzzle_changes_theme_each_day_and_does_not_repeat_in_a_year():
    days = [coach.daily_puzzle(date(2030, 1, 1) + timedelta(day)) for day in range(366)]
    assert {puzzle.theme for puzzle in days[:4]} == set(DEAL_THEMES)
    assert len({puzzle.id for puzzle in days}) == 366


@pytest.mark.parametrize(
    ("deal", "obvious"),
    [
        (played(stacked("7h 8h As", "7c 8d 9s", "6h")), "lead As"),
        (played(stacked("Ts 6d 7c", "7h Qc Kd", "6h"), "lead Ts"), "beat 7h"),
        (played(stacked("Ts 6s 7c", "7h Qc Kd", "6h"), "lead 6s"), "discard Qc"),
        (played(decks.TRUE_CLAIM, "lead Ts As", "discard Tc Td"), "lead 6d"),
    ],
)
def test_the_obvious_action_is_that_of_a_thrifty_beginner(deal, obvious):
    assert str(obvious_action(deal.view(deal.turn))) == obvious


def test_the_command_mines_confirmed_puzzles_and_overwrites_nothing(bura, refusal, monkeypatch):
    monkeypatch.setattr(mining, "_DEALS_PER_BATCH", 200)
    report = json.loads(bura("mine", "new.jsonl", "--per-theme", 1, "--json").stdout)
    mined = [coach.Puzzle.from_line(line) for line in Path("new.jsonl").read_text().splitlines()]
    assert sorted(puzzle.theme for puzzle in mined) == sorted(DEAL_THEMES)
    assert report["proposed"] >= report["passed_first_sample"] >= report["confirmed"] == 4
    for puzzle in mined:
        check(puzzle)
    assert "cannot write to new.jsonl: file exists" in refusal("mine", "new.jsonl")
    assert "1 or more" in refusal("mine", "other.jsonl", "--per-theme", 0)
