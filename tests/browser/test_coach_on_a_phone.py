"""On a small screen, what the coach says is in sight together with the cards that it is about."""

import pytest
from playwright.sync_api import expect

from bura import coach
from tests import decks
from tests.browser.test_coach_reviews import as_player
from tests.study.games import play

each_phone = pytest.mark.parametrize(
    "look",
    [
        {"language": language, "size": size, "by": "touch"}
        for language, size in [
            ("fa", "phone"),
            ("ru", "phone"),
            ("fa", "sideways"),
            ("en", "sideways"),
        ]
    ],
    ids=lambda look: f"{look['language']}-{look['size']}",
)

# The elements that lie partly off the screen, or under one of the covers.
_OUT_OF_SIGHT = """([selector, covers]) => {
  const boxesOf = (css) => [...document.querySelectorAll(css)]
    .map((node) => [node, node.getBoundingClientRect()])
    .filter(([, box]) => box.height);
  const meets = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const wanted = boxesOf(selector);
  if (!wanted.length) return [`nothing is ${selector}`];
  return wanted
    .filter(([, box]) => box.top < -1 || box.bottom > innerHeight + 1 ||
      boxesOf(covers).some(([, cover]) => meets(box, cover)))
    .map(([node]) => node.outerHTML);
}"""
TRICK_AND_TRUMP = "[data-spot=trick], [data-spot=stock], #stock-label"


def out_of_sight(player, selector, under):
    return player.page.evaluate(_OUT_OF_SIGHT, [selector, under])


@each_phone
def test_a_puzzles_reasons_are_clear_of_its_buttons_and_its_percentages_are_named(visit, look):
    puzzle = max(coach.puzzles("answer"), key=lambda each: len(each.view.legal))
    player = visit(f"/puzzles/{puzzle.id}", **look)
    player.await_turn()
    player.inspect("puzzle")
    player.play(str(puzzle.obvious))
    expect(player("#answer")).to_be_visible()
    player.inspect("puzzle-reasons")
    assert out_of_sight(player, f".reasons, {TRICK_AND_TRUMP}", under="#onward") == []
    label = {"fa": "احتمال برد", "ru": "Шансы на победу", "en": "Win chance"}[look["language"]]
    expect(player(".choices-head")).to_contain_text(label)
    player.press(".choices > .choice:last-of-type")
    expect(player(".choices > .why:last-child")).to_be_in_viewport()
    assert out_of_sight(player, ".choices > .why:last-child", under="#onward") == []


@each_phone
def test_a_hint_covers_no_card_and_moves_no_button(visit, look):
    player = visit(**look).deal(decks.MOLODKA).play("lead 6d")
    player.await_turn()
    buttons = player("[data-kind=claim]").bounding_box()
    player.press("#ask-coach")
    player.press("#use-coach")
    expect(player("#help .choice.is-best")).to_be_in_viewport(ratio=1)
    player.inspect("help-trick")
    table = f"{TRICK_AND_TRUMP}, .piece.is-up, .plate, #actions, #ask-coach"
    assert out_of_sight(player, table, under="#help") == []
    assert player("[data-kind=claim]").bounding_box() == pytest.approx(buttons, abs=2)
    under_bars = {"phone": 560, "sideways": 300}[look["size"]]
    player.page.set_viewport_size({**player.page.viewport_size, "height": under_bars})
    player("#help input[value=count]").check()
    player.inspect("help-cards-seen")
    assert out_of_sight(player, TRICK_AND_TRUMP, under="#help") == []
    player.play("molodka")
    expect(player("#help")).to_be_hidden()


def test_the_coach_opens_once_the_network_is_back_however_often_it_was_tapped(visit):
    player = visit(by="touch").deal(decks.TRUE_CLAIM)
    player.await_turn()
    player.expected_errors = ("ERR_INTERNET_DISCONNECTED", "WebSocket")
    player.context.set_offline(True)
    player("#ask-coach").dblclick()
    expect(player("#connection")).to_contain_text("connection is lost")
    player.context.set_offline(False)
    expect(player("#use-coach")).to_be_visible()
    expect(player("#connection")).to_be_empty()


@each_phone
def test_a_review_opens_with_its_reasons_clear_of_its_buttons(visit, site, look):
    client = site.guest()
    game = play(site, client, decks.FALSE_CLAIM, "lead Ts As", "claim")
    player = as_player(visit, client, f"/games/{game['id']}/replay", **look)
    expect(player(".cost")).to_be_visible()
    player.inspect("review-opening")
    assert out_of_sight(player, f".reasons, {TRICK_AND_TRUMP}, #hand", under=".transport") == []
    player.press("[data-key=End]")
    expect(player("#felt")).to_have_attribute("data-phase", "ending")
    player("#moves").scroll_into_view_if_needed()
    player.inspect("review-parts")


@each_phone
def test_the_lessons_words_and_buttons_are_in_sight_together(visit, look):
    player = visit("/lesson?step=9", **look)
    player.await_turn()
    player.inspect("lesson-two-cards")
    assert out_of_sight(player, "#instruction, #actions, #hand", under=".masthead") == []
    player.go("/lesson?step=3")
    expect(player("#quiz")).to_be_visible()
    player.inspect("lesson-quiz")
    assert out_of_sight(player, "#quiz", under=".tutor, .grip") == []
    player.go("/lesson?step=17")
    expect(player("#graduation")).to_be_in_viewport(ratio=1)
    player.inspect("lesson-graduation")
