"""The commands, given a match."""

import json
import random
import re
from pathlib import Path

import pytest

from bura import Record, Rules, coach
from tests.records.test_match_records import LINES
from tests.reference import random_match

FILE = Path("match.txt")


@pytest.fixture
def played(bura):
    """A whole match in the terminal, by a player who tries everything at every turn."""
    typed = "raise\naccept\n1\nhint\n" * 400
    done = bura(
        "play", "champion", "--rules", "to=11 raises=on", "--seed", 2, "--record", FILE, input=typed
    )
    assert done.exit_code == 0
    return done.stdout


def test_replay_tells_each_deal_and_the_score(bura):
    FILE.write_text("\n".join(LINES))
    told = bura("replay", FILE).stdout
    assert "Seat 1 wins by the other's fold. The piles hold 0 and 0 points. It was worth 2" in told
    assert "Deal 2, the Crawford deal." in told
    assert told.endswith("Seat 1 wins the match, at 0-3.\n")
    report = json.loads(bura("replay", FILE, "--json").stdout)
    assert (report["winners"], report["score"], report["over"]) == ([1], [0, 3], True)

    FILE.write_text("\n".join(LINES[:6]))
    report = json.loads(bura("replay", FILE, "--json").stdout)
    assert (report["winners"], report["score"], report["over"]) == (None, [0, 2], False)


def test_replay_and_review_take_any_game(bura):
    *_, match = random_match(random.Random(1), Rules.parse("burkozel seats=4 to=6"))
    FILE.write_text(str(Record.from_match(match)))
    assert re.search(r"Seats \d and \d win the match", bura("replay", FILE).stdout)
    assert "seat 3: luck" in bura("review", FILE).stdout


def test_a_match_in_the_terminal_is_recorded_verified_and_reviewed(bura, played):
    for words in ("You raise to 2. Davi.", "Type fold to give up this deal", "the match"):
        assert words in played
    record = Record.parse(FILE.read_bytes())
    assert record.match().winners is not None
    assert f"All {len(record.decks)} decks" in bura("verify", FILE).stdout
    assert bura("review", FILE).stdout.count("The trump card is") == len(record.decks)
    judged = [record.actions[decision.index] for decision in coach.review(record).decisions]
    assert tuple(judged) == record.actions


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda text: re.sub(r"Score: \d+", "Score: 9", text), "the play gives 'Score: "),
        (lambda text: text.replace("to=11", "to=21"), "line"),
        (lambda text: re.sub(r"(?s)(.*Deck: )(..) (..)", r"\1\3 \2", text), "not the deck"),
        (lambda text: text[: text.rindex("Deck:")], "stop before the match is over"),
    ],
)
def test_a_forged_match_does_not_verify(refusal, played, forge, cause):
    FILE.write_text(forge(FILE.read_text()))
    assert cause in refusal("verify", FILE)


@pytest.mark.parametrize(
    "rules", ["to=3 raises=on", "georgian5 seats=4 to=1", "burkozel seats=3 to=1"]
)
def test_the_arena_plays_any_rules_from_every_side(bura, rules):
    def score(*bots):
        return json.loads(bura("arena", *bots, "--rules", rules, "--deals", 60, "--json").stdout)

    even = 1 / Rules.parse(rules).sides
    assert score("steady", "steady")["score"] == pytest.approx(even)
    report = score("steady", "novice")
    assert (report["deals"], report["interval"][0] > even) == (60, True)


def test_a_bot_that_breaks_in_a_match_forfeits_it(bura):
    Path("folder.py").write_text("def choose(view, seed):\n    return 'fold'\n")
    told = bura("arena", "folder:choose", "steady", "--rules", "to=3", "--games", 4).stdout
    assert "forfeited 4 of 4 matches" in told


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (
            "arena champion@1 steady --rules georgian3",
            "champion@1 does not know the rules 'georgian3'",
        ),
        ("play champion@1 --rules burkozel", "champion@1 does not know the rules 'burkozel'"),
        ("play --rules to=22", "from 1 to 21, not '22'"),
    ],
)
def test_rules_that_cannot_be_played_are_named(refusal, command, cause):
    assert cause in refusal(*command.split())
