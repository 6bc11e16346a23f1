"""Moves go by socket, and by POST when it fails. Either way each is played once."""

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.lines import Lines
from tests.site import QUIET_DECK, ok, plain_choice

LEAD = "lead Ts As"
THINKING = "Your opponent is thinking…"

# A slow machine is not a silent socket, so a page waits for a move's answer however long it takes.
_AWAIT_EVERY_ANSWER = """{
  const set = setTimeout;
  const isForAnswer = () => Error().stack.includes("#answerTo");
  window.setTimeout = (work, ms) => (ms >= 2000 && isForAnswer() ? 0 : set(work, ms));
}"""


@pytest.fixture
def seated(visit, site):
    """A browser in seat 0, with its socket up, against a program."""

    def sit(deck=decks.TRUE_CLAIM, terms=None, may_time_out=False, **options):
        leader, other, game = site.table(deck, **terms or {})
        player = visit("/rules", **options).become(leader)
        if not may_time_out:
            player.page.add_init_script(_AWAIT_EVERY_ANSWER)
        lines = Lines(player)
        player.go(f"/games/{game['id']}").await_turn()
        lines.up()
        return player, lines, other, game

    return sit


def assert_led_once_and_plays_on(player, lines, other, game):
    """The lead stands, and the rest of the game goes by socket."""
    expect(player("#prompt")).to_have_text(THINKING)
    assert other.look(game)["version"] == game["version"] + 1
    lines.until(lambda: player.page.evaluate("localStorage['bura.unanswered']") == "[]")
    ok(other.act(other.look(game), "discard Tc Td"))
    lines.until(lambda: any(it.get("version") == game["version"] + 2 for it in lines[-1].heard))
    posted = [*lines.posted]
    assert player.play("claim").verdict() == "won"
    assert lines.posted == posted
    expect(player("#connection")).to_be_empty()


def test_a_game_against_the_computer_posts_no_move_and_is_sent_changes(visit):
    player = visit("/rules")
    player.page.add_init_script(_AWAIT_EVERY_ANSWER)
    lines = Lines(player)
    player.go("/").deal(decks.TRUE_CLAIM)
    lines.up()
    player.page.evaluate("document.addEventListener('table:rest', (it) => held = it.detail.game)")
    assert player.play(LEAD, "claim").verdict() == "won"
    assert player.page.evaluate("held") == player.game()
    [line] = lines
    assert len(set(lines.moved)) == len(lines.moved) == 2
    assert lines.posted == []
    in_play = [message["type"] for message in line.heard if not message.get("outcome")]
    assert set(in_play) - {"ack", "pong"} == {"change"}


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_move_whose_socket_is_cut_is_posted_under_its_key(seated, has_arrived):
    player, lines, other, game = seated()
    lines[0].delivers, lines[0].answers = has_arrived, False
    player.play(LEAD)
    lines.until(lambda: lines.moved and other.look(game)["version"] == 1 + has_arrived)
    lines[0].cut()
    assert f"since={game['version']}" in lines.up(2).url
    lines.until(lambda: lines.posted)
    assert lines.posted == lines.moved
    assert_led_once_and_plays_on(player, lines, other, game)


def test_a_socket_that_is_silently_dead_is_overtaken_and_dropped(seated):
    player, lines, other, game = seated(may_time_out=True)
    lines[0].go_dead()
    player.play(LEAD)
    lines.up(2)
    assert [message.get("type") for message in lines[0].sent] == [None], "a ping found it out"
    assert (lines.posted, lines[0].is_open) == (lines.moved, False)
    assert_led_once_and_plays_on(player, lines, other, game)


def test_a_dead_socket_is_not_waited_for_with_the_last_of_the_clock(seated, site):
    site.stop_clock()
    player, lines, other, game = seated(terms={"clock": True})
    site.pass_time(other.look(game)["clock"]["left_ms"] - 1_000)
    lines[0].cut()
    lines.up(2).go_dead()
    # Any wait longer than the time that is left never ends.
    player.page.evaluate(
        "() => { const set = setTimeout; setTimeout = (it, ms) => ms < 1000 && set(it, ms); }"
    )
    player.play(LEAD)
    lines.until(lambda: other.look(game)["view"]["table"] == ["Ts", "As"])


def test_a_move_that_storage_failed_is_posted_and_the_socket_is_kept(seated):
    player, lines, other, game = seated()
    lines[0].delivers = False
    player.play(LEAD)
    [key] = lines.until(lambda: lines.moved)
    lines[0].delivers = True
    lines[0].tell(type="error", key=key, code="storage_failed", message="")
    assert_led_once_and_plays_on(player, lines, other, game)
    assert (lines.posted, len(lines)) == ([key], 1)


def test_a_refusal_by_socket_is_in_the_pages_language_and_is_not_posted(seated):
    player, lines, _, game = seated(language="fa")
    player.tab("/rules?lang=ru")  # the browser's cookie now names another
    lines[0].cut()
    lines.up(2)
    player.page.evaluate(
        """() => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (text) { send.call(this, text.replace("Ts", "Ks")); };
        }"""
    )
    player.play(LEAD)
    [refusal] = lines.until(lambda: [it for it in lines[1].heard if it["type"] == "error"])
    expect(player("#prompt")).to_have_text(refusal["message"])
    assert "کارت" in refusal["message"]
    assert (player.await_turn(), lines.posted) == (True, [])
    assert player.game()["version"] == game["version"]


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_move_in_flight_outlasts_a_reload(seated, has_arrived):
    player, lines, other, game = seated()
    lines[0].delivers, lines[0].answers = has_arrived, False
    player.page.evaluate("() => { fetch = () => new Promise(() => {}); }")  # for this page only
    player.play(LEAD)
    lines.until(lambda: lines.moved and other.look(game)["version"] == 1 + has_arrived)
    with player.page.expect_response("**/actions?*") as again:
        player.page.reload()
    assert (again.value.json()["version"], {*lines.posted}) == (2, {*lines.moved})
    lines.up(2)
    assert_led_once_and_plays_on(player, lines, other, game)


def test_a_double_tap_sends_one_move(seated):
    player, lines, other, game = seated()
    player.choose(["Ts", "As"])
    player("#actions [data-kind=lead]").dblclick()
    assert_led_once_and_plays_on(player, lines, other, game)
    assert (len(lines.moved), lines.posted) == (2, [])


def test_a_gap_of_several_versions_is_caught_up_in_one_change(visit, site):
    *players, game = site.table(QUIET_DECK)
    watcher = visit("/rules")
    lines = Lines(watcher)
    watcher.go(f"/games/{game['id']}")
    lines.up().go_dead()
    for _ in range(4):
        mover = players[game["view"]["turn"]]
        game = ok(mover.act(game, plain_choice(mover.look(game)["view"])))
    lines[0].cut()
    first = lines.up(2).heard[0]
    assert (first["type"], first["from"], first["version"]) == ("change", 1, 5)
    fresh = watcher.tab(f"/games/{game['id']}")
    expect(fresh("#my-plate")).to_contain_text("of 31")
    expect(fresh(".plate:visible .presence")).to_have_text(["away", "away"])  # follows the game
    for part in ("#log", "#my-plate", "#their-plate"):
        expect(watcher(part)).to_have_text(fresh(part).text_content())


def test_a_gap_of_a_whole_deal_is_caught_up_and_played_on_from(seated, site):
    site.stop_clock()
    player, lines, other, game = seated(terms={"rules": "to=7 raises=on"})
    mine = site.client(headers={"Authorization": f"Bearer {player.token()}"})
    lines[0].go_dead()
    for raiser, folder in [(mine, other), (other, mine)]:
        site.decks.append(QUIET_DECK)
        folded = ok(folder.act(ok(raiser.act(raiser.await_turn(game), "raise")), "fold"))
        site.pass_time(folded["next_deal_in_ms"])
    game = mine.await_turn(game)
    lines[0].cut()
    expect(player("#deal-number")).to_have_text("Deal 3")
    player.play(plain_choice(game["view"]))
    expect(player("#prompt")).to_have_text(THINKING)
    assert (other.look(game)["version"], lines.posted) == (game["version"] + 1, [])


def test_a_change_from_another_version_is_dropped_for_the_whole_game(seated):
    player, lines, other, game = seated()
    lines[0].tell(type="change", version=9, game={}, view={"legal": []}, events=[], **{"from": 8})
    assert "since" not in lines.up(2).url
    assert_led_once_and_plays_on(player.play(LEAD), lines, other, game)


@pytest.mark.parametrize(("language", "size"), [("fa", "phone"), ("en", "desktop")])
def test_a_move_waits_out_a_restart_and_the_next_goes_by_socket(seated, site, language, size):
    player, lines, other, game = seated(terms={"clock": True}, language=language, size=size)
    player.expected_errors = ("ERR_CONNECTION", "WebSocket")
    site.stop()
    try:
        player.play(LEAD)
        expect(player("#connection")).not_to_be_empty()
        player.inspect("connection-lost")
    finally:
        site.start()
    lines.until(lambda: other.look(game)["version"] == 2)
    ok(other.act(other.look(game), "discard Tc Td"))
    lines.until(lambda: any(message.get("version") == 3 for message in lines[-1].heard))
    player.await_turn()
    expect(player("#connection")).to_be_empty()
    player.inspect("connection-back")
    assert player.play("claim").verdict() == "won"
    assert len({*lines.posted}) == 1


def test_a_game_is_played_to_its_end_where_no_socket_gets_through(visit):
    player = visit("/rules")
    Lines(player, "me").are_refused = True
    lines = Lines(player)
    lines.are_refused = True
    player.go("/").deal(decks.TRUE_CLAIM).play(LEAD, "claim")
    assert (player.verdict(), len({*lines.posted}), len(lines.posted)) == ("won", 2, 2)
    expect(player("#connection")).to_be_empty()


def test_a_friends_arrival_and_moves_are_seen_where_no_socket_gets_through(visit, site):
    player = visit("/rules")
    Lines(player, r"(me|games/[\w-]+)").are_refused = True
    player.go("/friend").offer(decks.TRUE_CLAIM)
    friend = site.guest()
    game = ok(friend.join(player.game()))
    expect(player("#table")).to_be_visible()
    ok(friend.post(f"/games/{game['id']}/resign"))
    assert player.verdict() == "won"


def test_the_inbox_is_spared_the_moves_at_this_table_until_the_page_leaves_it(visit, site):
    leader, other, game = site.table(decks.TRUE_CLAIM, clock=True)
    before = ok(other.post(f"/games/{other.offer()['id']}/cancel"))
    player = visit("/rules").become(other)
    inboxes, at = Lines(player, "me"), {"type": "at", "game": game["id"]}
    player.go(f"/games/{before['id']}").go_without_loading(f"/games/{game['id']}")
    inboxes.until(lambda: inboxes and at in inboxes[0].sent)
    inboxes[0].cut()
    inbox = inboxes.up(2)
    inboxes.until(lambda: at in inbox.sent)
    inbox.tell(type="roll_call")  # the page pings, and the site answers that only after the `at`
    inboxes.until(lambda: {"type": "pong"} in inbox.heard)
    ok(leader.act(game, LEAD))
    player.await_turn()
    assert [message["type"] for message in inbox.heard].count("me") == 1

    player.page.go_back()
    expect(player("#call")).to_contain_text("Your turn")
    assert {"type": "at", "game": None} in inbox.sent
