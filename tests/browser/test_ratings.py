"""Ratings on the result, the boards and a profile, and the ladder."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.pairs import sit_down
from tests.rated import beat, changes, give_up, play_two_tricks, round_robin
from tests.site import QUIET_DECK, ok, seat_both

PERSIAN = str.maketrans("0123456789,", "۰۱۲۳۴۵۶۷۸۹٬")
LONG = "W" * 24
SHORT_DECK = "Jc Jd Qc Qd Jh Qh Js Kc Kd Kh Tc Td Th Ac Ad Ah Qs Ks Ts As"


def test_a_result_shows_the_change_or_why_there_is_none(visit, site):
    sara, omid = site.account("سارا"), site.account("Omid")
    *players, game = seat_both(sara, omid, site.decks)
    play_two_tricks(players, game)
    winner = visit("/rules", language="fa", by="touch").become(sara).go(f"/games/{game['id']}")
    watcher = visit(f"/games/{game['id']}", size="desktop")
    expect(watcher("#table")).to_be_visible()
    winner.expected_errors = ("ERR_FAILED",)
    winner.page.route("**/ratings?*", lambda route: route.abort(), times=1)
    won, lost = changes(sara, give_up(omid, game))
    shown = f"ریتینگ {won['rating']:,} +{won['change']} (موقت)".translate(PERSIAN)
    expect(winner("#rating-change p").first).to_have_text(shown)
    winner.inspect("rating-change")
    expect(watcher("#rating-change")).to_contain_text(f"Omid {lost['rating']:,} −{-lost['change']}")
    watcher.inspect("rating-change")

    winner.go("/friend").press("#unrated")
    winner.inspect("friend")
    loser = watcher.go("/rules").become(omid)
    sit_down(winner, loser, QUIET_DECK)
    game = winner.game()
    give_up(omid, play_two_tricks([sara, omid], game))
    expect(loser("#rating-change")).to_have_text("Unrated, by choice.")
    assert omid.me()["rating"] == lost["rating"]


def test_the_boards_lead_to_a_profile_with_its_graph_games_and_head_to_head(visit, site):
    player = visit("/leaderboard", language="fa", by="touch")
    player.inspect("leaderboard-empty")
    sara, long, omid = map(site.account, ("سارا", LONG, "Omid"))
    round_robin(site, sara, long, omid, site.account("Robot", is_bot=True))
    beat(site, omid, sara, unrated=True)
    beat(site, sara, omid, rules="georgian3 to=1", deck=SHORT_DECK)

    player.go("/rules").become(omid).go("/leaderboard")
    expect(player("tbody bdi")).to_have_text(["سارا", LONG, "Omid"])
    expect(player(".is-me")).to_contain_text(f"{omid.me()['rating']:,}؟".translate(PERSIAN))
    player.press("#method summary")
    player.inspect("leaderboard")
    player.press(".switch a[href*=bots]")
    expect(player("tbody bdi")).to_have_text(["Robot"])
    player.go("/leaderboard").press("[href='?game=georgian3']")
    expect(player("#mine")).to_contain_text("۳ حریف دیگر")
    player.inspect("leaderboard-unranked")

    player.go("/leaderboard").press("tbody tr:first-child a")
    expect(player("#rating")).to_have_text(f"{sara.me()['rating']:,}؟".translate(PERSIAN))
    expect(player("#head-to-head dd")).to_have_text(["۱", "۲"])
    expect(player("#recent b")).to_have_text(["Omid", "Omid", "Robot", "Omid", LONG])
    expect(player("#recent li").nth(1)).to_contain_text("بدون ریتینگ")
    expect(player("#played tbody tr")).to_have_count(2)
    heights = re.findall(r",([\d.]+)", player("polyline").get_attribute("points"))
    assert len(heights) == 4
    assert heights == sorted(heights, key=float, reverse=True), "three wins rise"
    player.inspect("profile")
    player("#head-to-head").evaluate("node => node.scrollIntoView()")
    player.inspect("profile-games")
    player.press("#recent li:first-child a")
    expect(player("#rating-change")).to_contain_text("−")

    wide = visit("/players/سارا", size="desktop", color_scheme="dark")
    expect(wide("#head-to-head")).to_have_count(0)
    wide.inspect("profile")
    wide.go("/leaderboard").inspect("leaderboard")
    visit("/players/سارا", language="ru").inspect("profile")


@pytest.mark.parametrize(("size", "language"), [("phone", "fa"), ("desktop", "en")])
def test_a_guest_finds_the_ladder_and_beats_its_first_level(visit, site, size, language):
    guest = site.guest()
    for _ in range(3):
        site.decks.append(decks.DEALT_MOSCOW)
        ok(guest.create(opponent="novice"))
    player = visit("/rules", size=size, language=language).become(guest).go("/")
    player.inspect("front")
    player.press("#to-ladder")
    expect(player(".is-next .is-climbed")).to_have_count(3)
    player.press(".is-next .button")
    expect(player("[name=opponent][value=novice]")).to_be_checked()
    player.deal(decks.DEALT_MOSCOW, "novice")
    expect(player("#result #rung")).to_have_text(re.compile("4 of 5|۴ از ۵"))
    player.inspect("rung")
    site.decks.append(decks.DEALT_MOSCOW)
    player.press("#again")
    expect(player("#result #rung")).to_have_text(re.compile("beaten|گذرانده"))
    player.press("#rung")
    expect(player(".is-beaten")).to_have_attribute("data-level", "novice")
    expect(player(".is-next")).to_have_attribute("data-level", "steady")
    player.inspect("ladder")
