"""Choosing a game of the family, and playing it against the computer."""

import pytest
from playwright.sync_api import expect

from bura import Record, Rules
from bura.client.wire import read_rules
from bura.verification import verify
from tests import decks
from tests.browser.test_table import drag_to_table
from tests.reference import stacked_for

FIVE_SPADES = stacked_for("georgian5", ["6s 8s Js Ks As", "6c 7d 8c 9d Jc"], "6h")


def shown_fields(player):
    names = player("#games input:visible, #more-terms input[type=radio]:visible").evaluate_all(
        "(inputs) => inputs.map(({ name }) => name.split('.').pop())"
    )
    return set(names) - {"game"}


@pytest.mark.parametrize(
    ("rules", "language", "size", "by"),
    [
        ("georgian3 to=3", "fa", "phone", "touch"),
        ("georgian5 to=3", "ru", "phone", "touch"),
        ("georgian5 seats=4 to=3", "en", "desktop", "keyboard"),
        ("burkozel to=6", "en", "sideways", "touch"),
        ("burkozel seats=3 to=6", "fa", "phone", "touch"),
    ],
)
def test_a_match_of_each_game_is_finished_checked_and_listed(visit, rules, language, size, by):
    read = Rules.parse(rules)
    name = f"{read.name}-{read.seats}"
    player = visit(language=language, size=size, by=by)
    player.choose_game(read.name, read.seats > 2 and read.seats, to=read.to)
    player.inspect(f"{name}-chosen")
    player.deal(opponent="champion").await_turn()
    player.inspect(f"{name}-first-turn")

    game = player.finish().game()
    assert read_rules(game["rules"]) == read
    assert player.verdict() == ("won" if 0 in game["outcome"]["winners"] else "lost")
    player.inspect(f"{name}-result")
    assert set(player.check_deal()) == {"holds"}
    expect(player("#honesty")).to_have_attribute("data-state", "holds")
    expect(player("#check-deals button")).to_have_count(len(game["outcome"]["deals"]))
    text = player.page.evaluate("async (id) => (await fetch(id)).text()", record_of(game))
    assert "Every move of champion" in " ".join(verify(Record.parse(text)))

    title = player.go("/")(f"label:has([name=game][value={read.name}])").inner_text().strip()
    expect(player.go("/history")(".games li").first).to_contain_text(title)
    player.inspect(f"{name}-history")


def record_of(game):
    return f"/api/v1/games/{game['id']}/record"


def test_each_game_has_only_its_own_options(visit):
    player = visit(size="desktop")
    player.press("#more-terms summary")
    assert shown_fields(player) == {"to", "bura_wins"}
    for name, fields in [
        ("georgian3", {"to", "raises"}),
        ("georgian5", {"seats", "to", "raises"}),
        ("burkozel", {"seats", "to", "discards"}),
    ]:
        player.choose_game(name)
        assert shown_fields(player) == fields
        expect(player(f"#about-{name}")).to_be_visible()
    player.choose_game("georgian3")("[name='georgian3.to'][value='1']").check()
    assert shown_fields(player) == {"to"}


def test_the_choice_is_remembered_and_bura_stays_one_tap_away(visit, site):
    player = visit(by="touch").choose_game("burkozel", 4, discards="open")
    player.deal(opponent="champion")
    assert read_rules(player.game()["rules"]) == Rules.parse("burkozel seats=4 discards=open")
    expect(player(".plate:visible .who")).to_have_text(
        ["Champion 1", "Partner", "Champion 2", "You"]
    )
    player.press("#resign")
    player.press("#resign-anyway")
    assert player.verdict() == "lost"

    expect(player.go("/friend")("[name='burkozel.seats'][value='4']")).to_be_checked()
    expect(player("#terms-line")).to_have_text("Match to 12 — Open discards")
    site.decks.append(decks.DEALT_MOSCOW)
    expect(player.go("/")("#one-deal")).to_be_in_viewport(ratio=1)
    player.press("#one-deal")
    assert (player.verdict(), read_rules(player.game()["rules"])) == ("won", Rules())
    expect(player(".plate:visible")).to_have_count(2)


def test_the_fourth_and_fifth_cards_have_keys(visit):
    player = visit(size="desktop", by="keyboard").choose_game("georgian5").deal(FIVE_SPADES)
    player.await_turn()
    expect(player("#card-keys kbd:visible")).to_have_count(5)
    expect(player(".keys .for-claims:visible")).to_have_count(0)
    player.play("lead Ks As")
    expect(player("#log")).to_contain_text("You take the trick: 15 points.")


@pytest.mark.parametrize("language", ["fa", "ru"])
def test_cards_are_dragged_from_a_hand_of_five(visit, language):
    player = visit(language=language, by="touch").choose_game("georgian5").deal(FIVE_SPADES)
    player.await_turn()
    player.choose(["6s", "Js"])
    drag_to_table(player, "Ks")
    expect(player(".grip[data-card=Ks]")).to_have_count(0)
    lead = next(each for each in player.game()["view"]["history"] if each["kind"] == "lead")
    assert sorted(lead["cards"]) == ["6s", "Js", "Ks"]
