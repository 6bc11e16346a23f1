"""Each of an operator's acts, from a phone, and what the players then see."""

from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.club import admin, give_up_to, logged, operator, play_rated, sign_in
from tests.site import PASSWORD, QUIET_DECK, ok, seat_both

_REFUSED = ("status of 4",)
_PHONE = {"language": "fa", "by": "touch"}


@pytest.fixture
def olga(visit, site):
    """An operator, on her account's page."""
    phone = visit("/rules", **_PHONE).become(operator(site, "الهام"))
    phone.expected_errors = _REFUSED
    return phone.go("/account")


def do(phone, form, **fields):
    """Send one of the operator's forms, and wait for the page to be drawn again."""
    with phone.page.expect_event("load"):
        phone.submit(form, **fields)


def test_a_report_leads_to_a_rename_a_ban_and_an_unban(visit, site, olga):
    rude, sara = site.account("Insult"), site.account("سارا")
    game = seat_both(rude, sara, site.decks)[-1]
    reporter = visit("/players/Insult", **_PHONE)
    reporter.expected_errors = _REFUSED
    reporter.press("#report")
    reporter.submit("send-report")
    expect(reporter("#send-report .refusal")).to_contain_text("۵۰۰")
    reporter("#send-report textarea").fill("نامش <b>توهین</b> است و سر میز هم وقت تلف می‌کند.")
    reporter.inspect("report")
    reporter.lose_an_answer("**/reports?*")
    reporter.submit("send-report")
    expect(reporter("#reported")).not_to_be_empty()

    olga.press("#operate")
    expect(olga("#queue .words")).to_contain_text("<b>توهین</b>")
    olga.inspect("admin")
    olga.press("#queue h3 a")
    olga.inspect("admin-player")
    owner = visit("/rules", **_PHONE).become(rude).go("/account")
    owner.expected_errors = _REFUSED
    olga.press("#open-rename")
    olga.submit("rename", name="مدیر سایت")
    expect(olga("#rename .refusal")).to_contain_text("گردانندگان")
    olga.inspect("admin-rename")
    do(olga, "rename", name="امید")
    assert olga.page.url.endswith(quote("/امید"))
    expect(owner("#renamed bdi")).to_have_text(["Insult", "امید"])
    owner.inspect("renamed")
    do(olga, "resolve")
    expect(olga("#resolve")).to_have_count(0)

    owner.go(f"/games/{game['id']}")
    expect(owner("#table")).to_be_visible()
    olga.press("#open-ban")
    olga("#ban textarea").fill("توهین")
    olga.inspect("admin-ban")
    olga.lose_an_answer("**/ban?*")
    do(olga, "ban")
    olga.inspect("admin-banned")
    assert sara.look(game)["outcome"]["reason"] == "resigned"
    owner.press("#signed-out a")
    owner.submit("sign-in", name="Insult", password=PASSWORD)
    expect(owner("#sign-in .refusal")).to_have_text("این حساب محروم شده است.")
    do(olga, "unban")
    ok(sign_in(site, "امید"))

    olga.press(".admin-pages [href$=log]")
    expect(olga("#log .who")).to_have_text([*["الهام"] * 4, "خط فرمان"])
    olga.inspect("admin-log")
    laptop = visit("/rules", size="desktop", color_scheme="dark").become(operator(site))
    laptop.go("/admin").inspect("admin")


def test_a_flagged_cheat_loses_their_rating(site, olga):
    cheat, puppet = site.account("کامران"), site.account("Puppet")
    play_rated(site, cheat, puppet)
    give_up_to(site, cheat, puppet, games=5)
    olga.go("/admin")("#pairs").scroll_into_view_if_needed()
    olga.inspect("admin-pairs")
    olga.press("#pairs a >> nth=0")
    olga.press("#open-void")
    assert cheat.me()["rating"] is not None
    do(olga, "void")
    expect(olga("#log li")).to_have_attribute("data-act", "void_ratings")
    assert cheat.me()["rating"] is None


def test_a_link_brings_a_lost_member_back_once_their_game_is_over(visit, site, olga):
    omid = site.account("امید")
    game = ok(omid.create(rules="standard to=7"))
    olga.go("/admin/players")("#search input").fill("امي")
    olga.press("#search button")
    expect(olga("#found li")).to_have_count(1)
    olga.inspect("admin-players")
    olga.press("#found a")
    olga.press("#open-reset")
    expect(olga("#running")).to_contain_text("۱")
    olga.submit("make-reset")
    expect(olga("#reset-made button")).to_be_focused()
    olga.inspect("admin-reset")
    link = olga("#reset-link").text_content()

    member, asked = visit("/rules", by="touch"), []
    member.expected_errors = _REFUSED
    member.page.on("request", lambda request: asked.append(urlsplit(request.url)[:4]))
    expect(member.go(link)("#link-refusal")).to_contain_text("games have ended")
    ok(omid.post(f"/games/{game['id']}/resign"))
    member.press(".languages [lang=fa]")
    expect(member("#link-owner")).to_have_text("امید")
    member.inspect("reset")
    member.lose_an_answer("**/resets?*")
    member.submit("use-link", password="a new password")
    member.press("#code-kept")
    expect(member("#account-forms h1")).to_have_text("امید")
    ok(sign_in(site, "امید", "a new password"))
    expect(member.go(link)("#link-refusal")).to_contain_text("به کار رفته")
    assert link.partition("#")[2] not in str(asked)


def test_an_invite_only_club_lets_in_only_those_with_its_link(visit, site, olga):
    game = f"/games/{site.account('سارا').offer()['id']}"
    do(olga.go("/admin"), "close-to-strangers")
    old = olga("#invitation").text_content()
    olga.press("#open-replace")
    do(olga, "replace-invitation")
    olga("#open-replace").scroll_into_view_if_needed()
    olga.inspect("admin-invitation")

    stranger = visit("/rules", **_PHONE)
    stranger.expected_errors = _REFUSED
    for path, name in (("/", "shut-out"), (game, "shut-out-of-a-game")):
        expect(stranger.go(path)("#invite-only")).to_be_visible()
        stranger.page.wait_for_load_state("networkidle")
        stranger.inspect(name)
    stranger.go("/account").submit("sign-up", name="Omid", password=PASSWORD)
    expect(stranger("#sign-up .refusal")).to_contain_text("با دعوت")
    expect(stranger.go(old)("h1")).to_contain_text("عوض شده")
    stranger.go(olga("#invitation").text_content()).inspect("invitation")
    stranger.press("#join")
    stranger.submit("sign-up", name="Omid", password=PASSWORD)
    stranger.press("#code-kept")
    stranger.go(game).press("#join")
    expect(stranger("#table")).to_be_visible()

    do(olga, "open-to-all")
    site.guest()
    assert [who for who, *_ in logged(site)[1:]] == ["الهام"] * 3


def test_a_notice_reaches_a_table_covers_no_card_and_can_be_dismissed(visit, site, olga):
    text = "تورنمنت امشب ساعت هشت آغاز می‌شود. لطفاً <i>ده دقیقه</i> زودتر در تالار باشید."
    player = visit(**_PHONE).deal(QUIET_DECK)
    notice, table = player("#notice-to-all"), player("#table").bounding_box()
    do(olga.go("/admin"), "post-notice", text=text)
    expect(notice).to_have_text(text)
    player.inspect("notice-at-table")
    assert player("#table").bounding_box() == table
    assert sum(notice.bounding_box()[edge] for edge in ("y", "height")) <= table["y"]
    player.press("#notice-to-all p")
    assert player("#notice-to-all p").evaluate("node => node.scrollWidth <= node.clientWidth")

    expect(player.go("/lobby")("#notice-to-all")).to_have_text(text)
    player.inspect("notice")
    player.press("#notice-to-all button")
    expect(notice).to_be_hidden()
    expect(player.go("/rules")("#notice-to-all")).to_be_hidden()
    admin(site, "notice", "Round 2")
    expect(notice).to_be_visible()
    expect(notice).to_have_text("Round 2")
    do(olga, "remove-notice")
    expect(notice).to_be_hidden()
