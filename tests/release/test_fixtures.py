"""Each folder here was made by one release. Mend the code to suit it, and never the folder."""

import json
import shutil
import time
from pathlib import Path

import pytest

from bura import Record, coach
from tests.club import admin, page, sign_in
from tests.release.playing import finish, play_round, send_on_socket
from tests.site import DAY_MS, Site, ok, refusal

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))

since_0_2 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


@pytest.fixture
def days_later():
    return 30


@pytest.fixture
def site(release, facts, days_later, tmp_path):
    """The release's site, started again. It is audited at both ends."""
    site = Site(shutil.copy(release / "bura.sqlite3", tmp_path))
    site.clock_offset_ms = facts["made_ms"] + days_later * DAY_MS - time.time_ns() // 1_000_000
    with site:
        assert site.faults() == []
        yield site.stop_clock()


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


def without_timers(answer):
    """Downtime is given back with some grace, so what was counting down has a new count."""
    if isinstance(answer, dict):
        return {
            key: without_timers(value)
            for key, value in answer.items()
            if not key.endswith(("_in_ms", "left_ms"))
        }
    return list(map(without_timers, answer)) if isinstance(answer, list) else answer


def test_every_release_is_here():
    assert {"0.1.0", "0.2.0"} <= {release.name for release in RELEASES}


def test_its_records_still_verify(release, facts):
    finished = [name for name, game in facts["games"].items() if game["outcome"]]
    assert len(finished) >= 2
    for name in finished:
        assert coach.verify(Record.parse((release / f"{name}.txt").read_bytes()))


def test_its_money_and_games_are_as_they_were_left(people, facts):
    host = people["host"]
    assert without_rating(as_then(host.me(), facts["me"])) == without_rating(facts["me"])
    for then in without_timers(facts["games"]).values():
        assert as_then(host.look(then), then) == then
        if then["outcome"]:
            assert coach.verify(Record.parse(host.get(f"/games/{then['id']}/record").content))


def test_its_password_and_recovery_code_still_let_their_owner_in(site, facts):
    name = {"name": facts["me"]["name"]}
    ok(site.client().post("/sessions", json=name | {"password": facts["password"]}))
    recovery = {"recovery_code": facts["recovery_code"], "password": "a new password"}
    ok(site.client().post("/recoveries", json=name | recovery))


def test_all_that_it_left_running_can_be_finished_and_its_offer_taken(people, facts):
    host, players = people["host"], [*people.values()]
    ok(people["guest"].join(facts["games"]["offer"]))
    for game in facts["games"].values():
        if not game["outcome"]:
            assert finish(players, game)["outcome"]["reason"] != "timeout"
            assert coach.verify(Record.parse(host.get(f"/games/{game['id']}/record").content))
    if path := facts.get("running_tournament"):
        entrants = [player for player in players if ok(player.get(path))["you"]]
        assert play_round(entrants, path)["status"] == "over"
    assert {player.me()["held"] for player in players} == {"0.00"}


def test_its_reviewed_game_still_has_a_review(people, facts):
    review = ok(people["host"].get(f"/games/{facts['games']['champion']['id']}/review"))
    actions = [[each["action"] for each in r["decisions"]] for r in (review, facts["review"])]
    assert actions[0] == actions[1] != []
    # A later judge makes reviews of its own.
    if review["judge"] == facts["review"]["judge"]:
        assert as_then(review, facts["review"]) == facts["review"]


@since_0_2
def test_its_reviewed_match_still_has_a_review(people, facts):
    then = facts["match_review"]
    review = ok(people["host"].get(f"/games/{facts['games']['match']['id']}/review"))
    assert len(review["deals"]) == len(then["deals"]) > 1
    if review["judge"] == then["judge"]:
        assert as_then(review, then) == then


@since_0_2
def test_its_records_are_served_as_they_were_written(release, people, facts):
    texts = {file.stem: file.read_text("utf-8") for file in release.glob("*.txt")}
    assert all("Format: 2" in texts[name] for name in ("match", "georgian3", "three", "four"))
    for name, text in texts.items():
        assert people["host"].get(f"/games/{facts['games'][name]['id']}/record").text == text


@since_0_2
@pytest.mark.parametrize("days_later", [0])
def test_its_tournaments_ratings_and_blocks_read_as_they_did(people, facts):
    for path, then in without_timers(facts["pages"]).items():
        assert as_then(ok(people["host"].get(path)), then) == then, path


@since_0_2
@pytest.mark.parametrize("days_later", [0])
def test_a_move_that_it_took_is_played_once_whichever_way_it_is_retried(people, facts):
    game = facts["games"]["running match"]
    for who, move in ((each["who"], each["move"]) for each in facts["moves"]):
        then, key = game | {"version": move["version"]}, {"Idempotency-Key": move["key"]}
        posted = ok(people[who].act(then, move["action"], headers=key))
        acknowledged = send_on_socket(people[who], game, move)
        assert posted["version"] == acknowledged["version"] == move["version"] + 1
    assert people["host"].look(game)["version"] == game["version"] == posted["version"]


@since_0_2
def test_what_its_operators_did_still_stands(site, people, facts):
    for name, then in facts["admin"].items():
        assert as_then(json.loads(admin(site, name, "--json")), then) == then
    assert refusal(sign_in(site, "Cheat"))[1] == "banned"
    assert "Tonight at eight" in page(site, people["guest"], "/").text
    ok(sign_in(site, "Rude"))  # the name that was taken away
    operator = site.client()
    ok(operator.post("/sessions", json={"name": "Olga", "password": facts["password"]}))
    assert page(site, operator, "/admin").status_code == 200
