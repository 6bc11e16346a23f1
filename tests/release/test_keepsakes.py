"""Each folder here was made by one release. Mend the code to suit it, and never the folder."""

import json
import shutil
import time
from pathlib import Path

import pytest

from bura import Record, coach
from tests.site import Site, ok, play_out

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))
MONTH_MS = 30 * 24 * 60 * 60 * 1000


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


@pytest.fixture
def site(release, facts, tmp_path):
    """The release's site, started again a month later. It is audited at both ends."""
    site = Site(shutil.copy(release / "bura.sqlite3", tmp_path))
    site.clock_offset_ms = facts["made_ms"] + MONTH_MS - time.time_ns() // 1_000_000
    with site:
        assert site.faults() == []
        yield site


@pytest.fixture
def people(site, facts):
    tokens = facts["tokens"].items()
    return {who: site.client(headers={"Authorization": f"Bearer {token}"}) for who, token in tokens}


def as_then(now, then):
    """Today's answer, cut down to the fields that the earlier one had."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def without_rating(profile):
    """An upgrade works the rating out again, so only whether there is one must stay."""
    return profile | {"rating": profile["rating"] is not None}


def test_there_is_a_release_to_test():
    assert RELEASES


@pytest.mark.parametrize("name", ["people", "champion"])
def test_its_records_still_verify(release, name):
    assert coach.verify(Record.parse((release / f"{name}.txt").read_bytes()))


def test_its_money_and_games_are_as_they_were_left(people, facts):
    host = people["host"]
    assert without_rating(as_then(host.me(), facts["me"])) == without_rating(facts["me"])
    for then in facts["games"].values():
        del then["expires_in_ms"]
        assert as_then(host.look(then), then) == then
        if then["outcome"]:
            assert coach.verify(Record.parse(host.get(f"/games/{then['id']}/record").content))


def test_its_password_and_recovery_code_still_let_their_owner_in(site, facts):
    name = {"name": facts["me"]["name"]}
    ok(site.client().post("/sessions", json=name | {"password": facts["password"]}))
    recovery = {"recovery_code": facts["recovery_code"], "password": "a new password"}
    ok(site.client().post("/recoveries", json=name | recovery))


def test_its_running_game_can_be_finished_and_its_offer_taken(people, facts):
    host, games = people["host"], facts["games"]
    running = games["running"]
    seats = (host, people["rival"]) if running["seat"] == 0 else (people["rival"], host)
    play_out(seats, running)
    joined = ok(people["guest"].join(games["offer"]))
    play_out((people["guest"], host) if joined["seat"] == 0 else (host, people["guest"]), joined)
    assert host.me()["held"] == "0.00"


def test_its_reviewed_game_still_has_a_review(people, facts):
    review = ok(people["host"].get(f"/games/{facts['games']['champion']['id']}/review"))
    actions = [[each["action"] for each in r["decisions"]] for r in (review, facts["review"])]
    assert actions[0] == actions[1] != []
    # A later judge makes reviews of its own.
    if review["judge"] == facts["review"]["judge"]:
        assert as_then(review, facts["review"]) == facts["review"]
