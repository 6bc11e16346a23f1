"""Every kind of game, at both sizes, in Persian and English, by touch, mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from tests import decks

WAYS = [
    ("phone", "fa", "touch"),
    ("phone", "en", "touch"),
    ("desktop", "fa", "keyboard"),
    ("desktop", "en", "mouse"),
]


@pytest.fixture(params=WAYS, ids="-".join)
def player(request, visit):
    size, language, by = request.param
    motion = "no-preference" if (size, language) == ("phone", "fa") else "reduce"
    return visit(size=size, language=language, by=by, reduced_motion=motion)


def says(player, selector, english, persian):
    expect(player(selector)).to_contain_text(persian if player.language == "fa" else english)


def test_a_true_claim_is_counted_and_paid(player):
    player.inspect("front")
    player.deal(decks.TRUE_CLAIM).play("lead Ts As").await_turn()
    says(player, "#my-plate", "21 of 31", "۲۱ از ۳۱")
    says(player, "#my-plate", "2 face down", "۲ کارت پنهان")
    player.inspect("on-lead")

    assert player.play("claim").verdict() == "won"
    says(player, "#my-plate", "31 of 31", "۳۱ از ۳۱")
    says(player, "#why", "Your claim was true: your pile holds 31 points", "درست بود: ۳۱ امتیاز")
    says(player, "#paid", "2,000,000 rials", "۲٬۰۰۰٬۰۰۰ ریال")
    says(player, "#paid", "101,000,000 rials", "۱۰۱٬۰۰۰٬۰۰۰ ریال")
    expect(player(".piece.is-up:not(.is-cleared)")).to_have_count(10)  # both hands, and the pile
    player.inspect("won")


def test_a_false_claim_loses_and_one_tap_plays_again(player):
    assert player.deal(decks.FALSE_CLAIM).play("lead Ts As", "claim").verdict() == "lost"
    says(player, "#why", "21 points, short of 31", "۲۱ امتیاز، کمتر از ۳۱")
    says(player, "#paid", "99,000,000 rials", "۹۹٬۰۰۰٬۰۰۰ ریال")
    first = player.game()

    player.site.decks.append(decks.TRUE_CLAIM)
    player.press("#again")
    expect(player("#result")).to_be_hidden()
    assert player.await_turn()
    second = player.game()
    assert (second["stake"], second["bot"]) == (first["stake"], first["bot"])
    assert second["id"] != first["id"]


def test_bura_has_its_moment_and_wins(player):
    assert player.deal(decks.BURA).play("lead As").verdict() == "won"
    assert player.moments() == ["bura"]
    says(player, "#why", "Your Bura", "بورای شما")


def test_a_dealt_moscow_is_explained_before_any_payout(player):
    player.page.evaluate("isPatient = true")
    player.deal(decks.DEALT_MOSCOW)
    says(player, "#moment", "three aces", "سه آس")
    expect(player("#result")).to_be_hidden()
    expect(player("#balance")).to_be_hidden()
    assert player.verdict() == "won"
    assert player.moments() == ["moscow"]


def test_molodka_leads_instead(player):
    player.deal(decks.MOLODKA).play("lead 6d").await_turn()
    player.inspect("molodka")
    player.play("molodka").await_turn()
    assert player.moments() == ["molodka"]
    says(player, "#my-plate", "25 of 31", "۲۵ از ۳۱")
    outcome = player.finish().game()["outcome"]
    assert player.verdict() == {0: "won", 1: "lost", None: "draw"}[outcome["winner"]]


def test_molodka_claims_out_of_turn(player):
    player.deal(decks.MOLODKA_CLAIM).play("lead Ts As", "lead 6d", "claim")
    assert player.verdict() == "won"
    says(player, "#log", "claim out of turn", "خارج از نوبت")


def test_a_game_played_to_the_last_card_is_drawn(player):
    assert player.deal(decks.DRAW).play(*decks.DRAW_ACTIONS).verdict() == "draw"
    assert player.moments() == ["molodka"]
    says(player, "#my-plate", "100 of 31", "۱۰۰ از ۳۱")
    says(player, "#paid", "100,000,000 rials", "۱۰۰٬۰۰۰٬۰۰۰ ریال")
    expect(player(".piece.is-up")).to_have_count(36)
    player.inspect("draw")


def test_a_reload_in_mid_trick_resumes_it(player):
    player.deal(decks.MOLODKA_CLAIM).play("lead Ts As", "lead 6d").await_turn()
    parts = ("#trick-text", "#my-plate", "#their-plate", "#stock-text", "#log", "#prompt")
    before = [player(part).text_content() for part in parts]
    assert before[0]

    player.page.reload()
    player.await_turn()
    assert [player(part).text_content() for part in parts] == before
    assert player.play("discard 6c 8c").finish().verdict()
