"""Replays, reviews, hints, progress, and the check of the computer's moves."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.test_coach_lesson_and_puzzles import each_look
from tests.site import ok
from tests.study.games import RECORD, long_draw, play, rash_claim


def as_player(visit, client, path, **look):
    return visit("/rules", **look).become(client).go(path)


def faces_up(player):
    return player(".piece.is-up:not(.is-cleared)")


@each_look
def test_a_player_reviews_the_game_that_they_just_lost(visit, look):
    player = visit(**look).deal(decks.FALSE_CLAIM).play("lead Ts As", "claim")
    assert player.verdict() == "lost"
    player.press("#review")
    expect(player("#graph .chart")).to_be_visible()
    expect(player("#moves li")).to_have_count(3)
    player.press("[data-key=Home]")
    player.inspect("review-start")

    for _ in range(2):
        player.press("[data-key=ArrowRight]")
    expect(player("#headline .grade")).to_have_class(re.compile("is-(mistake|blunder)"))
    expect(player(".choice.is-mistake")).to_have_attribute("data-action", "claim")
    words = {"en": "With 21 points for certain and 2 face", "fa": "۲۱ امتیاز", "ru": "21 очко"}
    expect(player(".reasons")).to_contain_text(words[look["language"]])
    expect(player("#decision")).not_to_contain_text(re.compile(r"[{}]|undefined|NaN"))
    player.inspect("review-mistake")

    player.press("[data-key=End]")
    expect(player("#felt")).to_have_attribute("data-phase", "ending")
    player.inspect("review-end")
    player.press("#next-mistake")
    expect(player(".cost")).to_be_visible()
    player.press(".study-links a[href='/progress']")
    expect(player("#latest tr")).to_have_count(1)
    expect(player("#practise")).to_have_attribute("href", "/puzzles/next?theme=claim")
    player.inspect("progress-one")


def test_a_link_opens_at_a_move_and_keys_slider_and_seats_move_from_there(visit, site):
    game = long_draw(site, site.guest())
    player = visit(f"/games/{game['id']}/replay?move=3", size="desktop")
    expect(player("#place")).to_have_text("Move 3 of 18")
    for key, place in [("ArrowRight", "Move 4"), ("End", "The end"), ("ArrowLeft", "Move 18")]:
        player.page.keyboard.press(key)
        expect(player("#place")).to_contain_text(place)
    player("#slider").fill("0")
    expect(faces_up(player)).to_have_count(4)
    expect(player(".piece.is-chosen")).to_have_count(3)
    player.press("#swap-seats")
    expect(player("#my-plate .who")).to_have_text("Steady")
    expect(player(".piece.is-up use[href$='#Jh']")).to_have_count(1)
    expect(player(".piece.is-up use[href$='#Ac']")).to_have_count(0)
    player.press("#all-up")
    expect(faces_up(player)).to_have_count(7)
    player("#graph .chart").click()
    middle = re.compile("Move (9|10) of 18")
    expect(player("#place")).to_have_text(middle)
    place = middle.fullmatch(player("#place").text_content())
    expect(player.page).to_have_url(re.compile(f"move={place[1]}&seat=1&cards=up$"))
    player.page.reload()
    expect(player("#place")).to_have_text(place[0])
    expect(player("#graph .chart")).to_be_visible()
    player.inspect("review-open")


def test_a_game_with_no_moves_can_be_reviewed(visit, site):
    game = play(site, site.guest(), decks.DEALT_MOSCOW)
    player = visit(f"/games/{game['id']}/replay?move=nonsense&seat=9")
    expect(player("#headline")).to_have_text("Player 1 won. Moscow ended the deal.")
    expect(player("#luck-and-skill")).to_contain_text("+50%")


def test_the_replay_works_while_the_queue_is_full_and_the_review_follows(visit, site):
    game = rash_claim(site, site.guest())
    player = visit("/rules")
    player.expected_errors = ("429",)
    busy = {"code": "coach_busy", "message": "Too much to look at."}
    player.page.route("**/review?*", lambda route: route.fulfill(status=429, json=busy))
    player.go(f"/games/{game['id']}/replay")
    expect(player("#review-status")).to_have_text(busy["message"])
    expect(player("#headline")).to_contain_text("Claim")
    player.page.unroute("**/review?*")
    expect(player("#headline .grade")).to_have_text("Blunder")
    expect(player("#review-status")).to_be_empty()


def test_a_bad_line_is_named_and_the_pasted_text_stays_to_be_mended(visit):
    player = visit("/replay", language="fa")
    player.expected_errors = ("422",)
    wrong = RECORD.replace("discard 7c Tc", "beat 7c Tc")
    player("#record-text").fill(wrong)
    player.press("#open-record")
    expect(player("#record-refusal")).to_contain_text(re.compile("خط ۴.*beat 7c Tc"))
    expect(player("#record-text")).to_have_value(wrong)
    player.inspect("record-fault")
    player("#record-text").fill(RECORD)
    player.press("#open-record")
    expect(player("#graph .chart")).to_be_visible()
    expect(player("#cut-short")).to_be_hidden()


def test_a_file_that_is_cut_short_says_so_and_its_link_opens_it_again(visit):
    player = visit("/replay")
    name = "<img src=x> Ольга"
    for data in (b"x" * (2 << 20), f"Player-0: {name}\r\n{RECORD[:-4]}".encode("utf-16")):
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": data}
        player("#record-file").set_input_files(file)
        if data.startswith(b"x"):
            expect(player("#record-refusal")).to_have_text("A record may be at most 1 MiB.")
    expect(player("#cut-short")).to_be_visible()
    other = visit(player.page.url)
    expect(other("#my-plate .who")).to_have_text(name)
    other.press("[data-key=End]")
    expect(other("#headline")).to_have_text("The record stops here.")
    expect(other("#graph .chart")).to_be_visible()
    other.inspect("record-cut")


@each_look
def test_the_coach_asks_before_it_helps_and_the_game_is_marked(visit, look):
    player = visit(**look).deal(decks.TRUE_CLAIM).play("lead Ts As")
    player.await_turn()
    player.press("#ask-coach")
    expect(player("#use-coach")).to_be_visible()
    assert not player.game()["assisted"]
    player.press("#use-coach")
    expect(player("#help .choice")).to_have_count(len(player.game()["view"]["legal"]))
    player.press("#help [data-action='lead 6d']")
    expect(player(".grip[aria-pressed=true]")).to_have_attribute("data-card", "6d")
    player.inspect("help-hint")
    player("#help input[value=count]").check()
    expect(player("#help .tracker li.is-gone")).to_have_count(2)
    player.inspect("help-count")
    assert player.play("claim").verdict() == "won"
    assert player.game()["assisted"]
    expect(player("#ask-coach:visible, #help:visible")).to_have_count(0)


def test_there_is_no_coach_at_a_game_between_people(visit, site):
    first, _, game = site.table()
    player = as_player(visit, first, f"/games/{game['id']}")
    player.await_turn()
    expect(player("#ask-coach")).to_be_hidden()


@pytest.mark.parametrize(("language", "state"), [("fa", "holds"), ("en", "fails")])
def test_checking_a_deal_shows_whether_the_computers_moves_follow(visit, site, language, state):
    client = site.guest()
    game = play(site, client, decks.TRUE_CLAIM, "lead Ts As", "claim")
    if state == "fails":
        with site.database.writing() as connection:
            connection.exec_driver_sql(
                "UPDATE games SET actions = replace(actions, 'c Tc', 'c Td')"
            )
    player = as_player(visit, client, f"/games/{game['id']}", language=language)
    player.press("#show-check")
    expect(player("#honesty")).to_have_attribute("data-state", state)
    player.press("#honesty summary")
    player.inspect("honesty")


@each_look
def test_progress_reviews_the_games_that_need_it_and_draws_them(visit, site, look):
    client = site.guest()
    player = as_player(visit, client, "/progress", **look)
    expect(player("#no-games")).to_be_visible()
    rash_claim(site, client)
    for _ in range(6):
        client.finish(ok(client.create()))
    player.page.reload()
    expect(player("#latest tr")).to_have_count(7)
    expect(player("#progress-status")).to_be_empty()
    expect(player(".chart")).to_have_count(2)
    expect(player("#progress")).not_to_contain_text(re.compile(r"[{}]|undefined|NaN"))
    player.inspect("progress")
