"""`bura arena --records`: the saved games are the ones that were scored."""

import errno
import gc
import json
import os
from pathlib import Path

import pytest

from bura import Record, Rules, bots
from bura.lab import arena
from bura.lab.arena import play_match
from bura.lab.record_folder import RecordFolder
from bura.lab.transcripts import Transcript
from bura.records.pasted import ending_of
from tests.reference import FAMILY

STEADY, NOVICE = bots.get("steady"), bots.get("novice")


class Own:
    """Takes any action, raises and folds included, and fails in the deal of that number."""

    def __init__(self, name="own", fails_in=None):
        self.name, self.fails_in = name, fails_in

    def knows(self, rules):
        return True

    def choose(self, view, seed):
        if view.deal_number == self.fails_in:
            raise KeyError("oops")
        return view.legal[seed % len(view.legal)]


def recorded(*arguments):
    records = []
    contest = play_match(*arguments, on_record=records.append)
    return contest, [Record.parse(str(record).encode()) for record in records]


def players(record):
    return [record.fields[f"Player-{seat}"] for seat in range(record.rules.seats)]


def share(record, name):
    """By the `Result` line alone."""
    named = [int(word) for word in record.fields["Result"].split() if word.isdigit()]
    winners = [players(record)[seat] for seat in named or range(record.rules.seats)]
    return winners.count(name) / len(winners)


def saved(folder="games"):
    return {path.name: path.read_text("utf-8") for path in sorted(Path(folder).iterdir())}


@pytest.mark.parametrize("rules", [Rules(), *FAMILY], ids=str)
def test_the_records_are_the_games_that_were_scored(rules):
    contest, records = recorded(Own(), STEADY, 12, 3, rules)
    assert contest == play_match(Own(), STEADY, 12, 3, rules)
    assert len(records) == 12
    assert sum(share(record, "own") for record in records) / 12 == pytest.approx(contest.score)
    for number, record in enumerate(records):
        assert record.rules == rules
        assert record.fields["Event"] == f"arena, seed 3, round {number // rules.sides + 1}"
        winners = tuple(int(word) for word in record.fields["Result"].split() if word.isdigit())
        assert record.match().winners == winners
        own = [seat for seat, name in enumerate(players(record)) if name == "own"]
        assert tuple(own) == rules.seats_of(number % rules.sides)
        for match, index in record.positions():
            if match.turn is not None and match.turn not in own:
                following = record.actions[match.action_count]
                assert following == STEADY.choose(match.view(match.turn), 0), index


def test_the_records_do_not_depend_on_the_batches(monkeypatch):
    arguments = (NOVICE, STEADY, 40, 1, Rules.parse("to=2"))
    expected = recorded(*arguments)
    monkeypatch.setattr(arena, "_MOST_DECKS", 3)
    assert recorded(*arguments) == expected


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    ("text", "deal"), [("standard", 1), ("georgian5 seats=4", 2), ("burkozel seats=3", 2)]
)
def test_a_forfeit_loses_at_every_seat_of_that_bot_and_is_recorded(text, deal, is_first):
    failing, rules = Own(fails_in=deal), Rules.parse(text)
    pair = (failing, STEADY) if is_first else (STEADY, failing)
    contest, records = recorded(*pair, 6, 3, rules)
    assert (contest.forfeits[not is_first], contest.score) == (6, 0 if is_first else 1)
    for record in records:
        match = record.match()
        assert (len(match.deals), players(record)[match.turn]) == (deal, "own")
        assert record.fields["Note"] == f"seat {match.turn} forfeited"
        assert share(record, "steady@1") == 1
        if rules.sides == 2:
            assert ending_of(record, match) == ("resigned", rules.seats_of(1 - match.turn % 2))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("../../up.npz", "../../up.npz"),
        ("a\nRules: burkozel\u2028claim", r"a\nRules: burkozel\u2028claim"),
        ("lead As # to=3", "lead As # to=3"),
        ("\udcff\x1b[31m", r"\udcff\x1b[31m"),
        ("بی\u200cبی", "بی\u200cبی"),
    ],
    ids=ascii,
)
def test_a_name_stays_one_line_of_text(tmp_path, name, written):
    folder = RecordFolder(tmp_path / "a" / "b")
    play_match(Own(name), STEADY, 2, 1, on_record=folder.save)
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert files == [folder.path / "000001.txt", folder.path / "000002.txt"]
    record, plain = Record.parse(files[0].read_bytes()), recorded(Own(), STEADY, 2, 1)[1][0]
    assert players(record) == [written, "steady@1"]
    assert record.match() == plain.match()


def test_only_one_batch_of_games_is_held_at_a_time(monkeypatch):
    monkeypatch.setattr(arena, "_MOST_DECKS", 4)
    held = []

    def count(record):
        if record.fields["Event"].endswith("round 50"):
            held.append(sum(type(each) in (Transcript, Record) for each in gc.get_objects()))

    gc.collect()
    before = sum(type(each) in (Transcript, Record) for each in gc.get_objects())
    play_match(STEADY, STEADY, 100, 1, on_record=count)
    assert 0 < max(held) - before < 12


def test_the_command_saves_what_replay_and_review_open_and_reports_the_same(bura):
    line = "arena steady novice mybots:raises --deals 2 --seed 3 --json"
    assert bura(f"{line} --records games").stdout == bura(line).stdout
    records = [Record.parse(text) for text in saved().values()]
    pairs = [("steady@1", "novice@1"), ("steady@1", "mybots:raises"), ("novice@1", "mybots:raises")]
    assert list(map(players, records)) == [[*seats] for a, b in pairs for seats in ((a, b), (b, a))]
    for name, is_over in (("000001.txt", True), ("000006.txt", False)):
        assert json.loads(bura(f"replay games/{name} --json").stdout)["over"] == is_over
        assert bura(f"review games/{name}").exit_code == 0


def test_earlier_files_stay_and_the_numbers_go_on(bura):
    assert (
        "Saved 2 records in games." in bura("arena steady novice --deals 2 --records games").stdout
    )
    Path("games/000001.txt").unlink()
    before = saved()
    bura("arena novice novice --deals 2 --seed 2 --records games")
    assert list(saved()) == ["000002.txt", "000003.txt", "000004.txt"]
    assert saved().items() >= before.items()


def test_two_arenas_can_share_a_folder(tmp_path):
    one, other = RecordFolder(tmp_path), RecordFolder(tmp_path)
    records = recorded(STEADY, NOVICE, 2, 1)[1]
    one.save(records[0])
    other.save(records[1])
    assert list(map(Record.parse, saved(tmp_path).values())) == records


@pytest.mark.parametrize("folder", ["mybots.py", "mybots.py/games"])
def test_a_file_is_no_folder(refusal, folder):
    said = refusal(f"arena steady novice --records {folder}")
    assert f"cannot save records in {folder}: " in said


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permissions must bind")
def test_a_folder_that_may_not_be_written_is_named(refusal):
    Path("games").mkdir(0o555)
    assert "in games: permission denied" in refusal("arena steady novice --records games")


def test_a_full_disk_is_named_and_leaves_no_half_record(refusal, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, data):
        if path.name != "000004.txt":
            return write(path, data)
        write(path, data[:200])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    said = refusal("arena steady novice --records games")
    assert "in games: no space left on device (after saving 3)" in said
    assert list(saved()) == ["000001.txt", "000002.txt", "000003.txt"]


def test_a_seed_gives_the_contest_that_it_gave_when_released():
    contest = play_match(bots.get("champion@1"), STEADY, 3001, 5)
    assert (contest.deals, contest.score) == (3002, 1990 / 3002)
    assert contest.interval == pytest.approx((0.6473643832456856, 0.6784184282133418), abs=1e-12)
