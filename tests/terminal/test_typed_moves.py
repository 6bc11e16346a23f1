"""Moves as people type them. Hearts are trumps throughout."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura import Rules
from bura.cli.terminal.typed_moves import Refused, menu, read_command, read_move
from tests.decks import MOLODKA
from tests.reference import played, random_deals, stacked

DECK = stacked("Ts As 6d", "7d Ad 7s", "6h")
LEADING = played(DECK).view(0)
MAY_BEAT = played(DECK, "lead 6d").view(1)
CANNOT_BEAT = played(DECK, "lead Ts As").view(1)
WITH_MOLODKA = played(MOLODKA, "lead 6d", "beat 7d", "lead 7s").view(0)
WITH_CLUBS = played(stacked("7c Ad Qc", "7d 8d 7s", "6h")).view(0)
ONE_SUIT = played(stacked("6s Ks As", "7d Ad 7s", "6h")).view(0)


@pytest.mark.parametrize(
    "typed",
    [
        *("lead Ts As", "LEAD as, ts.", "l 10s as", "ts as", "tsas", "A♠ 10♠", "♠A ♠10", "10 a"),
        *("play the ace and the ten", "ten of spades & ace of spades", "10 ♠ A ♠", "۱۰s، As"),
        *("4", " 4. ", "۴", "\ufefflead: Ts+As\r", "lead 'ts as'", "Ａｓ\u00a0Ｔｓ", "A♠\ufe0f T"),
        *("Т♠ 10♠", "тп 10п", "туз и десятка", "пиковый туз, десятка пик", "10 т", "lеаd Аs Ts"),
        *("آس پیک و ۱۰ پیک", "ده و آس", "پیک ۱۰، پيك آس", "♠ A ♠ 10", "“As” “Ts”"),
    ],
)
def test_every_spelling_of_a_lead_reads_the_same(typed):
    assert str(read_move(typed, LEADING)) == "lead Ts As"


@pytest.mark.parametrize(
    ("view", "typed", "meant"),
    [
        (LEADING, "6", "lead 6d"),
        (LEADING, "lead a ten", "lead Ts"),
        (LEADING, "Claim!", "claim"),
        (ONE_SUIT, "all", "lead 6s Ks As"),
        (ONE_SUIT, "7", "lead 6s Ks As"),
        (ONE_SUIT, "همه", "lead 6s Ks As"),
        (WITH_CLUBS, "д к", "lead Qc"),
        (WITH_CLUBS, "7т", "lead 7c"),
        (MAY_BEAT, "a", "beat Ad"),
        (MAY_BEAT, "beat it with 7d", "beat 7d"),
        (MAY_BEAT, "d 7d", "discard 7d"),
        (MAY_BEAT, "d7", "beat 7d"),
        (MAY_BEAT, "throw away the ace", "discard Ad"),
        (CANNOT_BEAT, "7 7", "discard 7d 7s"),
        (CANNOT_BEAT, "7s a", "discard Ad 7s"),
        (WITH_MOLODKA, "m", "molodka"),
        (WITH_MOLODKA, "molodka kc tc ac", "molodka"),
    ],
)
def test_as_much_as_makes_a_move_plain_is_enough(view, typed, meant):
    assert str(read_move(typed, view)) == meant


@pytest.mark.parametrize(
    ("view", "typed", "said"),
    [
        (LEADING, "ah ts", "You do not hold Ah."),
        (LEADING, "k", "You have no king"),
        (LEADING, "6d as", "must be of one suit"),
        (LEADING, "as as", "names a card twice"),
        (LEADING, "beat", "nothing to answer"),
        (LEADING, "lead", "Say which cards"),
        (LEADING, "5", "no move 5: the last is 4"),
        (LEADING, "clam", "Did you mean claim?"),
        (LEADING, "Туз Пек", "'Пек' is not a card"),
        (LEADING, "Тs", "could be the ace or the ten"),
        (LEADING, "в", "You have no jack"),
        (LEADING, "-1", "not a card or a move"),
        (WITH_CLUBS, "7 т", "could be 7c, or two cards"),
        (LEADING, "c", "not a card or a move"),
        (LEADING, "claim as", "takes no cards"),
        (LEADING, "pass", "only once the last cards"),
        (ONE_SUIT, "6", "could be lead Ks As, or your 6s"),
        (MAY_BEAT, "7", "Which seven: 7d or 7s?"),
        (MAY_BEAT, "7s", "To give up the trick, type discard 7s"),
        (MAY_BEAT, "7d ad", "as many cards: 1"),
        (MAY_BEAT, "lead ad", "First answer 6d"),
        (MAY_BEAT, "pass", "First answer 6d"),
        (MAY_BEAT, "claim", "when it is your lead"),
        (MAY_BEAT, "molodka", "a full hand of one suit"),
        (CANNOT_BEAT, "beat", "cannot beat Ts As, so you must discard"),
        (WITH_MOLODKA, "all", "type molodka"),
    ],
)
def test_a_refusal_says_why(view, typed, said):
    with pytest.raises(Refused) as refusal:
        read_move(typed, view)
    assert said in str(refusal.value)


def test_a_command_is_read_in_any_case_and_a_move_is_not_one():
    typed = ("HINT", " h ", "?", "quit.", "Resign", "q", "claim")
    assert list(map(read_command, typed)) == ["hint", "hint", "help", "quit", "quit", None, None]


def test_every_legal_action_reads_back_and_no_number_claims():
    rng = random.Random(1)
    for _ in range(20):
        for deal in random_deals(rng, Rules(bura_wins="trick")):
            view = deal.view(deal.turn or 0)
            assert [read_move(str(action), view) for action in view.legal] == list(view.legal)
            assert all(action.kind != "claim" for action in menu(view).values())


WORDS = "lead beat d m pass claim all a 7 10 s ♠ as 7d 1 0 of ten kings"


@given(
    st.text(max_size=200) | st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join),
    st.sampled_from([LEADING, MAY_BEAT, CANNOT_BEAT, WITH_MOLODKA, ONE_SUIT]),
)
def test_any_text_is_a_legal_move_or_a_refusal(typed, view):
    try:
        action = read_move(typed, view)
    except Refused:
        return
    assert action in view.legal
