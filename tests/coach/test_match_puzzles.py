import json
import subprocess
import sys
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from bura import NotationError, Rules, coach
from bura.bots.v2.endgame import margin_of, solve
from bura.kernel.moves import RAISE, to_move
from bura.kernel.sight import to_sight
from bura.lab.coaching import mining
from bura.rules.actions import CALLS
from tests.coach.test_puzzles import check

BOOKS = [("raise", "standard"), (None, "georgian3"), (None, "georgian5"), (None, "burkozel")]


@pytest.mark.parametrize(("theme", "game"), BOOKS)
def test_at_least_100_ship_for_each_game_and_for_raising(theme, game):
    found = coach.puzzles(theme, game)
    assert len({puzzle.record.deck for puzzle in found}) >= 100
    for puzzle in found:
        check(puzzle)
        assert puzzle.view.rules.name == game
        assert puzzle.view.score == puzzle.opening.score
        assert coach.puzzle(puzzle.id) is puzzle
        assert coach.hint(puzzle.view).best.action == puzzle.best
    assert {each.view.rules.seats for each in found} == set(Rules.parse(game).preset.seat_counts)


def test_the_raising_puzzles_have_every_answer():
    calls = ("raise", "accept", "fold")
    answers = Counter(
        x.best.kind if x.best.kind in calls else "play" for x in coach.puzzles("raise")
    )
    assert min(answers[answer] for answer in (*calls, "play")) >= 10
    assert max(answers.values()) < 0.4 * answers.total()


def test_callers_that_name_no_game_get_the_released_puzzles():
    assert len(coach.puzzles()) == 502
    assert all(puzzle.view.rules.is_classic for puzzle in coach.puzzles())
    assert [coach.daily_puzzle(date(2030, 1, day)).id for day in (1, 2, 3)] == [
        "c86474bc",
        "05136a51",
        "67657d5f",
    ]
    with pytest.raises(NotationError, match="poker"):
        coach.puzzles(game="poker")


def test_a_single_deals_puzzle_reads_no_other_book_or_model():
    program = (
        "from bura import coach; from bura.coach.puzzle_book import _book\n"
        "from bura.bots.v2.shipped import _load\n"
        "coach.warm_up(); coach.puzzle(coach.puzzles()[0].id).hint\n"
        "print(_book.cache_info().currsize, _load.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"1", b"0"]


@pytest.mark.parametrize(
    ("rules", "theme"), [("georgian3", "raise"), ("burkozel discards=open", "lead")]
)
def test_the_command_mines_any_game(bura, monkeypatch, rules, theme):
    monkeypatch.setattr(mining, "_DEALS_PER_BATCH", 300)
    options = ("--rules", rules, "--theme", theme, "--per-theme", 1, "--json")
    assert json.loads(bura("mine", "new.jsonl", *options).stdout)["confirmed"] == 1
    line = Path("new.jsonl").read_text().strip()
    puzzle = coach.Puzzle.from_line(line)
    assert (puzzle.theme, str(puzzle.view.rules), puzzle.to_line()) == (theme, rules, line)
    check(puzzle)


def test_a_solved_ending_is_a_puzzle_only_if_the_solver_agrees():
    endings = [puzzle for puzzle in coach.puzzles(game="georgian5") if puzzle.worlds == 1]
    for puzzle in endings:
        totals = solve(sight := to_sight(puzzle.view))
        results = {move: margin_of(sight.game, total) for move, total in totals.items()}
        best = results.pop(to_move(puzzle.best, sight.hand))
        if puzzle.best.kind in CALLS:
            assert (best < 0) == (puzzle.best.kind == "fold")
        else:
            assert results.pop(RAISE, 0) <= 0
            assert all(best > other for other in results.values())
    assert endings


def test_the_command_names_the_themes_that_a_game_has(refusal):
    cause = refusal("mine", "new.jsonl", "--rules", "burkozel", "--theme", "raise")
    assert "in burkozel, --theme is one of answer, lead, molodka" in cause
    assert not Path("new.jsonl").exists()


def test_the_command_stops_when_a_theme_runs_dry(bura, monkeypatch):
    for name, value in {"_DEALS_PER_BATCH": 8, "_MOST_BARREN_BATCHES": 2, "LEAST_GAP": 9}.items():
        monkeypatch.setattr(mining, name, value)
    assert "a theme ran dry" in bura("mine", "new.jsonl", "--per-theme", 1).stdout
