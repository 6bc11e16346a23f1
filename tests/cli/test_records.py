import json
import re
from pathlib import Path

import pytest

from bura import Record
from bura.records.record import MAX_RECORD_BYTES
from tests.records.saved import ways_to_save
from tests.reference import CASES
from tests.site import Site, ok

FILE = Path("game.txt")


@pytest.fixture(scope="module")
def downloaded(tmp_path_factory):
    """A site's record of a game against `steady`."""
    database = tmp_path_factory.mktemp("site") / "bura.sqlite3"
    with Site(database, new_secret=lambda: "5e" * 32) as site:
        guest = site.guest()
        game = guest.finish(ok(guest.create(seed="Lucky-7")))
        return guest.get(f"/games/{game['id']}/record").text


def test_replay_tells_the_deal_and_who_won(bura):
    told = bura("replay", CASES / "record.txt").stdout.splitlines()
    assert "  seat 1  discard 7c Tc" in told
    assert told[-1] == "Seat 0 wins by a true claim. The piles hold 31 and 0 points."


def test_replay_reads_standard_input_and_reports_json(bura):
    done = bura("replay", "-", "--json", input=(CASES / "record.txt").read_bytes())
    result = {"winner": 0, "reason": "claim", "points": [31, 0]}
    assert json.loads(done.stdout).items() >= result.items()


def test_times_after_the_actions_do_not_change_the_winner(bura):
    timed = re.sub("(lead|discard).*", r"\g<0> (0:29)", (CASES / "record.txt").read_text())
    assert "Seat 0 wins by a true claim" in bura("replay", "-", input=timed).stdout


@pytest.mark.parametrize("command", ["replay", "review"])
def test_half_an_action_at_the_end_is_not_left_out_in_silence(bura, command):
    FILE.write_text((CASES / "record.txt").read_text().partition("aim")[0])
    done = bura(command, FILE, "--json")
    said = "bura: game.txt: line 6 is only half an action, so it is left out.\n"
    assert (done.exit_code, done.stderr) == (0, said)
    assert json.loads(done.stdout)["winner"] is None


def test_an_unfinished_record_is_not_called_a_draw(bura):
    FILE.write_text((CASES / "record.txt").read_text().replace("claim", ""))
    assert "stops before the deal is over" in bura("replay", FILE).stdout
    assert json.loads(bura("replay", FILE, "--json").stdout)["over"] is False


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_downloaded_record_reads_the_same_however_it_was_saved(bura, downloaded, command):
    FILE.write_text(downloaded, "utf-8")
    clean = bura(command, FILE, "--json")
    assert clean.exit_code == 0
    for way, saved in ways_to_save(downloaded).items():
        FILE.write_bytes(saved)
        assert bura(command, FILE, "--json").output == clean.output, way


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "it cannot be read: no such file"),
        (b"", "not a Bura record"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a Bura record"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most 1 MiB"),
    ],
    ids=["missing", "empty", "a picture", "too large"],
)
def test_a_file_that_is_no_record_gets_one_sentence(refusal, command, content, cause):
    if content is not None:
        FILE.write_bytes(content)
    assert re.match(f"bura: game.txt: .*{cause}", refusal(command, FILE))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Server-Seed: 5e", "Server-Seed: 5f", "SHA-256 is not the commitment"),
        ("Lucky-7", "lucky-7", "not the deck that the secret and the seeds give"),
        (r"Deck: (..) (..)", r"Deck: \2 \1", "not the deck that the secret and the seeds give"),
        (r"Result: .*", "Result: draw", "the play gives 'Result: seat"),
        (r"Points: .*", "Points: 120 0", "the play gives 'Points: "),
        (r"\nclaim\n", r"\n", "the actions stop before the deal is over"),
        ("steady@1", "novice@1", "novice@1 plays '.*' here, not"),
        ("steady@1", "steady@99", "has no bot 'steady@99'"),
        (r"Bot: .*", "", "there is no 'Bot:' line"),
        (r"Commitment: .*", "", "there is no 'Commitment:' line"),
    ],
)
def test_verify_finds_each_kind_of_forgery(refusal, downloaded, old, new, cause):
    FILE.write_text(re.sub(old, new, downloaded), "utf-8")
    assert re.search(cause, refusal("verify", FILE))


def test_verify_compares_what_the_player_kept(bura, refusal, downloaded):
    FILE.write_text(downloaded, "utf-8")
    kept = Record.parse(downloaded).fields["Commitment"]
    assert "proof only if" in bura("verify", FILE).stdout
    assert bura("verify", FILE, "--commitment", kept.upper(), "--seed", "Lucky-7").exit_code == 0
    assert "not the commitment that you kept" in refusal("verify", FILE, "--commitment", "0" * 64)
    assert "seed that you kept is not" in refusal("verify", FILE, "--seed", "other")
