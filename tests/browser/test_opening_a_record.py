"""The form that opens a record: a refused one stays in its box, with the bad line marked."""

import pytest
from playwright.sync_api import expect

from tests.study.games import RECORD

BAD_LINE = "discrad: 7c Tc"
WRONG = RECORD.replace("discard 7c Tc", BAD_LINE)
SENDING = "**/api/v1/replays*"

# Whether the mark is inside the box, and whether the copy behind wraps as the text does.
_IS_IN_PLACE = """() => {
  const [field, copy] = ["record-text", "record-marks"].map((id) => document.getElementById(id));
  const [box, mark] = [field, copy.querySelector("mark")].map((e) => e.getBoundingClientRect());
  return box.top <= mark.top && mark.bottom <= box.bottom && copy.scrollTop === field.scrollTop
    && Math.abs(copy.scrollHeight - field.scrollHeight) <= 1;
}"""


@pytest.fixture
def player(visit):
    visitor = visit("/replay")
    visitor.expected_errors = ("422",)
    return visitor


def paste(player, text):
    player("#record-text").fill(text)
    player.press("#open-record")


def choose(player, data):
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": data}
    expect(player("#upload")).to_be_visible()
    player("#record-file").set_input_files(file)


@pytest.mark.parametrize("language", ["fa", "en"])
@pytest.mark.parametrize("size", ["phone", "sideways", "desktop"])
def test_the_bad_line_is_marked_and_in_view_until_the_text_is_edited(visit, size, language):
    player = visit("/replay", size=size, language=language, by="touch")
    player.expected_errors = ("422",)
    text = "Player-0: نیلوفر\n" + "# a note\n" * 20 + WRONG + "# another\n" * 20
    paste(player, text)
    expect(player("#record-marks mark")).to_have_text(BAD_LINE)
    expect(player("#record-refusal")).to_contain_text(BAD_LINE)
    expect(player("#record-refusal")).to_be_in_viewport(ratio=0.9)
    expect(player("#record-text")).to_have_value(text)
    expect(player("#record-text")).to_have_attribute("aria-invalid", "true")
    assert player.page.evaluate(_IS_IN_PLACE)
    player.inspect("record-marked")
    player("#record-text").press("Backspace")
    expect(player("#record-text")).to_have_value(text.replace(BAD_LINE, BAD_LINE[:-1]))
    expect(player("#record-refusal")).to_be_empty()
    expect(player("#record-marks mark")).to_have_count(0)
    expect(player("#record-text")).not_to_have_attribute("aria-invalid", "true")


def test_the_mark_stays_on_its_line_when_the_phone_is_turned(player):
    paste(player, WRONG + "# a note\n" * 20)
    expect(player("#record-marks mark")).to_have_text(BAD_LINE)
    player.page.set_viewport_size({"width": 740, "height": 360})
    player("#record-text").evaluate("field => { field.scrollTop = 10; }")
    player.page.wait_for_function(_IS_IN_PLACE)
    assert player("#record-marks").evaluate("copy => copy.scrollTop") == 10


@pytest.mark.parametrize(
    ("encoding", "name", "line_end"),
    [
        ("cp1251", "Юрий", "\r\n"),
        ("cp1256", "علي", "\r\r\n"),
        ("utf-8-sig", "نیلوفر", "\u2028"),
        ("utf-16", "Ольга", "\r"),
        ("utf-32", "Ольга", "\n"),
    ],
)
def test_a_refused_file_is_put_in_the_box_to_be_mended(player, encoding, name, line_end):
    text = f"Player-0: {name}\n{WRONG}"
    choose(player, text.replace("\n", line_end).encode(encoding))
    expect(player("#record-marks mark")).to_have_text(BAD_LINE)
    expect(player("#record-text")).to_have_value(text)
    paste(player, text.replace("discrad", "discard"))
    expect(player("#my-plate .who")).to_have_text(name)


def test_a_picture_does_not_replace_what_was_typed(player):
    player("#record-text").fill(RECORD)
    choose(player, b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(player("#record-refusal")).to_contain_text("not a Bura record")
    expect(player("#record-text")).to_have_value(RECORD)


def test_a_second_tap_sends_nothing_and_a_late_refusal_marks_no_edited_text(player):
    held = []
    player.page.route(SENDING, lambda route: held.append(route))
    with player.page.expect_request(SENDING):
        paste(player, WRONG)
    player("#open-record").click(force=True)
    player("#record-text").fill(RECORD)
    held[0].continue_()
    expect(player("#open-record")).to_have_attribute("aria-disabled", "false")
    assert len(held) == 1
    expect(player("#record-refusal")).to_be_empty()
    expect(player("#record-marks mark")).to_have_count(0)


def test_a_lost_network_and_a_failing_proxy_are_told_apart_and_lose_no_text(player):
    player.expected_errors = ("ERR_FAILED", "502")
    player.page.route(SENDING, lambda route: route.abort(), times=1)
    paste(player, RECORD)
    expect(player("#record-refusal")).to_contain_text("could not be sent")
    player.page.route(SENDING, lambda route: route.fulfill(status=502, body="<h1>"), times=1)
    player.press("#open-record")
    expect(player("#record-refusal")).to_contain_text("could not open the record just now")
    player.press("#open-record")
    expect(player("#upload")).to_be_hidden()


def test_a_fault_of_the_script_is_not_called_a_failure_to_send(player):
    player.page.evaluate(
        """() => {
          const broken = () => { throw new Error("planted"); };
          Object.assign(Response.prototype, { text: broken, json: async () => broken() });
        }"""
    )
    with player.context.expect_event("weberror"):
        paste(player, RECORD)
    expect(player("#record-refusal")).not_to_contain_text("could not be sent")
    expect(player("#record-text")).to_have_value(RECORD)
    assert any("planted" in error for error in player.errors)
    player.errors[:] = [error for error in player.errors if "planted" not in error]
