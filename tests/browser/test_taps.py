"""A tap never does what was not meant: double taps, the stake field, and house rules."""

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.site import QUIET_DECK, ok

# So that the second tap is as quick as a finger's, however slow this machine is.
_SLOW_MOTION = """() => {
  const usual = setTimeout;
  window.setTimeout = (work, ms) => usual(work, Error().stack.includes("taps.js") ? 100 * ms : ms);
}"""


def tap_on(player, selector):
    """With a finger, which does not wait for anything."""
    player(selector).wait_for()
    player.page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
    box = player(selector).bounding_box()
    player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def posts_of(player):
    sent = []
    player.page.on("request", lambda each: each.method == "POST" and sent.append(each.url))

    def so_far():
        player.fetch("/me")  # whatever a tap set off has been sent by then
        return [url.split("?")[0].rsplit("/", 1)[1] for url in sent]

    return so_far


def penniless(site):
    client = site.guest()
    for stake in ("40000000", "40000000", "20000000"):
        site.decks.append(QUIET_DECK)
        game = ok(client.create(stake=stake))
        ok(client.post(f"/games/{game['id']}/resign"))
    return client, game


@pytest.mark.parametrize(("first", "second"), [("#refill", "#deal"), ("#result-refill", "#again")])
def test_a_double_tap_on_refill_stakes_nothing(visit, site, first, second):
    client, game = penniless(site)
    player = visit("/rules", by="touch").become(client)
    player.go("/" if first == "#refill" else f"/games/{game['id']}")
    expect(player(first)).to_be_visible()
    player.inspect(first[1:])
    posts = posts_of(player)
    player.page.evaluate(_SLOW_MOTION)
    player.press(first)
    tap_on(player, second)
    assert posts() == ["refill"]


def test_a_double_tap_on_change_stake_stakes_nothing(visit):
    player = visit(by="touch").deal(decks.DEALT_MOSCOW)
    player.verdict()
    posts = posts_of(player)
    player.page.evaluate(_SLOW_MOTION)
    player.press("#change-stake")
    tap_on(player, "#deal")
    assert posts() == []


def test_a_button_that_a_challenge_pushes_under_the_finger_takes_no_tap(visit, site):
    player = visit("/rules", by="touch").become(site.account("Sara")).go("/")
    player.page.set_viewport_size({"width": 360, "height": 840})  # so that it stays above the tabs
    player("#deal").tap(trial=True)
    posts = posts_of(player)
    player.page.evaluate(_SLOW_MOTION)
    site.guest().offer(invite="Sara")
    expect(player("#inbox")).to_be_visible()
    tap_on(player, "#deal")
    assert posts() == []


def test_a_double_tap_on_claim_does_not_confirm_it(visit):
    player = visit(by="touch").deal(decks.FALSE_CLAIM)
    player("[data-kind=claim]").tap(trial=True)
    posts = posts_of(player)
    player.page.evaluate(_SLOW_MOTION)
    player.press("[data-kind=claim]")
    tap_on(player, "#claim-anyway")
    assert posts() == []


def test_a_double_tap_in_the_lesson_does_not_land_on_claim(visit):
    player = visit("/lesson?step=13", by="touch")
    expect(player("#go-on")).to_be_visible()
    player.page.evaluate(_SLOW_MOTION)
    player.page.evaluate(
        """document.querySelector("[data-kind=claim]")
             .addEventListener("click", () => { window.wasClaimed = true; })"""
    )
    player.press("#go-on")
    tap_on(player, "[data-kind=claim]")
    assert not player.page.evaluate("'wasClaimed' in window")


def test_tomans_can_be_entered_on_a_keypad_and_the_switch_is_remembered(visit):
    player = visit(language="fa", by="touch")
    player("[value=toman]").tap()
    expect(player("#stake")).to_have_value("۱۰۰٬۰۰۰")
    player("#stake").fill("60000")
    expect(player("#stake-echo")).to_have_text("۶۰۰٬۰۰۰ ریال = ۶۰٬۰۰۰ تومان")
    player.inspect("tomans")
    assert player.deal(decks.DEALT_MOSCOW).game()["stake"] == "600000.00"
    expect(player.go("/friend")("#stake")).to_have_value("۶۰٬۰۰۰")
    player.press("[data-stake=most]")
    expect(player("#stake")).to_have_value("۴٬۴۲۴٬۹۹۸٫۰۵۳")
    player("[value=rial]").tap()
    expect(player("#stake")).to_have_value("۴۴٬۲۴۹٬۹۸۰٫۵۳")


@pytest.mark.parametrize(
    ("language", "edits"),
    [
        (
            "en",
            [
                ("End 0", "10,000,000", "10,000,000 rials"),
                ("Backspace Backspace", "100,000", "100,000 rials"),
                ("Home ArrowRight 2 5", "12,500,000", "12,500,000 rials"),
                ("Home Delete Delete", "500,000", "500,000 rials"),
                ("End ArrowLeft ArrowLeft ArrowLeft Backspace", "50,000", "50,000 rials"),
                ("Home Delete 7", "70,000", "70,000 rials"),
                ("End . 5", "70,000.5", "70,000.50 rials"),
                ("Home 1", "170,000.5", "170,000.50 rials"),
                ("Control+a 1 , 0 5 0 , 0 0 0 Home Delete", "050,000", "50,000 rials"),
                ("Control+a 0 , 0 2 5 m", "0,025m", "That is not an amount"),
                ("Control+a 4 3 0 0 , 5 0", "4300,50", "4,300.50 rials"),
            ],
        ),
        ("fa", [("End 5", "۱۰٬۰۰۰٬۰۰۵", "۱۰٬۰۰۰٬۰۰۵ ریال")]),
        ("ru", [("End Backspace", "100\u00a0000", "100 000 риалов")]),
    ],
)
def test_adding_or_deleting_a_digit_in_a_grouped_amount_just_works(visit, language, edits):
    player = visit(language=language)
    expect(player("#commitment")).not_to_be_empty()
    for keys, text, echo in edits:
        for key in keys.split():
            player("#stake").press(key)
        expect(player("#stake")).to_have_value(text)
        expect(player("#stake-echo")).to_contain_text(echo)


@pytest.mark.parametrize("typed", ["۵۰ ۰۰۰", "۵۰ ۰۰۰ تومان"])
def test_spaced_groups_keep_their_order_right_to_left(visit, typed):
    player = visit(language="fa")
    expect(player("#commitment")).not_to_be_empty()
    player("#stake").fill(typed)
    # A field has no boxes to measure, so its text is laid out again with the field's direction.
    first, second = player("#stake").evaluate(
        """(field) => {
          const copy = document.body.appendChild(document.createElement("p"));
          Object.assign(copy, { dir: field.dir, textContent: field.value });
          return [0, 3].map((index) => {
            const range = new Range();
            range.setStart(copy.firstChild, index);
            range.setEnd(copy.firstChild, index + 1);
            return range.getBoundingClientRect().left;
          });
        }"""
    )
    assert first < second


@pytest.mark.parametrize(("size", "language"), [("phone", "fa"), ("desktop", "en")])
def test_a_remembered_house_rule_is_named_wherever_it_is_in_force(visit, size, language):
    rule = {"en": "Bura wins only the trick", "fa": "بورا فقط همان دست را می‌برد"}[language]
    player = visit(size=size, language=language)
    expect(player("#terms-line")).not_to_contain_text(rule)
    player.press("#more-terms summary")
    player("input[value=trick]").check()
    player.deal(decks.DEALT_MOSCOW).verdict()

    expect(player.go("/")("#terms-line")).to_contain_text(rule)
    player.inspect("rule-front")
    player.deal(decks.MOLODKA).play("lead 6d").await_turn()
    expect(player("#table-rule")).to_have_text(rule)
    player.inspect("rule-table")
    player.play("claim").verdict()
    expect(player("#result")).to_contain_text(rule)
    player.inspect("rule-result")
    expect(player.go("/history")(".games li").first).to_contain_text(rule)


def test_molodkas_claim_is_explained_while_it_is_on_offer(visit):
    player = visit(size="sideways").deal(decks.MOLODKA)
    player.await_turn()
    expect(player("#molodka-note")).to_be_hidden()
    player.play("lead 6d").await_turn()
    expect(player("#molodka-note")).to_be_visible()
    player.press("[data-kind=claim]")
    expect(player("#claim-molodka")).to_be_visible()


def test_each_of_many_quick_taps_keeps_the_button_waiting(visit, site):
    player = visit("/rules", by="touch").become(penniless(site)[0]).go("/")
    expect(player("#refill")).to_be_visible()
    # The taps are made in the page, so that their gaps do not depend on the driver's speed.
    hits = player.page.evaluate(
        """async () => {
          window.isPatient = true;
          const { x, y } = document.querySelector("#refill").getBoundingClientRect();
          const at = { clientX: x + 50, clientY: y + 20, bubbles: true, cancelable: true };
          const hits = [];
          for (let taps = 0; taps < 15; taps += 1) {
            const target = document.elementFromPoint(at.clientX, at.clientY);
            hits.push(target.id);
            target.dispatchEvent(new MouseEvent("click", at));
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
          return hits;
        }"""
    )
    assert "deal" not in hits
    player("#deal").tap(trial=True)


def test_a_double_tap_does_not_close_the_dialog_that_it_opens(visit):
    player = visit("/rules")
    box = player("[data-opens=menu]").bounding_box()
    player.page.mouse.dblclick(box["x"] + 20, box["y"] + 4)
    expect(player("#menu")).to_be_visible()


def test_a_stake_that_cannot_be_sent_stays_on_show_and_is_soon_dropped(visit):
    player = visit()
    player.expected_errors = ("ERR_INTERNET_DISCONNECTED", "WebSocket")
    expect(player("#commitment")).not_to_be_empty()
    player.context.set_offline(True)
    player.press("#deal")
    expect(player("#connection")).to_contain_text("The connection is lost")
    expect(player("#stake")).not_to_be_editable()
    expect(player("[data-stake=least]")).to_be_disabled()
    player.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 60_000; }")
    expect(player("#stake-refusal")).to_contain_text("did not answer in time")
    player.context.set_offline(False)
    expect(player("#stake")).to_be_editable()
    assert player.fetch("/me")["held"] == "0.00"
