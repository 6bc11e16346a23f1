"""Hearts are trumps throughout."""

import pytest

from bura.rules.cards import format_cards
from tests.reference import played, stacked
from tests.rules.table import hands, legal, objection, piles, played_to_the_last_card, story

DECK = stacked("Qs Ks 6d", "7h As 7c", "6h", "8c 8d 9c 9d")


def test_a_lead_is_one_two_or_three_cards_of_one_suit():
    assert legal(played(DECK)) == {"lead 6d", "lead Qs", "lead Ks", "lead Qs Ks", "claim"}
    assert objection(played(DECK), "lead 6d Qs") == "mixed_suits"
    assert "lead Js Qs Ks" in legal(played(stacked("Js Qs Ks", "7h As 7c", "6h")))


def test_a_lead_lies_face_up():
    view = played(DECK, "lead Qs Ks").view(1)
    assert (format_cards(view.table), view.turn) == ("Qs Ks", 1)


@pytest.mark.parametrize("answer", ["beat As", "discard 7c", "discard 7c 7h As"])
def test_an_answer_has_as_many_cards_as_the_lead(answer):
    assert objection(played(DECK, "lead Qs Ks"), answer) == "wrong_count"


@pytest.mark.parametrize(
    ("lead", "answer", "beats"),
    [
        ("Qs", "Ks", True),
        ("Qs", "Js", False),
        ("Qs", "Ac", False),
        ("As", "7h", True),
        ("7h", "As", False),
        ("8h", "7h", False),
        ("7h", "8h", True),
    ],
)
def test_a_higher_card_of_the_suit_beats_and_so_does_a_trump_on_a_plain_card(lead, answer, beats):
    deal = played(stacked(f"{lead} 6c 6d", f"{answer} 7c 7d", "6h"), f"lead {lead}")
    assert (f"beat {answer}" in legal(deal)) is beats


def test_each_led_card_needs_a_better_card_of_its_own():
    deal = played(stacked("Qs Ks 6d", "Js As 7c", "6h"), "lead Qs Ks")
    assert objection(deal, "beat Js As") == "does_not_beat"


def test_any_pairing_will_do():
    # In the order written, the trump would fall on the seven and the eight on the ace.
    deal = played(stacked("7s As 6d", "7h 8s 7c", "6h"), "lead 7s As")
    assert "beat 7h 8s" in legal(deal)


def test_a_defender_who_beats_takes_all_the_cards():
    assert piles(played(DECK, "lead Qs Ks", "beat 7h As")) == ["", "7h Qs Ks As"]


def test_the_leader_takes_all_the_cards_after_a_discard():
    assert piles(played(DECK, "lead Qs Ks", "discard 7c As")) == ["7c Qs Ks As", ""]


def test_a_defender_who_could_beat_may_discard_any_cards():
    assert legal(played(DECK, "lead Qs Ks")) == {
        *("beat 7h As", "discard 7c 7h", "discard 7c As", "discard 7h As")
    }


def test_the_players_draw_one_card_at_a_time_up_to_three_and_the_taker_first():
    assert hands(played(DECK, "lead Qs Ks", "beat 7h As")) == ["6d 8d 9d", "7c 8c 9c"]
    assert hands(played(DECK, "lead Qs Ks", "discard 7c As")) == ["8c 9c 6d", "8d 9d 7h"]


def test_a_short_stock_is_shared_out_and_play_goes_on():
    after = next(deal for deal in played_to_the_last_card() if deal.view(0).stock == 0)
    assert (after.actions[-1].kind, len(after.actions[-1].cards)) == ("discard", 3)
    assert [len(hand.split()) for hand in hands(after)] == [1, 1]
    assert story(after, 1)[-1] == "0: draw 7h"


def test_the_taker_leads_next():
    assert played(DECK, "lead Qs Ks", "beat 7h As").turn == 1
    assert played(DECK, "lead Qs Ks", "discard 7c As").turn == 0


@pytest.mark.parametrize(
    ("actions", "action", "code"),
    [
        ([], "lead As", "not_in_hand"),
        ([], "beat Qs", "nothing_to_answer"),
        ([], "discard Qs", "nothing_to_answer"),
        ([], "molodka", "nothing_to_answer"),
        (["lead Qs"], "lead As", "must_answer"),
        (["lead Qs"], "beat Ks", "not_in_hand"),
        (["claim"], "lead Qs", "game_over"),
    ],
)
def test_an_illegal_action_says_why(actions, action, code):
    assert objection(played(DECK, *actions), action) == code
