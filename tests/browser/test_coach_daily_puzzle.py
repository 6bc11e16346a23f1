"""The daily puzzle by the player's own clock, and coming back to an answer."""

from playwright.sync_api import expect

from bura import coach
from tests.browser.test_coach_lesson_and_puzzles import shown_puzzle
from tests.site import DAY_MS
from tests.study.test_days import A_DAY, go_to_utc_hour

IN_TEHRAN = {"timezone_id": "Asia/Tehran", "by": "touch"}


def expect_daily_of(player, day):
    hand = coach.daily_puzzle(day).view.hand
    for card in hand:
        expect(player(f".feature use[href$='#{card}']")).to_have_count(1)


def test_after_midnight_in_tehran_a_first_visitor_gets_the_new_days_puzzle(visit, site):
    today = go_to_utc_hour(site, 21) + A_DAY
    player = visit("/puzzles", **IN_TEHRAN)
    expect_daily_of(player, today)
    player.press("#daily")
    assert shown_puzzle(player) == coach.daily_puzzle(today)
    player.play(str(coach.daily_puzzle(today).best))
    expect(player("#streak")).to_have_text("1")
    assert "Solved. Look again" in player.page.goto("/learn").text()


def test_a_page_left_open_turns_to_the_next_puzzle_at_midnight(visit, site):
    today = go_to_utc_hour(site, 20.4)
    player = visit("/rules", **IN_TEHRAN)
    player.page.clock.install(time=site.runtime.now_ms() / 1000)
    player.go("/puzzles").page.wait_for_load_state("networkidle")
    expect_daily_of(player, today)
    go_to_utc_hour(site, 20.6)
    player.page.clock.fast_forward("12:00")
    expect_daily_of(player, today + A_DAY)


def test_a_puzzle_posed_before_midnight_counts_for_its_day_even_after_a_reload(visit, site):
    go_to_utc_hour(site, 20.4)
    player = visit("/puzzles/daily", **IN_TEHRAN)
    puzzle = shown_puzzle(player)
    go_to_utc_hour(site, 1)
    player.page.reload()
    player.play(str(puzzle.best))
    expect(player("#streak")).to_have_text("1")
    expect(player.go("/puzzles")("#daily")).to_have_text("Solve today's")


def test_a_puzzle_left_open_for_days_says_that_it_is_too_late_for_the_streak(visit, site):
    site.stop_clock()
    player = visit("/puzzles/daily")
    puzzle = shown_puzzle(player)
    site.pass_time(2 * DAY_MS)
    player.play(str(puzzle.best))
    expect(player("#answer-note")).to_contain_text("too long past")
    expect(player("#streak")).to_have_text("0")


def test_looking_again_shows_the_answer_given_and_a_second_try_says_it_does_not_count(visit, site):
    go_to_utc_hour(site, 12)
    player = visit("/puzzles/daily", by="touch")
    puzzle = shown_puzzle(player)
    player.play(str(puzzle.obvious))
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")
    player.go("/puzzles").press("#daily")
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")
    expect(
        player(
            ".choice",
        ).filter(has_text="played")
    ).to_have_attribute("data-action", str(puzzle.obvious))
    player.inspect("puzzle-again")

    player.press("#retry")
    expect(player("#prompt")).to_have_text("A second try does not count.")
    player.inspect("puzzle-second-try")
    player.play(str(puzzle.best))
    expect(player("#answer-note")).to_have_text("A second try does not count.")
    expect(player("#solved")).to_have_text("0")
    player.page.reload()
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")


def test_a_refusal_of_the_next_puzzle_goes_once_one_has_come(visit):
    player = visit("/puzzles/next")
    player.expected_errors = ("429",)
    player.play(str(shown_puzzle(player).best))
    busy = {"code": "rate_limited", "message": "Too many."}
    player.page.route("**/next?*", lambda route: route.fulfill(status=429, json=busy), times=1)
    player.press("#next-puzzle")
    expect(player("#trouble")).to_have_text("Too many.")
    player.press("#next-puzzle")
    expect(player("#answer")).to_be_hidden()
    expect(player("#trouble")).to_be_empty()
