"""The link, the lobby, challenges and rematches, with two real browsers."""

import html
import re

import segno
from playwright.sync_api import expect

from bura import fair
from tests import decks
from tests.browser.pairs import by_seat, play_out, sit_down
from tests.site import ok


def test_two_friends_play_through_the_link_and_then_a_rematch(visit):
    host = visit("/friend", language="fa", by="touch")
    host.inspect("friend")
    link = host.offer(decks.TRUE_CLAIM)
    expect(host("#offer-link")).to_have_value(f"{link}?from=fa")
    host.press("#copy-link")
    expect(host("#copied")).to_have_text("لینک کپی شد.")
    host.inspect("sharing")

    guest = visit(link, language="fa", by="touch")
    expect(guest("#offer-stake")).to_have_text("۱٬۰۰۰٬۰۰۰ ریال")
    guest.label += "-guest"
    guest.inspect("invitation")
    assert host.game()["status"] == "open"
    guest.press("#join")
    first, second = by_seat(host, guest)
    first.play("lead Ts As")
    second.play("discard 7c Tc")
    assert (first.play("claim").verdict(), second.verdict()) == ("won", "lost")
    expect(first("#paid")).to_contain_text("۱۰۱٬۰۰۰٬۰۰۰")

    host.site.decks.append(decks.BURA)
    first.press("#again")
    expect(second("#again-news")).to_have_text("حریف بازی برگشت پیشنهاد می‌دهد.")
    first.inspect("rematch-waiting")
    second.inspect("rematch-offered")
    second.page.set_viewport_size({"width": 740, "height": 360})
    expect(second("#result .next-commitment")).to_be_in_viewport(ratio=1)
    second.press("#again")
    assert by_seat(first, second) == [second, first]
    second.play("lead As")
    first.play("discard 7c")
    assert (first.verdict(), second.verdict()) == ("lost", "won")
    assert first.moments() == ["bura"]


def test_whoever_takes_the_seat_can_add_a_lucky_word(visit):
    guest = visit(visit("/friend").offer(decks.DEALT_MOSCOW))
    guest.press("#offer summary:text('Lucky word')")
    guest("#lucky").fill("clover")
    guest.press("#join")
    guest.verdict()
    assert guest.game()["proof"]["seeds"][1].endswith("-clover")


def test_two_strangers_pair_in_the_lobby_and_both_deals_check_out(visit):
    early, late = visit("/lobby", size="desktop"), visit("/lobby", language="ru", by="keyboard")
    early.offer()
    expect(late("#offers li")).to_have_count(1)
    assert late.offer() == early.page.url
    for is_rematch in (False, True):
        players = sorted((early, late), key=lambda player: player.game()["seat"])
        assert sorted(play_out(players)) in (["lost", "won"], ["draw", "draw"])
        for player in players:
            assert player.check_deal() == ["holds"] * 6
            player.page.keyboard.press("Escape")
        if not is_rematch:
            old = early.page.url
            early.press("#again")
            late.press("#again")
            for player in players:
                expect(player.page).not_to_have_url(old)
                expect(player("#table")).to_be_visible()


def test_two_who_ask_for_a_rematch_at_once_get_one_game(visit):
    first, second = sit_down(visit("/friend"), visit(), decks.TRUE_CLAIM)
    first.play("claim").verdict()
    expect(second("#next-commitment")).not_to_be_empty()
    second.page.evaluate("() => { window.WebSocket = class { close() {} }; }")  # it hears no offer
    first.press("#again")
    expect(first("#cancel")).to_be_visible()
    expect(second("#again")).to_have_text("Rematch")
    first.site.decks.append(decks.TRUE_CLAIM)
    second.press("#again")
    assert by_seat(first, second) == [second, first]
    assert first.page.url == second.page.url
    assert second.fetch("/me")["held"] == "1000000.00"


def test_a_declined_rematch_returns_the_stake(visit):
    first, second = sit_down(visit("/friend"), visit(), decks.TRUE_CLAIM)
    first.play("claim").verdict()
    first.press("#again")
    second.press("#decline-rematch")
    expect(first("#offer-title")).to_have_text("This offer was declined")
    expect(second("#again")).to_have_text("Rematch")
    assert first.fetch("/me")["held"] == "0.00"


def test_a_site_that_picks_the_seats_itself_fails_the_check(visit, monkeypatch):

    honest = fair.creator_seat
    with monkeypatch.context() as patch:
        patch.setattr(fair, "creator_seat", lambda *seeds: 1 - honest(*seeds))
        host, guest = visit("/friend"), visit()
        guest.go(host.offer()).press("#join")
        expect(host("#table")).to_be_visible()
    if not host.game()["outcome"]:  # a dealt Bura or Moscow needs no ending
        host.page.evaluate("document.querySelector('#resign-anyway').click()")
    for player in (host, guest):
        assert player.check_deal() == ["holds"] * 5 + ["fails"]


def test_the_lobby_shows_offers_and_games_as_they_come_and_go(visit, site):
    player = visit("/lobby", language="fa", by="touch")
    expect(player(".when-none").first).to_be_visible()
    robot, sara, ivan = (
        site.account("Robot7", is_bot=True),
        site.account("سارا"),
        site.account("Иван"),
    )
    offers = [maker.offer(opponent="anyone") for maker in (robot, sara, ivan)]
    expect(player("#offers li")).to_have_count(3)
    expect(player("#offers li").filter(has=player(".badge")).locator("bdi")).to_have_text("Robot7")

    site.decks += [decks.TRUE_CLAIM] * 2
    ok(sara.join(offers[2]))
    expect(player("#running li")).to_contain_text("Иван")
    expect(player("#offers li")).to_have_count(2)
    player("#lobby").scroll_into_view_if_needed()
    player.inspect("lobby")
    player.press(f"#offers [data-game='{offers[0]['id']}'] a")
    player.press("#join")
    expect(player("#their-plate .badge")).to_have_text("ربات")


def test_a_challenge_is_listed_for_its_player_alone(visit, site):
    sara = site.account("سارا")
    challenger = visit("/rules").become(site.account("Omid")).go("/players/سارا")
    challenger.press("#challenge")
    link = challenger.offer(decks.TRUE_CLAIM)
    expect(challenger("#offer-title")).to_have_text("You have challenged سارا")

    stranger = visit(link)
    expect(stranger("#offer-title")).to_have_text("This offer is for another player")
    expect(stranger("#join")).to_be_hidden()
    challenged = visit("/rules", language="fa").become(sara).go("/")
    expect(challenged("#inbox bdi")).to_have_text("Omid")
    challenged.inspect("inbox")
    challenged.press("#inbox a")
    challenged.press("#join")
    expect(challenger("#their-plate")).to_contain_text("سارا")
    expect(stranger("#table")).to_contain_class("is-watched")


def test_a_lapsed_offer_returns_the_stake_and_shows_its_secret(visit, site):
    site.stop_clock()
    host = visit("/lobby", language="fa")
    host.offer()
    expect(host("#offer-expiry")).to_contain_text(re.compile("۹:[۰-۹]{2}|۱۰:۰۰"))
    host.inspect("waiting")
    site.pass_time(10 * 60_000)
    expect(host("#offer-title")).to_have_text("مهلت این پیشنهاد تمام شد")
    host.inspect("lapsed")
    assert host.fetch("/me")["held"] == "0.00"
    assert host.check_deal("#check-offer") == ["holds", "holds"]


def test_an_open_offer_leaves_the_front_page_free_and_can_be_cancelled(visit):
    host = visit("/friend")
    guest = visit(host.offer())
    expect(guest("#join")).to_be_visible()
    host.go("/").press("#inbox a")
    host.press("#cancel")
    expect(guest("#offer-title")).to_have_text("This offer was cancelled")
    expect(guest("#join")).to_be_hidden()


def test_a_links_preview_names_the_terms_and_takes_no_seat(site):
    maker = site.account("سارا")
    offer, chat_app = maker.offer(stake="50000"), site.client()
    link = f"{site.url}/games/{offer['id']}"
    page = chat_app.get(link)
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
    assert html.unescape(tags["title"]) == "سارا invites you to play Bura"
    assert "50,000 play rials" in tags["description"]
    assert chat_app.get(tags["image"]).headers["content-type"] == "image/png"
    assert not page.cookies
    assert maker.look(offer)["status"] == "open"

    modules = re.search(r' d="([^"]+)"/></svg>', segno.make_qr(link).svg_inline())[1]
    assert modules in chat_app.get(f"{link}/qr.svg").text
