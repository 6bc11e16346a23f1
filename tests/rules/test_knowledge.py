import re

from bura import Action
from bura.rules.cards import format_cards
from tests.decks import TRUE_CLAIM
from tests.reference import played
from tests.rules.table import story

DEAL = played(TRUE_CLAIM, "lead Ts As", "discard 7c Tc")


def cards_in(view):
    return set(re.findall(r"\b[6-9JQKTA][cdhs]\b", repr(view)))


def test_a_player_knows_their_hand_the_trump_card_and_the_size_of_the_stock():
    view = DEAL.view(0)
    assert (format_cards(view.hand), str(view.trump_card), view.stock) == ("9c 6d 8s", "6h", 26)


def test_a_player_knows_every_card_that_was_face_up_and_their_own_discards():
    assert cards_in(DEAL.view(1)) == {"Td", "8d", "9d", "6h", "Ts", "As", "7c", "Tc"}


def test_the_taker_does_not_see_the_face_down_cards_that_they_took():
    assert cards_in(DEAL.view(0)) == {"9c", "6d", "8s", "6h", "Ts", "As"}
    assert story(DEAL, 0) == [
        *("0: deal 6d Ts As", "1: deal ?? ?? ??", "0: lead Ts As", "1: discard ?? ??", "0: take"),
        *("0: draw 9c", "1: draw ??", "0: draw 8s", "1: draw ??"),
    ]


def test_the_score_on_show_is_face_up_points_and_a_count_of_face_down_cards():
    for view in (DEAL.view(0), DEAL.view(1)):
        assert (view.points, view.face_down) == ((21, 0), (2, 0))


def test_a_seat_off_turn_is_offered_nothing():
    view = DEAL.view(1)
    assert (view.legal, view.objection(Action.parse("lead Td"))) == ((), "not_your_turn")
