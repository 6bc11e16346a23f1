"""Rules as people write them, raising, and what a match refuses."""

import pytest

from bura import IllegalAction, Match, NotationError, Rules
from tests import decks


def begun(rules="to=7 raises=on", *actions):
    match = Match.start(Rules.parse(rules)).deal(decks.TRUE_CLAIM)
    for action in actions:
        match = match.deal(decks.TRUE_CLAIM) if action == "deal" else match.play(action)
    return match


def objection(match, action):
    with pytest.raises(IllegalAction) as refused:
        match.play(action)
    return refused.value.code


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("standard raises=on to=7", "standard to=7 raises=on"),
        ("  Standard, TO = ۷ ; Raises=ON", "standard to=7 raises=on"),
        ("to=1 raises=on", "standard"),
        ("georgian5 to=11 seats=4 raises=on", "georgian5 seats=4"),
        ("georgian3 to=1", "georgian3 to=1"),
        ("burkozel to=6 discards=open seats=3", "burkozel seats=3 discards=open to=6"),
    ],
)
def test_options_are_read_in_any_order_and_written_without_their_defaults(typed, written):
    assert str(Rules.parse(typed)) == written
    assert Rules.parse(written) == Rules.parse(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("durak", "the rules 'durak' are unknown"),
        ("georgian3 bura_wins=deal", "georgian3 has no option bura_wins"),
        ("burkozel raises=off", "burkozel has no option raises"),
        ("standard discards=open", "standard has no option discards"),
        ("georgian5 seats=3", "seats is 2 or 4, not '3'"),
        *((f"to={to}", f"from 1 to 21, not '{to}'") for to in (0, 22, -1, "7.5", "")),
        ("to=3 to=5", "to is given twice"),
    ],
)
def test_bad_rules_are_refused_by_name(typed, cause):
    with pytest.raises(NotationError, match=cause):
        Rules.parse(typed)


def test_a_deck_from_the_wrong_pack_is_refused():
    with pytest.raises(NotationError, match="another pack: the 20 cards of georgian3 have no 6c"):
        Match.start(Rules.parse("georgian3")).deal(decks.TRUE_CLAIM)
    with pytest.raises(NotationError, match="lacks 6c"):
        Match.start().deal(Rules.parse("georgian3").pack)


def test_a_fold_gives_up_what_the_deal_was_worth_before_the_offer():
    match = begun("to=7 raises=on", "raise", "raise", "fold")
    assert (match.score, match.results[0].reason, match.needs_deck) == ((0, 2), "folded", True)
    assert match.deal(decks.TRUE_CLAIM).turn == 1  # no trick was taken, so the lead moves on


def test_whoever_accepts_a_counter_raise_plays_on_and_may_raise_at_once():
    match = begun("to=7 raises=on", "raise", "raise", "accept")
    assert (match.turn, match.view(1).value) == (0, 3)
    assert match.play("raise").offer.value == 4


@pytest.mark.parametrize(
    ("rules", "before", "action", "code"),
    [
        ("to=7", (), "raise", "no_raises"),
        ("to=7 raises=on", (), "fold", "no_offer"),
        ("to=7 raises=on", ("raise",), "discard 7c", "open_offer"),
        ("to=7 raises=on", ("raise", "accept"), "raise", "raised_last"),
        ("to=7 raises=on", ("raise",) * 5, "raise", "highest_value"),
        ("to=2 raises=on", ("raise",), "raise", "needless_raise"),
        ("to=2 raises=on", ("raise", "fold", "deal"), "raise", "crawford"),
        ("to=7 raises=on", ("raise", "fold"), "raise", "between_deals"),
    ],
)
def test_a_call_that_is_not_allowed_says_why(rules, before, action, code):
    assert objection(begun(rules, *before), action) == code


def test_a_seat_may_not_raise_out_of_turn():
    assert begun().view(1).objection(begun().legal_actions()[-1]) == "not_your_turn"


def test_only_the_first_deal_at_one_short_is_the_crawford_deal():
    match = begun("to=3 raises=on", "raise", "raise", "fold", "deal")
    assert match.view(0).is_crawford
    after = match.play("claim").deal(decks.TRUE_CLAIM)
    assert (after.score, after.view(0).is_crawford, after.turn) == ((1, 2), False, 0)
    assert after.play("raise").offer.value == 2
