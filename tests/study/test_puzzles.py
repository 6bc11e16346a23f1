"""Puzzles: answers, runs, the daily streak, and a player's own data."""

import re

import pytest
from sqlalchemy import func, select

from bura import coach
from bura.store.coaching import attempts
from tests.site import DAY_MS, PASSWORD, ok, refusal


def answer(player, puzzle, is_right=True, **query):
    known = coach.puzzle(puzzle["id"])
    action = known.best if is_right else known.obvious
    address = f"/puzzles/{puzzle['id']}/attempts"
    return ok(player.post(address, json={"action": str(action)}, params=query))


def test_a_puzzle_is_sent_without_its_answer_or_a_hidden_card(site):
    puzzle = ok(site.client().get("/puzzles/next"))
    assert set(puzzle) == {"id", "theme", "is_daily", "view", "places", "standing"}
    view = puzzle["view"]
    assert view["hands"] is view["piles"] is None
    assert view["history"][1 - view["seat"]]["cards"] == ["??"] * 3


def test_only_the_first_answer_counts_and_a_wrong_one_ends_the_run(any_site):
    player = any_site.guest()
    for is_right, run in [(True, 1), (True, 2), (False, 0), (True, 1)]:
        puzzle = ok(player.get("/puzzles/next"))
        verdict = answer(player, puzzle, is_right)
        assert (verdict["is_solved"], verdict["standing"]["run"]) == (is_right, run)
        assert verdict["hint"]["choices"][0]["action"] == verdict["best"]
        assert answer(player, puzzle, not is_right)["standing"] == verdict["standing"]
    assert verdict["standing"] == {"tried": 4, "solved": 3, "streak": 0, "run": 1, "best_run": 2}


@pytest.mark.parametrize("name", ["daily", "next"])
def test_a_puzzle_comes_back_with_the_first_answer_and_for_its_giver_alone(site, name):
    player = site.guest()
    puzzle = ok(player.get(f"/puzzles/{name}"))
    first, second = answer(player, puzzle, is_right=False), answer(player, puzzle)
    assert (first["counts"], second["counts"], second["is_solved"]) == (True, False, True)
    again = ok(player.get(f"/puzzles/{puzzle['id']}"))["attempt"]
    assert (again["action"], again["is_solved"]) == (str(coach.puzzle(puzzle["id"]).obvious), False)
    assert again["hint"] == first["hint"]
    assert "attempt" not in ok(site.guest().get(f"/puzzles/{puzzle['id']}"))


def test_the_streak_counts_days_in_a_row_and_a_missed_day_ends_it(any_site):
    any_site.stop_clock()
    player = any_site.guest()
    any_site.pass_time(DAY_MS - any_site.runtime.now_ms() % DAY_MS + DAY_MS // 2)  # to a noon
    seen = set()
    for days, before, is_right in [(0, 0, True), (1, 1, False), (1, 2, True), (2, 0, True)]:
        any_site.pass_time(days * DAY_MS)
        daily = ok(player.get("/puzzles/daily"))
        assert daily["id"] == ok(any_site.client().get("/puzzles/daily"))["id"]
        assert (daily["is_daily"], daily["standing"]["streak"]) == (True, before)
        assert answer(player, daily, is_right)["standing"]["streak"] == before + 1
        seen.add(daily["id"])
    assert len(seen) == 4


def test_a_theme_repeats_no_puzzle_until_it_has_none_left(site):
    player = site.guest()
    theme = min(coach.Theme, key=lambda theme: len(coach.puzzles(theme)))
    left = {each.id for each in coach.puzzles(theme)} - {ok(player.get("/puzzles/daily"))["id"]}
    while left:
        puzzle = ok(player.get("/puzzles/next", params={"theme": theme}))
        left.remove(puzzle["id"])
        answer(player, puzzle)
    assert ok(player.get("/puzzles/next", params={"theme": theme}))["theme"] == theme


def test_a_raising_puzzle_is_a_match_position_and_a_call_answers_it(site):
    player = site.guest()
    assert ok(player.get("/puzzles/next?theme=raise"))["theme"] == "raise"
    known = next(each for each in coach.puzzles("raise") if each.view.offer)
    puzzle = ok(player.get(f"/puzzles/{known.id}"))
    view = puzzle["view"]
    assert (view["rules"]["raises"], view["score"]) == ("on", list(known.view.score))
    assert view["offer"]["value"] == view["value"] + 1
    assert view["hands"] is view["piles"] is None
    assert "attempt" not in puzzle
    address = f"/puzzles/{known.id}/attempts"
    assert refusal(player.post(address, json={"action": "claim"})) == (422, "open_offer")
    verdict = answer(player, puzzle)
    assert (verdict["is_solved"], verdict["standing"]["solved"]) == (True, 1)
    assert verdict["best"] in ("raise", "accept", "fold")


def test_a_caller_who_names_no_theme_gets_only_single_deals(site):
    site.stop_clock()
    player = site.guest()
    puzzles = [ok(player.get("/puzzles/next")) for _ in range(60)]
    for _ in coach.Theme:
        puzzles.append(ok(player.get("/puzzles/daily")))
        site.pass_time(DAY_MS)
    for puzzle in puzzles:
        assert set(puzzle["view"]["rules"]) == {"name", "bura_wins"}
        assert "raise" not in puzzle["view"]["legal"]


@pytest.mark.parametrize("game", ["georgian3", "georgian5", "burkozel"])
def test_a_named_game_gives_its_own_puzzles_and_their_answers_count(site, game):
    player = site.guest()
    for solved, theme in enumerate(("", "answer", "lead"), start=1):
        puzzle = ok(player.get("/puzzles/next", params={"game": game, "theme": theme}))
        assert (puzzle["view"]["rules"]["name"], puzzle["is_daily"]) == (game, False)
        assert puzzle["theme"] == (theme or puzzle["theme"])
        assert puzzle["view"]["hands"] is puzzle["view"]["piles"] is None
        assert answer(player, puzzle)["standing"]["solved"] == solved
    page = player.get(f"{site.url}/puzzles", params={"game": game}).text
    assert f"3 of {len(coach.puzzles(game=game))} solved" in page


def test_a_game_offers_only_the_themes_that_it_has(site):
    client = site.client()
    refused = client.get("/puzzles/next?game=burkozel&theme=claim")
    assert refusal(refused) == (404, "no_such_theme")
    assert refused.json()["message"].endswith("answer, lead.")
    page = client.get(f"{site.url}/puzzles?game=burkozel").text
    assert re.findall(r"theme=(\w+)&amp;game=burkozel", page) == ["answer", "lead"]


def test_an_unknown_game_is_refused_with_the_names_of_those_that_there_are(site):
    client = site.client()
    assert refusal(client.get("/puzzles/next?game=chess")) == (422, "bad_rules")
    for path in ("/api/v1/puzzles/next", "/puzzles/next", "/puzzles"):
        refused = client.get(f"{site.url}{path}?game=chess")
        assert refused.status_code == 422
        assert re.search("no game .chess.*georgian5", refused.text)


def test_an_answer_that_cannot_be_played_is_refused_and_does_not_count(site):
    player = site.guest()
    address = f"/puzzles/{coach.puzzles('lead')[0].id}/attempts"
    assert refusal(player.post(address, json={"action": "jump"})) == (422, "bad_action")
    assert refusal(player.post(address, json={"action": "molodka"})) == (422, "nothing_to_answer")
    assert refusal(player.get("/puzzles/nothing")) == (404, "no_such_puzzle")
    assert refusal(player.get("/puzzles/next?theme=chess")) == (404, "no_such_theme")
    assert ok(player.get("/puzzles/daily"))["standing"]["tried"] == 0


def test_attempts_are_in_an_accounts_export_and_go_with_the_account(any_site):
    player, other = any_site.account("solver"), any_site.guest()
    puzzle = ok(player.get("/puzzles/daily"))
    best = answer(player, puzzle)["best"]
    answer(other, puzzle)
    [kept] = ok(player.get("/me/export"))["puzzles"]
    assert (kept["puzzle"], kept["action"], kept["is_daily"]) == (puzzle["id"], best, True)
    ok(player.post("/me/delete", json={"password": PASSWORD}))
    with any_site.database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(attempts)) == 1
