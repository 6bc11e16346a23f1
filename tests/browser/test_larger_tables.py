"""Tables of three and four, with a real browser in every seat that matters."""

import re

import pytest
from playwright.sync_api import expect

from bura import fair
from bura.cardroom.games.audit import audit
from bura.rules.cards import format_cards
from bura.store import Database
from tests import decks
from tests.browser.lines import Lines
from tests.browser.pairs import await_version, by_seat, gather, play_one, play_out
from tests.browser.test_between_people import NOTE_SOCKETS, OFFLINE
from tests.browser.test_coach_on_a_phone import out_of_sight
from tests.browser.test_coach_reviews import as_player
from tests.browser.visitor import Visitor
from tests.crash.server import Server
from tests.site import ok, seat_all
from tests.study.games import played_out

# The face-up cards with neither corner index, a rank above a pip, wholly in sight.
_COVERED_CORNERS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.piece, .felt > :not(.pieces), .one-tap { pointer-events: auto !important }
    .grip, .spot, .middle { pointer-events: none !important }`);
  document.adoptedStyleSheets = [sheet];
  const covered = [...document.querySelectorAll(".piece.is-up:not(.is-buried)")].filter((piece) => {
    const toScreen = piece.querySelector(".front").getScreenCTM();
    const isCovered = (corner) => corner
      .map(([x, y]) => new DOMPoint(x, y).matrixTransform(toScreen))
      .some(({ x, y }) => !piece.contains(document.elementFromPoint(x, y)));
    const top = [[6, 10], [23, 10], [14, 30], [8, 46], [20, 46]];
    return isCovered(top) && isCovered(top.map(([x, y]) => [100 - x, 140 - y]));
  });
  document.adoptedStyleSheets = [];
  return covered.map((piece) => piece.querySelector(".front use").href.baseVal.split("#")[1]);
}"""


@pytest.fixture
def host_leads(monkeypatch):
    monkeypatch.setattr(fair, "first_leader", lambda *seeds: 0)


def seat_states(player):
    return player("#offer-seats li").evaluate_all("(items) => items.map((it) => it.dataset.state)")


def held(player):
    return player.fetch("/me")["held"]


@pytest.mark.slow
def test_four_finish_a_partnership_match_with_one_offline_and_the_server_killed(browser, tmp_path):
    database = tmp_path / "bura.sqlite3"
    with Server("--database", database) as server:
        players = [
            Visitor(browser, server, language="fa", by="touch"),
            Visitor(browser, server, language="ru", by="touch"),
            Visitor(browser, server, size="desktop", by="keyboard"),
            Visitor(browser, server, size="sideways"),
        ]
        for player in players:
            player.context.add_init_script(NOTE_SOCKETS)
            player.expected_errors = (*OFFLINE, "ERR_CONNECTION", "ERR_EMPTY_RESPONSE")
        players[0].go("/friend").choose_game("burkozel", 4, to=6)
        assert gather(*players) == players

        play_one(players)
        game = players[0].game()
        absent, witness = (players[(game["view"]["turn"] + step) % 4] for step in (0, 2))
        absent.await_turn()
        answer = absent.game()["view"]["legal"][0]
        absent.context.set_offline(True)
        absent.page.evaluate("for (const socket of sockets) socket.close()")
        absent.play(answer)
        expect(witness("#their-plate .presence")).to_have_attribute("data-state", "away")
        witness.inspect("partner-away")
        assert witness.game()["version"] == game["version"]
        absent.context.set_offline(False)
        expect(witness("#their-plate .presence")).to_have_attribute("data-state", "here")
        expect(absent("#connection")).to_be_empty()
        witness.page.wait_for_function("() => document.querySelector('.on-turn.last') !== null")
        assert witness.game()["version"] == game["version"] + 1

        before = [player.game()["view"] for player in players]
        server.kill()
        for player in players:
            expect(player("#connection")).not_to_be_empty()
        server.start()
        assert [player.game()["view"] for player in players] == before

        verdicts = play_out(players)
        assert verdicts in (["won", "lost"] * 2, ["lost", "won"] * 2)
        for player, verdict in zip(players, verdicts, strict=True):
            player.inspect("partners-result")
            assert set(player.check_deal()) == {"holds"}
            gain = float(player.fetch("/me")["balance"]) - 100_000_000
            assert gain == float(game["stake"]) * (1 if verdict == "won" else -1)
            player.context.close()
    assert [error for player in players for error in player.errors] == []
    with Database.open(str(database)) as books, books.reading() as connection:
        assert audit(connection).faults == []


def test_people_choose_seats_leave_come_back_and_computers_fill_the_rest(visit, site):
    host = visit("/friend", language="fa", by="touch").choose_game("georgian5", 4, to=1)
    friend = visit(host.offer(), language="ru", by="touch")
    expect(friend("#offer-title")).to_contain_text("Грузинская на пять")
    expect(friend("#offer-seats button")).to_have_count(3)
    friend.inspect("seats-offered")
    friend.press("#offer-seats [data-seat='1']")
    expect(friend("#leave")).to_be_visible()
    assert (seat_states(friend), held(friend)) == (
        ["taken", "mine", "empty", "empty"],
        host.game()["stake"],
    )
    expect(host("#offer-seats [data-state=taken]")).to_have_count(1)
    host.inspect("seats-waiting")
    friend.inspect("seats-taken")

    friend.press("#leave")
    expect(host("#offer-seats [data-state=taken]")).to_have_count(0)
    assert (held(friend), friend.game()["proof"]) == ("0.00", None)
    expect(friend("#unseated")).to_be_visible()
    friend.inspect("seats-left")
    friend.page.wait_for_timeout(700)  # or it would be the second of two taps
    friend.press("#offer-seats [data-seat='2']")
    expect(host("#offer-seats .their")).to_have_attribute("data-state", "taken")
    expect(host("#offer-seats .their")).to_contain_text("یار")
    host.press("#fill")
    by_seat(host, friend)

    while not host.game()["outcome"]:
        for player in (host, friend):
            if (game := player.game())["view"]["legal"]:
                player.play(game["view"]["legal"][0])
                await_version(player, game["version"] + 1)
    assert host.verdict() == friend.verdict()
    for player in (host, friend):
        assert set(player.check_deal()) == {"holds"}
        expect(player("#honesty")).to_have_attribute("data-state", "holds")


def test_a_seat_given_up_elsewhere_is_announced_and_its_seed_is_not_vouched_for(visit, site):
    host, client = site.guest(), site.guest()
    game = host.offer(rules="burkozel seats=3")
    player = as_player(visit, client, f"/games/{game['id']}")
    player.press("#offer-seats [data-seat='1']")
    expect(player("#leave")).to_be_visible()
    expect(player.go("/")("#inbox")).to_contain_text("Your table needs 1 more player")
    ok(client.post(f"/games/{game['id']}/leave"))
    expect(player("#call")).to_contain_text("Your seat is free again")

    ok(client.join(game, seat=2))
    ok(host.post(f"/games/{game['id']}/fill"))
    ok(host.post(f"/games/{game['id']}/resign"))
    states = player.go(f"/games/{game['id']}").check_deal()
    assert states == ["holds", "holds", "unknown", "holds", "holds", "holds"]
    expect(player("#check-steps")).to_contain_text("seat was given up")


def test_of_two_who_tap_one_seat_the_second_is_told_and_takes_another(visit, site):
    game = site.guest().offer(rules="burkozel seats=3")
    late = visit("/rules")
    late.expected_errors = ("409",)
    lines = Lines(late)
    expect(late.go(f"/games/{game['id']}")("#offer-seats button")).to_have_count(2)
    late.inspect("seats-three")
    lines.up().go_dead()
    ok(site.guest().join(game, seat=1))
    late.press("#offer-seats [data-seat='1']")
    expect(late("#offer-refusal")).to_have_text("That seat is taken. Choose another.")
    assert held(late) == "0.00"
    expect(late("#offer-seats button")).to_have_count(1)
    late.page.wait_for_timeout(700)  # or it would be the second of two taps
    late.press("#offer-seats [data-seat='2']")
    expect(late(".plate:visible")).to_have_count(3)


@pytest.mark.parametrize("language", ["fa", "ru"])
def test_on_a_phone_every_corner_can_be_read_and_every_card_tapped(
    visit, site, host_leads, language
):
    players, game = site.larger_table("georgian5 seats=4", decks.FULL_TRICK, clock=True)
    actions = ["lead 6c 7c 8c 9c Jc", "discard 6d 7d 8d 9d 6s", "beat Qc Kc Tc Ac 6h"]
    for player, action in zip(players, actions, strict=False):
        game = ok(player.act(game, action))
    last = as_player(visit, players[3], f"/games/{game['id']}", language=language, by="touch")
    last.await_turn()
    last.inspect("full-trick")
    expect(last(".piece.is-up:not(.is-buried)")).to_have_count(4 * 5 + 1)
    assert last.page.evaluate(_COVERED_CORNERS) == []
    expect(last(".piece.is-holding")).to_have_count(5)
    expect(last("#holder-label")).to_have_text(last("#last-plate [data-part=name]").text_content())
    expect(last(".plate.on-turn")).to_have_id("my-plate")

    for grip in last(".grip").all():
        box = grip.bounding_box()
        last.page.touchscreen.tap(box["x"] + 22, box["y"] + box["height"] / 2)
        expect(grip).to_have_attribute("aria-pressed", "false")
    assert last.page.evaluate(_COVERED_CORNERS) == []

    ok(players[3].post(f"/games/{game['id']}/resign"))
    assert last.verdict() == "lost"
    expect(last.go(f"/games/{game['id']}/replay?move=3")(".moves .grade").first).to_be_attached()
    last.inspect("full-trick-replay")
    assert last.page.evaluate(_COVERED_CORNERS) == []
    assert out_of_sight(last, "#stock-label", under=".piece.is-holding, .is-outplayed") == []


def test_a_screen_reader_is_told_who_holds_the_trick_and_what_each_hand_has(
    visit, site, host_leads
):
    players, game = site.larger_table("georgian5 seats=4", decks.FULL_TRICK)
    partner = as_player(visit, players[2], f"/games/{game['id']}")
    ok(players[1].act(ok(players[0].act(game, "lead 6c")), "discard 6s"))
    partner.await_turn()
    expect(partner("#trick-text")).to_have_text(
        "On the table: 6 of clubs. Partner holds the trick."
    )
    expect(partner("#announcement")).to_have_text(
        "Your partner holds the trick. Beat or discard 1 card."
    )
    expect(partner("#their-hand-text")).to_contain_text("Partner holds 4 cards.")
    expect(partner("#next-hand-text")).to_contain_text("holds 5 cards.")
    expect(partner("#log")).to_contain_text(re.compile("discards.*6 of spades"))


def test_a_tie_in_burkozel_doubles_the_next_deal(visit, site, host_leads):
    match = played_out("burkozel seats=4 to=1", is_wanted=lambda match: not match.winners)
    deck = format_cards(match.present.deal.deck)
    players, game = site.larger_table("burkozel seats=4", deck)
    *actions, last = map(str, match.present.actions)
    for action in actions:
        game = ok(players[game["view"]["turn"]].act(game, action))
    player = as_player(visit, players[game["view"]["turn"]], f"/games/{game['id']}")
    expect(player("#match-length")).to_have_text("Penalties to 12")
    expect(player("#worth")).to_be_empty()
    player.play(last)
    expect(player("#worth")).to_have_text("Doubled")
    expect(player("#log")).to_contain_text("A tie: no penalties")
    expect(player("#log")).to_contain_text("this one's penalties count twice")
    player.inspect("doubled")


def test_everybody_hears_a_phrase_and_is_told_who_ran_out_of_time(visit, site, host_leads):
    site.stop_clock()
    players = [site.account(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    game = seat_all(players, rules="burkozel seats=4", clock=True)
    address = f"/games/{game['id']}"
    rival, partner = (as_player(visit, players[seat], address) for seat in (1, 2))
    watcher = visit(address, size="desktop")
    expect(partner("#spectators")).to_have_attribute("aria-label", "1 spectator")
    expect(partner(".plate:visible .who bdi")).to_have_text(["Dan", "Ann", "Bob", "You"])
    expect(partner(".plate:has(.clock.is-running)")).to_have_id("their-plate")
    expect(watcher(".piece.is-up")).to_have_count(1)

    rival.press("#say")
    rival.press("[data-phrase=good_luck]")
    expect(partner(".bubble.last")).to_have_text("Good luck!")
    partner.inspect("four-phrase")
    expect(watcher(".said")).to_have_text("Bob: Good luck!")
    watcher.inspect("four-spectator")

    site.pass_time(91_000)
    assert (rival.verdict(), partner.verdict()) == ("won", "lost")
    for player in (rival, partner, watcher):
        expect(player("#why")).to_have_text("Ann ran out of time.")
    expect(watcher("#verdict")).to_have_text("Bob and Dan win")
    partner.inspect("four-timeout")


def test_a_rematch_of_three_waits_for_everybody(visit):
    host = visit("/friend").choose_game("burkozel", 3)
    first, second, third = players = gather(host, visit(), visit(language="fa", by="touch"))
    first.press("#resign")
    first.press("#resign-anyway")
    assert [player.verdict() for player in players] == ["lost", "won", "won"]
    expect(second("#why")).to_contain_text("resigned")

    second.press("#again")
    expect(second("#offer-waiting")).to_have_text("Waiting for 2 more players.")
    expect(first("#decline-rematch")).to_be_visible()
    first.press("#again")
    expect(second("#offer-waiting")).to_have_text("Waiting for 1 more player.")
    first.inspect("rematch-three")
    expect(third("#decline-rematch")).to_be_visible()
    third.press("#again")
    assert by_seat(*players) == players
    expect(first("#table-tally")).to_have_text("Games won 0")


def test_the_lobby_gathers_three_who_ask_for_the_same_table(visit):
    players = [visit("/lobby").choose_game("burkozel", 3) for _ in range(3)]
    players[0].offer()
    expect(players[1]("#offers")).to_contain_text(re.compile("Burkozel.*2 seats are free"))
    players[1]("#offers").scroll_into_view_if_needed()
    players[1].inspect("lobby-three")
    assert players[1].offer() == players[2].offer() == players[0].page.url
    assert [player.game()["seat"] for player in by_seat(*players)] == [0, 1, 2]
