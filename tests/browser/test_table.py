"""Handling the cards, and what the table says."""

import pytest
from playwright.sync_api import expect

from tests import decks


def centre(player, selector):
    box = player(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_to_table(player, card):
    (x, y), (to_x, to_y) = (
        centre(player, f"[data-card='{card}']"),
        centre(player, "[data-spot=trick]"),
    )
    path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(1, 5)]
    if player.by == "touch":
        screen = player.context.new_cdp_session(player.page)
        touches = [
            ("touchStart", [(x, y)]),
            *(("touchMove", [at]) for at in path),
            ("touchEnd", []),
        ]
        for kind, points in touches:
            points = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        player.page.mouse.move(x, y)
        player.page.mouse.down()
        for at in path:
            player.page.mouse.move(*at)
        player.page.mouse.up()


@pytest.mark.parametrize(("size", "by"), [("phone", "touch"), ("desktop", "mouse")])
def test_dragging_plays_the_card_with_those_already_chosen(visit, size, by):
    player = visit(size=size, by=by, reduced_motion="no-preference").deal(decks.TRUE_CLAIM)
    player.await_turn()
    player.choose(["Ts"])
    drag_to_table(player, "As")
    expect(player("#my-plate")).to_contain_text("21 of 31")


def test_a_selection_that_cannot_be_played_says_why(visit):
    player = visit().deal(decks.MOLODKA_CLAIM)
    player.await_turn()
    player.choose(["6d", "As"])
    expect(player("#prompt")).to_have_text("Cards led together must be of one suit.")
    expect(player("[data-kind=lead]")).to_be_disabled()
    drag_to_table(player, "As")
    assert player.game()["version"] == 1

    player.play("lead Ts As", "lead 6d").await_turn()
    player.choose(["6c"])
    expect(player("#prompt")).to_have_text("Answer with exactly 2 cards.")
    player.choose(["6c", "8c"])
    expect(player("#prompt")).to_contain_text("needs a higher one of its suit")
    expect(player("[data-kind=beat]")).to_be_disabled()
    expect(player("[data-kind=discard]")).to_be_enabled()


def test_a_claim_below_the_target_asks_and_a_sure_one_does_not(visit):
    player = visit().deal(decks.DRAW)
    player.play(decks.DRAW_ACTIONS[0]).await_turn()
    player.press("[data-kind=claim]")
    expect(player("#claim-risk")).to_contain_text("21 points face up")
    expect(player("#claim-risk")).to_contain_text("3 face-down cards are worth 10 or more")
    player.inspect("claim-asked")
    player.page.get_by_role("button", name="Play on").click()

    player.play(*decks.DRAW_ACTIONS[1:4]).await_turn()
    player.press("[data-kind=claim]")
    expect(player("#claim-dialog")).to_be_hidden()
    assert player.verdict() == "won"


def test_the_last_trick_can_be_looked_at_again_and_keeps_its_secret(visit):
    player = visit().deal(decks.TRUE_CLAIM)
    player.play("lead Ts As").await_turn()
    player.press("#show-last-trick")
    expect(player.page.get_by_role("img", name="10 of spades and ace of spades")).to_be_visible()
    expect(player.page.get_by_role("img", name="2 face down")).to_be_visible()
    assert "#Tc" not in player("#table").inner_html() + player("#last-trick").inner_html()
    player.inspect("last-trick")


def test_a_screen_reader_has_all_that_it_needs_to_play(visit):
    player = visit(by="keyboard").deal(decks.MOLODKA_CLAIM)
    page = player.page
    player.await_turn()
    expect(page.get_by_role("button", name="6 of diamonds")).to_be_focused()
    for card in ("10 of spades", "ace of spades"):
        page.get_by_role("button", name=card).dispatch_event("click")
    expect(page.get_by_role("button", pressed=True)).to_have_count(2)
    page.get_by_role("button", name="Lead", exact=True).dispatch_event("click")
    player.play("lead 6d").await_turn()

    heard = player("#table").aria_snapshot()
    for words in (
        "The trump card is the 6 of hearts",
        "The stock has 24 cards",
        "Your opponent discards 2 cards face down",
        "Your opponent beats with 10 of diamonds",
        "On the table: 7 of spades and 8 of spades",
        "You hold Molodka!",
    ):
        assert words in heard
    player.play("claim")
    expect(page.get_by_role("heading", name="You win!")).to_be_focused()


def test_a_second_tab_and_a_restart_resume_the_same_game(visit, site):
    player = visit().deal(decks.TRUE_CLAIM)
    player.expected_errors = ("ERR_CONNECTION", "WebSocket")
    player.await_turn()
    other = player.context.new_page()
    other.goto("/")
    expect(other).to_have_url(player.page.url)

    site.stop()
    player.play("lead Ts As")
    expect(player("#connection")).to_contain_text("The connection is lost")
    site.start()
    for tab in (player.page, other):
        expect(tab.locator("#my-plate")).to_contain_text("21 of 31")
        expect(tab.locator("#connection")).to_be_empty()
    assert player.game()["version"] == 3


def test_resigning_asks_and_then_loses_the_stake(visit):
    player = visit(language="ru").deal(decks.TRUE_CLAIM)
    player.press("#resign")
    player.press("#resign-anyway")
    assert player.verdict() == "lost"
    expect(player("#paid")).to_contain_text("99 000 000 риалов")


@pytest.mark.parametrize(("wish", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_obeyed(visit, wish, moves):
    player = visit(reduced_motion=wish)
    player.page.evaluate(
        """for (const kind of ["transitionrun", "animationstart"])
             addEventListener(kind, () => { window.moved = true; })"""
    )
    assert player.deal(decks.BURA).play("lead As").verdict() == "won"
    assert player.page.evaluate("'moved' in window") is moves


@pytest.mark.parametrize("is_muted", [False, True])
def test_the_table_sounds_unless_it_is_muted(visit, is_muted):
    player = visit()
    if is_muted:
        player.press("#mute")
        player.page.reload()
    player.listen()
    player.deal(decks.BURA).play("lead As").verdict()
    assert player.page.evaluate("'sounded' in window") is not is_muted


def test_a_phone_on_its_side_can_play(visit):
    player = visit(size="sideways", by="touch").deal(decks.MOLODKA)
    player.play("lead 6d").await_turn()
    player.inspect("molodka")
    assert player.play("molodka", "claim").verdict() == "lost"
    player.inspect("lost")
