from itertools import pairwise

import pytest

from bura import Action, Card, NotationError, Rules
from bura.rules import Suit
from bura.rules.cards import PACK, format_cards, parse_cards, total_points


def test_the_pack_is_36_cards_suit_by_suit_from_low_to_high():
    assert list(map(str, PACK)) == [rank + suit for suit in "cdhs" for rank in "6789JQKTA"]
    assert sorted(PACK) == list(PACK)


def test_the_ten_beats_the_king_and_only_the_ace_beats_the_ten():
    for low, high in pairwise(parse_cards("6c 7c 8c 9c Jc Qc Kc Tc Ac")):
        assert high.beats(low, Suit.HEARTS)
        assert not low.beats(high, Suit.HEARTS)


def test_the_cards_count_120_points_from_the_jack_up():
    spades = parse_cards("6s 7s 8s 9s Js Qs Ks Ts As")
    assert [card.points for card in spades] == [0, 0, 0, 0, 2, 3, 4, 10, 11]
    assert total_points(PACK) == 120


def test_an_action_writes_its_cards_in_the_order_of_the_pack():
    assert str(Action.parse("discard As 6h Tc")) == "discard Tc 6h As"


@pytest.mark.parametrize(
    "typed",
    [
        *("LEAD TS AS", "lead 10s as", "Lead A♠, 10♠", "lead ۱۰♠، A♠", "lead ١٠s As"),
        *("lead 10♠\ufe0f A♠\ufe0f", "lead ♠10 ♠A", "lead T♤ A♤", "lead 10 ♠ A ♠", "lead TsAs"),
        *(" lead\tTs\u00a0As ", "lead: Ts; As.", "\u200flead Ts\u200e As", "ｌｅａｄ Ｔｓ Ａｓ"),
    ],
)
def test_an_action_reads_as_people_type_it(typed):
    assert str(Action.parse(typed)) == "lead Ts As"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "is not an action"),
        ("play As", "'play As' is not an action"),
        ("leads As", "is not an action"),
        ("lead", "needs cards"),
        ("claim As", "takes no cards"),
        ("lead As A♠", "names a card twice"),
        ("lead 5s", "'5s' is not a card"),
        ("lead 1s", "'1s' is not a card"),
        ("lead Ax", "'Ax' is not a card"),
        ("lead A", "'A' is not a card"),
    ],
)
def test_a_malformed_action_is_told_what_is_wrong(typed, cause):
    with pytest.raises(NotationError, match=cause):
        Action.parse(typed)


def test_an_error_quotes_little_and_no_control_character():
    with pytest.raises(NotationError) as error:
        Action.parse("\x1b[2J" + "x" * 10_000)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 200


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Т♠ К♥ Д♦ В♣ 10♠ T♥", "As Kh Qd Jc Ts Th"),
        ("Тт кк Дб вч 10п 7т 6 п", "Ac Kc Qd Jh Ts 7c 6s"),
        ("Аs Кd 7с ♠Т", "As Kd 7c As"),
        ("туз пик, даму бубен и десятка червей", "As Qd Th"),
        ("пиковая дама, Крестовый Король, семёрка треф, 9 буби", "Qs Kc 7c 9d"),
        ("آس پیک، شاه دل و بی\u200cبی خشت", "As Kh Qd"),
        ("بی بی گشنیز، سرباز خاج، ده\u200cلو دل، هفتِ پيك", "Qc Jc Th 7s"),
        ("۷پیک ۱۰ دل تک\u200cخشت پیک ۸", "7s Th Ad 8s"),
        ("ace of spades & Ten of Hearts + 7 clubs", "As Th 7c"),
        ("Ts-As/6d|7❤\ufe0f", "Ts As 6d 7h"),
    ],
)
def test_cards_are_read_by_their_english_russian_and_persian_names(typed, cards):
    assert format_cards(parse_cards(typed)) == cards


@pytest.mark.parametrize("typed", ["Тs", "Тс", "Tп", "T пик", "sТ"])
def test_a_t_beside_a_suit_of_the_other_alphabet_is_neither_the_ace_nor_the_ten(typed):
    with pytest.raises(NotationError, match=f"'{typed}' mixes alphabets"):
        parse_cards(typed)


@pytest.mark.parametrize("typed", ["6 7 пик", "туз", "پیک", "۵ پیک", "бп", "7д", "A K ♠ ♠"])
def test_half_a_name_is_not_a_card(typed):
    with pytest.raises(NotationError, match="is not a card"):
        parse_cards(typed)


def test_two_cards_are_not_a_card():
    with pytest.raises(NotationError, match="is not one card"):
        Card.parse("As Ks")


def test_the_pack_reads_back_with_or_without_spaces():
    assert parse_cards(format_cards(PACK)) == PACK
    assert parse_cards(format_cards(PACK).replace(" ", "")) == PACK


@pytest.mark.parametrize(
    "typed", ["standard bura_wins=trick", "Standard, Bura-Wins = TRICK", "bura_wins=trick"]
)
def test_house_rules_read_as_people_type_them(typed):
    assert str(Rules.parse(typed)) == "standard bura_wins=trick"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("georgian", "'georgian' are unknown"),
        ("standard bura_wins=all", "deal or trick, not 'all'"),
        ("standard target=61", "'target=61' is not a house rule"),
        ("standard bura_wins=deal bura_wins=trick", "given twice"),
    ],
)
def test_unknown_house_rules_are_refused(typed, cause):
    with pytest.raises(NotationError, match=cause):
        Rules.parse(typed)


def test_an_action_is_not_made_of_text():
    with pytest.raises(TypeError, match=r"use Action\.parse"):
        Action("lead", ["As"])
