import copy
import pickle

import pytest

import bura
from bura import Deal, NotationError
from bura.rules.cards import PACK, format_cards, parse_cards
from tests.decks import DRAW, TRUE_CLAIM
from tests.reference import played
from tests.rules.table import hands, played_to_the_last_card, story
from tests.site import ok


def test_the_first_six_cards_go_to_the_seats_in_turn():
    assert DRAW.startswith("Ac Jh Tc 8c 9c 9h")
    assert hands(played(DRAW)) == ["9c Tc Ac", "8c 9h Jh"]


def test_the_seventh_card_is_turned_up_and_names_trumps():
    assert str(played(DRAW).view(1).trump_card) == DRAW.split()[6] == "7h"


def test_the_stock_is_30_cards_drawn_from_the_eighth_with_the_trump_card_last():
    assert played(DRAW).view(0).stock == 30
    deal = played_to_the_last_card()[-1]
    pairs = zip(story(deal, 0), story(deal, 1), strict=True)
    drawn = [max(pair, key=lambda told: "??" not in told) for pair in pairs if "draw" in pair[0]]
    assert [told[-2:] for told in drawn] == [*DRAW.split()[7:], "7h"]


def test_seat_0_leads_first():
    assert played(DRAW).turn == 0


def test_against_the_computer_the_person_is_seat_0(site):
    site.decks.append(DRAW)
    game = ok(site.guest().create())
    assert (game["seat"], game["view"]["hand"]) == (0, ["9c", "Tc", "Ac"])


def test_a_deck_is_text_or_any_list_of_cards():
    decks = (DRAW.lower(), DRAW.split(), parse_cards(DRAW), iter(parse_cards(DRAW)))
    assert {Deal.from_deck(deck) for deck in decks} == {played(DRAW)}


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (PACK[1:], "lacks 6c$"),
        ((*PACK, PACK[-1]), "repeats As$"),
        ((*PACK[1:], PACK[-1]), "repeats As and lacks 6c$"),
    ],
)
def test_a_deck_that_is_not_the_pack_is_told_which_cards_are_wrong(cards, cause):
    with pytest.raises(NotationError, match=cause):
        Deal.from_deck(format_cards(cards))


def test_playing_leaves_the_earlier_deal_as_it_was():
    deal = played(TRUE_CLAIM, "lead Ts As")
    before = copy.deepcopy([deal.view(0), deal.view(1)])
    deal.play("discard Tc Td").play("claim")
    assert [deal.view(0), deal.view(1)] == before


def test_a_repr_or_a_pickle_rebuilds_the_deal():
    deal = played(TRUE_CLAIM, "lead Ts As", bura_wins="trick")
    for rebuilt in (eval(repr(deal), vars(bura).copy()), pickle.loads(pickle.dumps(deal))):
        assert (rebuilt, rebuilt.view(1)) == (deal, deal.view(1))


@pytest.mark.parametrize("seat", [-1, 2, "0", None])
def test_there_are_only_two_seats(seat):
    with pytest.raises(ValueError, match="a seat is 0 or 1"):
        played(DRAW).view(seat)
