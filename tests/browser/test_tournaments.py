"""A club's evening, on phones."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.pairs import play_out
from tests.club import operator
from tests.site import PASSWORD, QUIET_DECK, ok, wait_until
from tests.tournaments.evening import Evening

PHONE = {"size": "phone", "by": "touch"}
MEMBERS = {"فرهاد": "fa", "مریم": "fa", "Борис": "ru", "Alexandria Montgomery": "en"}


def announce(host):
    host.go("/tournaments").press("#hold")
    expect(host("[name=to][value='3']")).to_be_checked()
    host("[name=to][value='1']").check()
    host.inspect("tournament-new")
    host.submit("new-tournament", title="", rounds="۳", entry="۵۰ هزار")
    expect(host("#new-tournament .refusal")).not_to_be_empty()
    host.submit("new-tournament", title="شب بورای پنجشنبه")
    expect(host("#offer-link")).to_be_visible()
    expect(host("#standings tr")).to_have_count(1)
    return host("#offer-link").input_value()


def arrive(visit, link, name, language):
    member = visit(link, language=language, **PHONE)
    member.press("#sign-up")
    expect(member("form#sign-up")).to_be_visible()
    member.submit("sign-up", name=name, password=PASSWORD)
    member.press("#code-kept")
    expect(member("#enter")).to_be_visible()
    member.inspect("tournament-open")
    member.press("#enter")
    expect(member("#withdraw")).to_be_visible()
    return member


def sit(member, number):
    """From the tournament's own page, or by the banner on any other."""
    if "/tournaments/" in member.page.url:
        member.press("#sit")
    else:
        expect(member("#call.is-urgent [role=timer]")).not_to_be_empty()
        member.inspect(f"tournament-banner-{number}")
        member.press("#call a")
        expect(member("#join")).to_be_visible()
        member.inspect("tournament-seat")
        member.press("#join")
    member.page.wait_for_url("**/games/*")


@pytest.mark.slow
def test_five_players_go_from_the_link_to_the_podium(visit, site):
    host = visit("/rules", language="fa", **PHONE).become(api := site.account("شیرین"))
    host.expected_errors += ("422",)
    link = announce(host)
    path = host.page.url.split(str(site.port))[1]
    members = {"شیرین": host} | {
        name: arrive(visit, link, name, language) for name, language in MEMBERS.items()
    }
    expect(host("#standings tr")).to_have_count(5)
    host.inspect("tournament-organiser")
    members["مریم"].go("/rules")
    host.press("#start")

    for number in (1, 2, 3):
        wait_until(lambda number=number: ok(api.get(path))["round"] == number)
        *boards, bye = ok(api.get(f"{path}/rounds/{number}"))["boards"]
        resting = members[bye["players"][0]["name"]].go(path)
        expect(resting("[data-when=bye]")).to_be_visible()
        tables = [[members[each["name"]] for each in board["players"]] for board in boards]
        # The first table's deal is a fair one, which its players check.
        for table, decks in zip(tables, ([], [QUIET_DECK]), strict=True):
            site.decks[:] = decks
            sit(table[number % 2], number)
            expect(table[number % 2]("[data-when=paired]")).to_be_visible()
            sit(table[1 - number % 2], number)
            for player in table:
                expect(player("#table")).to_be_visible()
            table.sort(key=lambda player: player.game()["seat"])
        expect(resting("#boards a")).to_have_count(2)
        resting.inspect(f"tournament-round-{number}")
        play_out(tables[0])
        for player in tables[0]:
            assert set(player.check_deal()) == {"holds"}
            player.page.keyboard.press("Escape")
        tables[0][0].inspect("tournament-result")
        tables[0][0].press("#to-tournament")
        expect(tables[0][0]("#boards .has-won")).not_to_have_count(0)
        tables[1][0].press("#resign")
        tables[1][0].press("#resign-anyway")
        assert [player.verdict() for player in tables[1]] == ["lost", "won"]

    wait_until(lambda: ok(api.get(path))["status"] == "over")
    best = ok(api.get(path))["standings"][0]
    for member in members.values():
        expect(member.go(path)("#podium .place-1")).to_contain_text(best["name"])
        member.inspect("tournament-podium")
    assert float(members[best["name"]].fetch("/me")["balance"]) == 100_000_000 - 50_000 + float(
        best["prize"]
    )
    host.press("#round-choice [data-round='1']")
    expect(host("#round-title")).to_have_text("دور ۱")
    with host.page.expect_download() as download:
        host.press("#records")
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 2 + 6

    host.press("#again")
    expect(host("#entry")).to_have_value("۵۰٬۰۰۰")
    expect(host("[name=to][value='1']")).to_be_checked()
    host.submit("new-tournament")
    members["Борис"].press("#next")
    expect(members["Борис"]("#enter")).to_be_visible()
    host.go("/tournaments").inspect("tournaments")
    host.go("/history").press("#entered summary")
    host.inspect("tournament-history")


def test_one_who_missed_a_round_comes_back_and_the_organiser_calls_it_off(visit, site):
    site.stop_clock()
    evening = Evening(site, 4, rounds=4, entry=5000, name="<b>Friday</b>")
    host = visit("/rules", size="desktop").become(evening.host).go(evening.path)
    late = visit("/rules", language="fa", **PHONE).become(evening.players["Dina"]).go(evening.path)
    expect(host("h1")).to_have_text("<b>Friday</b>")
    expect(host("#start")).to_have_attribute("data-armed", "")
    host("#start").dblclick()
    expect(late("#sit")).to_be_visible()
    late.inspect("tournament-called")
    host.inspect("tournament-called")
    table = late.tab(f"/games/{evening.look('Dina')['game']}")
    for names in evening.pairs():
        game = evening.sit(*(name for name in names if name != "Dina"))
        if game["view"]:
            ok(evening.players[names[0]].post(f"/games/{game['id']}/resign"))
    site.pass_time(120_000)
    expect(table("#offer")).to_have_attribute("data-state", "unplayed")
    table.inspect("tournament-unplayed")
    table.page.close()

    expect(late("#come-back")).to_be_visible()
    late.inspect("tournament-absent")
    late.press("#come-back")
    expect(late("[data-when=between-rounds]")).to_be_visible()
    late.press("#withdraw")
    late.press("[data-act=withdraw]")
    expect(late("[data-when=withdrawn]")).to_be_visible()
    host.press("#cancel")
    host.inspect("tournament-cancelling")
    host.press("[data-act=cancel]")
    expect(late("[data-when=cancelled]")).to_be_visible()
    assert evening.money("Dina") == (0, 0)


def test_a_set_time_and_another_game_are_carried_to_the_next_week(visit, site):
    api = site.account("Anna")
    host = visit("/rules", size="desktop", timezone_id="Asia/Tehran").become(api)
    host.go("/tournaments/new").page.wait_for_load_state()
    host("[name=game][value=georgian5]").check()
    host("[name=start][value=time]").check()
    host("[name=plays]").uncheck()
    host.inspect("tournament-new")
    host.submit("new-tournament", title="Weekly")
    expect(host("#yours time")).to_be_visible()
    host.press("#cancel")
    host.press("[data-act=cancel]")
    host.press("#again")
    expect(host("#start-time")).to_be_visible()
    host.submit("new-tournament")
    expect(host("#enter")).to_be_visible()
    (second,) = ok(api.get("/tournaments"))["tournaments"]
    first = ok(
        api.get(f"/tournaments/{ok(api.get('/me/export'))['tournaments']['organised'][1]['id']}")
    )
    assert (second["rules"], second["entrants"]) == (first["rules"], 0)
    assert (first["rules"]["name"], second["starts_ms"] - first["starts_ms"]) == (
        "georgian5",
        7 * 86_400_000,
    )


def test_an_operator_renames_and_cancels_anothers_tournament(visit, site):
    evening, olga = Evening(site, 2, name="ن" * 60), operator(site)
    phone = visit("/rules", language="fa", **PHONE).become(olga).go("/admin/tournaments")
    phone.inspect("admin-tournaments")
    phone.press("[data-opens=rename-1-dialog]")
    phone.submit("rename-1", name="شب بورا")
    expect(phone("h2 bdi")).to_have_text("شب بورا")
    phone.page.wait_for_load_state()
    phone.press("[data-opens=cancel-1-dialog]")
    phone.submit("cancel-1")
    expect(phone(".admin > .quiet")).to_be_visible()
    assert evening.look()["status"] == "cancelled"
    expect(phone.go("/admin/log")("[data-act$=_tournament] .who")).to_have_text(["Olga"] * 2)
