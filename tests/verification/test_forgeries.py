"""Forged records fail `bura verify`, which names the line."""

import json
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bura import Deal, Record, bots, coach, fair
from bura.records.ending import result_fields
from tests.site import Site, ok, play_out

FILE = Path("game.txt")


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    """What a site gives out after each kind of game."""
    secrets = (f"{number:064x}" for number in count(1))
    database = tmp_path_factory.mktemp("site") / "bura.sqlite3"
    with Site(database, new_secret=lambda: next(secrets)) as site:
        one, other = site.guest(), site.guest()

        def join(offer):
            game = ok(other.join(offer))
            return play_out((one, other) if game["seat"] else (other, one), game)

        games = {"computer": one.finish(ok(one.create(opponent="champion")))}
        games["people"] = join(one.offer())
        offer = one.post(f"/games/{games['people']['id']}/rematch", json={"seed": "again"})
        games["rematch"] = join(ok(offer))
        return {kind: one.get(f"/games/{game['id']}/record").text for kind, game in games.items()}


@pytest.fixture
def blamed(bura):
    """The line of a record that `bura verify` refuses, and the cause."""

    def verify(text):
        FILE.write_text(text, "utf-8")
        done = bura("verify", FILE, "--json")
        report = json.loads(done.stdout)
        assert (done.exit_code, report["verified"]) == (1, False)
        assert f"line {report['line']}: " in done.stderr
        return text.splitlines()[report["line"] - 1], report["cause"]

    return verify


def other_seat(found):
    return f"{found[1]}{1 - int(found[2])}"


@pytest.mark.parametrize(
    ("kind", "proof"),
    [
        ("computer", "Every move of champion@"),
        ("people", "The secret and the seeds put the creator in seat"),
        ("rematch", "The seats are not checked: a rematch swaps those of game"),
    ],
)
def test_an_honest_record_passes(bura, records, kind, proof):
    FILE.write_text(records[kind], "utf-8")
    done = bura("verify", FILE)
    assert done.exit_code == 0
    assert proof in done.stdout


@pytest.mark.parametrize("kind", ["computer", "people", "rematch"])
@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        (r"(Deck: .*) (..) (..)\n", r"\1 \3 \2\n", "Deck"),
        ("Server-Seed: 0", "Server-Seed: 1", "Server-Seed"),
        ("Seeds: ", "Seeds: x", "Deck"),
        (r"(Result: seat )(.)", other_seat, "Result"),
        ("Points: ", "Points: 1", "Points"),
        ("Ended: .*", "Ended: resigned", "Ended"),
    ],
    ids=["deck", "secret", "seed", "winner", "points", "ending"],
)
def test_a_changed_line_fails(records, blamed, kind, old, new, key):
    assert blamed(re.sub(old, new, records[kind]))[0].startswith(f"{key}:")


@pytest.mark.parametrize("kind", ["computer", "people"])
def test_another_seat_fails(records, blamed, kind):
    assert blamed(re.sub("(Creator: seat )(.)", other_seat, records[kind]))[0].startswith("Creator")


def test_the_seats_of_two_people_cannot_be_left_out(records, refusal):
    FILE.write_text(re.sub("Creator: .*", "", records["people"]), "utf-8")
    assert "no 'Creator:' line" in refusal("verify", FILE)


def test_another_secret_with_its_own_commitment_fails(records, blamed):
    record, secret = Record.parse(records["computer"]), b"x" * 32
    forged = {"Server-Seed": secret.hex(), "Commitment": fair.commitment(secret)}
    assert blamed(str(replace(record, fields=record.fields | forged)))[0].startswith("Deck:")


def test_another_move_of_the_computer_fails_though_all_else_agrees(records, blamed):
    record = Record.parse(records["computer"])
    deal = Deal.from_deck(record.deck).play(record.actions[0])
    forged = next(action for action in deal.legal_actions() if action != record.actions[1])
    deal = deal.play(forged)
    while deal.result is None:
        deal = deal.play(bots.get("steady").choose(deal.view(deal.turn), 0))
    match = Record(deal.deck, deal.actions, deal.rules).match()
    fields = record.fields | result_fields(match, match.winners, deal.result.reason)
    forgery = Record(deal.deck, deal.actions, fields=fields)
    line, cause = blamed(str(forgery))
    assert line == str(forged)
    assert f"plays '{record.actions[1]}' here" in cause
    assert next(coach.computer_moves(forgery)) == (1, forged, record.actions[1])


def test_a_forgery_is_named_before_a_later_line_that_cannot_be_read(records, blamed):
    garbled = records["people"] + "nonsense\n"
    assert blamed(garbled)[0] == "nonsense"
    assert blamed(garbled.replace("Seeds: ", "Seeds: x"))[0].startswith("Deck:")


@pytest.mark.parametrize(
    ("old", "new", "code", "said"),
    [
        ("Seeds: ", "Seeds: x", "wrong_deck", "not the deck"),
        ("Creator: .*", "Creator: {Me}", "bad_creator", "not '{Me}'"),
        ("Commitment: .*", "Commitment: Lost", "bad_hex", "not 'Lost'"),
        ("Points: ", "Points: 1", "wrong_result", "the play gives 'Points: "),
    ],
)
def test_a_failure_has_a_code_and_quotes_what_cannot_be_read(bura, records, old, new, code, said):
    FILE.write_text(re.sub(old, new, records["people"]), "utf-8")
    report = json.loads(bura("verify", FILE, "--json").stdout)
    assert report["code"] == code
    assert said in report["cause"]
