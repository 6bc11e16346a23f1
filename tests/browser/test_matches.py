"""Matches at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.lines import Lines
from tests.browser.pairs import by_seat, sit_down
from tests.site import Site, wait_until

PAUSE_MS = 600_000


@pytest.fixture
def site(tmp_path):
    """Between people, the next deal comes only when the test lets the time pass."""
    with Site(tmp_path / "bura.sqlite3", people_pause_ms=PAUSE_MS) as running:
        yield running.stop_clock()


def expect_score(player, mine, theirs):
    for part, value in (("#my-score", mine), ("#their-score", theirs)):
        expect(player(part)).to_have_text(
            "۰۱۲۳۴۵"[value] if player.language == "fa" else str(value)
        )


def next_deal(site):
    site.decks.append(decks.TRUE_CLAIM)
    site.pass_time(PAUSE_MS)


def win_by_claiming(leader, other):
    leader.play("lead Ts As")
    other.play("discard 7c Tc")
    leader.play("claim")


@pytest.mark.parametrize("folder", ["fa", "en"])
def test_a_match_with_a_raise_a_counter_a_fold_a_reload_and_the_crawford_deal(
    visit, site, folder, monkeypatch
):
    monkeypatch.setattr("bura.fair.creator_seat", lambda *seeds: int(folder == "en"))
    phone = visit("/friend", language="fa", by="touch").choose_match(5)
    desktop = visit(size="desktop", by="keyboard")
    first, second = sit_down(phone, desktop, decks.TRUE_CLAIM, clock=True)
    assert first.language == folder
    first.await_turn()
    first.inspect("match-lead")

    first.play("raise")
    second.play("raise")
    first.await_turn()
    choice = {"en": "your opponent has 2 of 5. Accept and lose, and they have 3.", "fa": "۲ از ۵"}
    expect(first("#prompt")).to_contain_text(choice[folder])
    assert first("[data-kind=fold] span").text_content() != first("#resign").text_content()
    first.inspect("match-raised")
    first.play("fold")
    for player, score in ((first, (0, 2)), (second, (2, 0))):
        expect(player("#interval")).to_be_visible()
        assert player.moments() == ["raise", "raise"]
        player.page.reload()
        expect(player("#interval")).to_be_visible()
        expect_score(player, *score)
        expect(player(".clock.is-running")).to_have_count(0)
    first.inspect("match-interval")

    next_deal(site)
    second.play("raise")
    first.play("accept")
    win_by_claiming(second, first)
    expect_score(first, 0, 4)

    next_deal(site)
    second.await_turn()
    expect(second("#crawford")).to_be_visible()
    assert second.moments()[-1] == "crawford"
    second("[data-kind=raise]").dispatch_event("click")
    expect(second("#prompt")).to_contain_text(re.compile("Crawford|کرافورد"))
    second.inspect("match-crawford")
    win_by_claiming(second, first)

    assert (first.verdict(), second.verdict()) == ("lost", "won")
    winning_row = second("#sheet tbody tr:first-child td").all_text_contents()
    assert [*map(int, winning_row)] == [2, 2, 1, 5]
    second.inspect("match-result")
    assert "fails" in second.check_deal()  # the decks were stacked
    second.page.keyboard.press("Escape")

    site.decks.append(decks.TRUE_CLAIM)
    first.press("#again")
    expect(second("#decline-rematch")).to_be_visible()
    second.press("#again")
    by_seat(first, second)
    expect(desktop("#table-tally")).to_have_text(
        "Games won 1, lost 0" if desktop is second else "Games won 0, lost 1"
    )


@pytest.mark.parametrize(("size", "language"), [("phone", "ru"), ("desktop", "en")])
def test_a_match_against_the_champion_is_checked_listed_and_reviewed(visit, size, language):
    player = visit(size=size, language=language).choose_match(3).deal(opponent="champion").finish()
    game = player.game()
    deals = len(game["outcome"]["deals"])
    assert set(player.check_deal()) == {"holds"}
    expect(player("#honesty")).to_have_attribute("data-state", "holds")
    expect(player("#check-deals button")).to_have_count(deals)
    player.inspect("match-check")

    expect(player.go("/history")(".games li").first).to_contain_text(re.compile("Match to 3|до 3"))
    player.inspect("match-history")
    player.go(f"/games/{game['id']}/replay?deal={deals}")
    expect(player("#parts")).to_be_visible()
    expect(player("#deals [aria-current=true]")).to_have_text(str(deals))
    player.inspect("match-replay")
    for _ in range(deals - 1):
        player.page.keyboard.press("Home")
        player.page.keyboard.press("Home")
    expect(player("#deals [aria-current=true]")).to_have_text("1")
    expect(player("#my-score")).to_have_text("0")


def test_a_spectator_follows_a_match_from_deal_to_deal(visit, site):
    first, second, game = site.table(decks.TRUE_CLAIM, rules="to=3 raises=on")
    watcher = visit(f"/games/{game['id']}")
    expect(watcher("#scoreboard")).to_be_visible()
    second.act(first.act(game, "raise").json(), "fold")
    expect(watcher("#interval")).to_contain_text("Guest 1 scores 1")
    next_deal(site)
    expect(watcher("#deal-number")).to_have_text("Deal 2")
    expect_score(watcher, 1, 0)


def test_a_player_who_missed_the_end_of_a_deal_is_told_and_plays_on(visit, site):
    first, second, game = site.table(decks.TRUE_CLAIM, rules="to=3 raises=on")
    player = visit("/rules").become(second)
    lines = Lines(player)
    expect(player.go(f"/games/{game['id']}")("#scoreboard")).to_be_visible()
    lines.up().go_dead()
    second.act(first.act(game, "raise").json(), "fold")
    next_deal(site)
    wait_until(lambda: player.game()["version"] == 4)
    player.page.evaluate("window.isPatient = true")
    lines[0].cut()
    expect(player("#connection")).to_have_text("The match has moved on to deal 2.")
    player.await_turn()
    expect_score(player, 0, 1)


def test_one_deal_stays_one_tap_away_and_the_tally_counts_games(visit, site):
    player = visit(by="touch").choose_match(7).deal(decks.TRUE_CLAIM)
    player.press("#resign")
    expect(player("#resign-dialog")).to_contain_text("the whole match")
    player.press("#resign-anyway")
    assert player.verdict() == "lost"

    expect(player.go("/")("#terms-line")).to_have_text("Match to 7, with raises")
    player.inspect("match-front")
    site.decks.append(decks.DEALT_MOSCOW)
    player.press("#one-deal")
    assert (player.verdict(), player.game()["rules"].get("to")) == ("won", None)
    expect(player("#result-tally")).to_have_text("Games won 1, lost 1")
    expect(player.go("/")("#terms-line")).to_have_text("One deal")


def test_the_front_page_is_simple_on_a_phone(visit):
    player = visit(language="fa", by="touch")
    for address in ("/", "/lobby", "/learn", "/account"):
        expect(player(f".tabs a[href='{address}']")).to_be_in_viewport(ratio=1)
    expect(player("#commitment-short")).not_to_be_empty()
    expect(player("#commitment")).to_be_hidden()
    player.press("#commitment-line summary")
    expect(player("#commitment")).to_have_text(player.fetch("/me")["commitment"])
    expect(player("#commitment")).to_be_visible()
