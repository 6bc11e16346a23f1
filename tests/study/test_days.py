"""The daily puzzle and the streak follow the player's own day."""

from datetime import UTC, datetime, timedelta

import pytest

from bura import coach
from tests.site import DAY_MS, ok, refusal
from tests.study.test_puzzles import answer

HOUR_MS = DAY_MS // 24
TEHRAN, HAWAII = 210, -600
A_DAY = timedelta(days=1)


def go_to_utc_hour(site, hour):
    """Move the site's clock on to that hour. Returns the date in UTC."""
    site.stop_clock()
    site.pass_time(round(hour * HOUR_MS - site.runtime.now_ms()) % DAY_MS)
    return datetime.fromtimestamp(site.runtime.now_ms() / 1000, UTC).date()


def daily(player, **query):
    return ok(player.get("/puzzles/daily", params=query))


def test_each_time_zone_has_its_own_dates_puzzle_and_a_caller_who_names_none_has_utcs(site):
    player = site.client()
    today = go_to_utc_hour(site, 21)
    assert daily(player)["id"] == coach.daily_puzzle(today).id
    assert daily(player, utc_offset=TEHRAN)["id"] == coach.daily_puzzle(today + A_DAY).id
    today = go_to_utc_hour(site, 9)
    assert daily(player, utc_offset=TEHRAN)["day"] == str(today)
    assert daily(player, utc_offset=HAWAII)["day"] == str(today - A_DAY)


def test_a_streak_in_tehran_turns_at_its_midnight_and_not_at_half_past_three(any_site):
    player = any_site.guest()
    for utc_hour, streak in [(20, 1), (21, 2), (1, 2), (20, 2), (21, 3)]:
        go_to_utc_hour(any_site, utc_hour)
        verdict = answer(player, daily(player, utc_offset=TEHRAN), utc_offset=TEHRAN)
        assert verdict["standing"]["streak"] == streak


def test_a_puzzle_posed_before_midnight_counts_for_that_day(site):
    player = site.guest()
    go_to_utc_hour(site, 20.4)
    posed = daily(player, utc_offset=TEHRAN)
    go_to_utc_hour(site, 20.6)
    query = {"utc_offset": TEHRAN, "day": posed["day"]}
    assert ok(player.get(f"/puzzles/{posed['id']}", params=query)) == posed
    assert answer(player, posed, **query)["standing"]["streak"] == 1
    todays = daily(player, utc_offset=TEHRAN)
    assert "attempt" not in todays
    assert answer(player, todays, utc_offset=TEHRAN)["standing"]["streak"] == 2


@pytest.mark.parametrize(
    ("puzzles_day", "named_day"), [(-2, -2), (-30, -30), (1, 1), (-2, -1), (-2, 0), (-1, None)]
)
def test_any_other_day_cannot_be_filled_in_and_the_answer_is_practice(site, puzzles_day, named_day):
    player = site.account("solver")
    today = go_to_utc_hour(site, 12)
    puzzle = {"id": coach.daily_puzzle(today + puzzles_day * A_DAY).id}
    query = {} if named_day is None else {"day": str(today + named_day * A_DAY)}
    verdict = answer(player, puzzle, **query)
    assert (verdict["counts"], verdict["is_daily"]) == (True, False)
    assert [kept["is_daily"] for kept in ok(player.get("/me/export"))["puzzles"]] == [False]


def test_a_puzzle_that_was_practised_is_posed_afresh_on_its_day(site):
    player = site.guest()
    today = go_to_utc_hour(site, 12)
    answer(player, {"id": coach.daily_puzzle(today + A_DAY).id}, is_right=False)
    site.pass_time(DAY_MS)
    assert "attempt" not in daily(player)
    verdict = answer(player, daily(player))
    assert verdict["counts"]
    assert (verdict["standing"]["streak"], verdict["standing"]["solved"]) == (1, 0)


@pytest.mark.parametrize(
    "query",
    [{"utc_offset": bad} for bad in (841, -721, "3:30", "")] + [{"day": "1405-13-01"}],
    ids=str,
)
def test_an_offset_or_a_date_that_does_not_exist_is_refused_by_name(site, query):
    player, puzzle = site.guest(), coach.puzzles()[0]
    body = {"action": str(puzzle.best)}
    refused = player.post(f"/puzzles/{puzzle.id}/attempts", json=body, params=query)
    assert refusal(refused) == (422, "bad_field")
    assert next(iter(query)) in refused.json()["message"]
    assert daily(player)["standing"]["tried"] == 0


@pytest.mark.parametrize("page", ["/learn", "/puzzles"])
def test_a_page_is_drawn_for_the_offset_in_its_cookie_and_survives_a_bad_one(site, page):
    player = site.guest()
    go_to_utc_hour(site, 21)
    answer(player, daily(player))
    for cookie, is_answered in [("0", True), ("210", False), ("9999", True), ("east", True)]:
        drawn = player.get(site.url + page, headers={"Cookie": f"bura_utc_offset={cookie}"})
        assert (drawn.status_code, "Look again" in drawn.text) == (200, is_answered)
