"""`bura play` in the other games of the family. In a stacked deck, hearts are trumps."""

import random
import re
from itertools import chain
from pathlib import Path

import pytest

from bura import Match, Record, Rules, coach
from bura.cli.terminal import verdicts
from bura.cli.terminal.advice import advise
from bura.cli.terminal.names import Names
from bura.cli.terminal.screen import Screen
from bura.cli.terminal.table import draw_table
from bura.cli.terminal.typed_moves import Refused, menu, read_move
from bura.rules.cards import format_cards, parse_cards
from tests.reference import random_match

GAMES = [
    "georgian3 to=3",
    "georgian5 to=2",
    "georgian5 seats=4 to=3",
    "burkozel to=4",
    "burkozel seats=3 to=6",
    "burkozel seats=3 to=1",
    "burkozel seats=4 discards=open to=4",
]
# West beats a low club, and Partner beats that.
FOUR_HANDS = ("6c 7c 7d Ts", "8c 6d 6s 7s", "Ac 8d 9d 8s", "9s Js Jd Qd")


def stacked(rules, *hands):
    top = [*chain(*zip(*map(parse_cards, hands), strict=True)), *parse_cards("Jh")]
    rest = set(Rules.parse(rules).pack) - set(top)
    return format_cards(top + sorted(rest, key=lambda card: (card.rank, card.suit)))


def view_after(rules, hands, *actions, leader=0):
    match = Match.start(Rules.parse(rules), leader).deal(stacked(rules, *hands))
    for action in actions:
        match = match.play(action)
    return match.view(0)


def first_position(rules, suits):
    """The first that suits, in seeded random matches."""
    rng, rules = random.Random(1), Rules.parse(rules)
    return next(match for _ in range(500) for match in random_match(rng, rules) if suits(match))


def flags(rules):
    return f"--ascii --record game.txt --rules '{rules}'"


def in_one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("rules", GAMES)
def test_a_whole_game_fits_forty_columns_and_its_record_verifies(play, monkeypatch, rules):
    monkeypatch.setenv("COLUMNS", "40")
    turn = ["raise", "accept", "cards", "1", "claim"]
    shown = play("help", "rules", "hint", *turn * 200, flags=flags(rules)).stdout
    record = Record.parse(Path("game.txt").read_bytes())
    coach.verify(record)
    assert (record.rules, record.match().winners is not None) == (Rules.parse(rules), True)
    # All but the commitment and the path, which must stay whole to be copied.
    assert len([line for line in shown.splitlines() if len(line) > 40]) == 2


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("burkozel seats=3", "You resign. West and East win."),
        ("georgian5 seats=4", "You resign. Their side wins."),
    ],
)
def test_leaving_a_larger_table_names_the_winners_and_the_record_verifies(play, rules, said):
    assert said in play("1", "quit", flags=flags(rules)).stdout
    coach.verify(Path("game.txt").read_bytes())


def test_the_table_says_who_holds_the_trick_and_who_is_still_to_answer(play):
    deck = stacked("burkozel", *FOUR_HANDS)
    shown = play("6c", deck=deck, flags=flags("burkozel seats=4")).stdout
    assert "West beats with 8c.\nPartner beats with Ac.\nEast discards 1 card face down." in shown
    assert "Your side 11 + 1 face down    Their side 0    Stock 16" in shown
    assert "In the trick: Partner 8d 9d, East Jd Qd." in shown
    assert "East holds it. West answers after you." in shown


def test_cards_that_the_person_need_not_answer_are_not_labelled_so(capsys):
    hands = ("6c 7c 7d Ts Qs", "8c 6d 6s 7s Ks", "6h 8d 9d 8s Th", "9s Js Jd Qd As")
    view = view_after("georgian5 seats=4", hands, "lead 7c", "discard 6d", "discard 8s", "raise")
    draw_table(Screen(is_ascii=True), view, Names.at(view.rules, "Steady"))
    shown = in_one_line(capsys.readouterr().out)
    assert ("On the table" in shown, "To answer" in shown) == (True, False)
    assert "You hold it. Type accept to play for 2. If you then lose, their side scores 2." in shown


def test_a_lead_that_was_met_with_a_raise_is_not_the_leaders_to_answer(capsys):
    view = view_after("to=5 raises=on", ("6c 7c 7d", "8c 6d 6s"), "lead 7c", "raise")
    draw_table(Screen(is_ascii=True), view, Names.at(view.rules, "Steady"))
    shown = in_one_line(capsys.readouterr().out)
    assert ("On the table" in shown, "To answer" in shown) == (True, False)


def test_open_discards_are_named(play):
    deck = stacked("burkozel", *FOUR_HANDS)
    shown = play("6c", deck=deck, flags=flags("burkozel seats=4 discards=open")).stdout
    assert "East discards 9s." in shown
    assert "face down" not in shown


def test_a_bura_of_five_takes_every_hand(play):
    hands = ("6c 7c 7d Ts Qs", "8c 6d 6s 7s Ks", "6h 7h 8h 9h Th", "9s Js Jd Qd As")
    shown = play(deck=stacked("georgian5", *hands), flags=flags("georgian5 seats=4 to=1")).stdout
    assert "Partner has Bura! Five trumps: 6h 7h 8h 9h 10h." in shown
    assert "East gives up Jd Qd 9s Js As." in shown
    assert "Bura ends the deal. Your side wins!" in shown
    assert "Games: your side 1, their side 0." in shown


@pytest.mark.parametrize(("columns", "most_rows"), [("80", 12), ("40", 24)])
def test_the_longest_menu_shows_every_lead_side_by_side(play, monkeypatch, columns, most_rows):
    monkeypatch.setenv("COLUMNS", columns)
    deck = stacked("georgian5", "7s Js Qs Ks As", "6c 7c 6d 7d 8d")
    shown = play("32", deck=deck, flags=flags("georgian5")).stdout
    rows = [line for line in shown.partition("> ")[0].splitlines() if "  lead " in line]
    numbers = [int(number) for row in rows for number in re.findall(r"(\d+)  lead", row)]
    assert numbers == [number for number in range(1, 33) if number != 7]
    assert len(rows) <= most_rows
    assert "You lead 7s Js Qs Ks As." in shown


@pytest.mark.parametrize("rules", ["georgian5 to=2", "burkozel seats=3 to=6"])
def test_with_a_large_hand_every_number_on_the_menu_plays_its_move(rules):
    views = [match.view(0) for match in random_match(random.Random(2), Rules.parse(rules))]
    moves = [(view, *move) for view in views for move in menu(view).items()]
    assert all(read_move(str(number), view) == action for view, number, action in moves)
    assert any(6 <= number <= 10 for _, number, _ in moves)


def test_a_number_that_the_menu_skips_is_the_card_of_that_rank():
    view = view_after("georgian5", ("7s Js Qs Ks As", "6c 7c 6d 7d 8d"))
    assert str(read_move("7", view)) == "lead 7s"


PARTNER_HOLDS = view_after(
    "burkozel seats=4", FOUR_HANDS[2:] + FOUR_HANDS[:2], "lead Ac", "discard 9s", leader=2
)
ANSWERING_THREE = view_after("georgian3", ("Jc Qd Kd", "Qs Ks As"), "lead Jc", leader=1)
LEADING_FIVE = view_after("georgian5", ("7s Js Qs Ks As", "6c 7c 6d 7d 8d"))


@pytest.mark.parametrize(
    ("view", "typed", "said"),
    [
        (PARTNER_HOLDS, "beat 6c", "To leave the trick to Partner, type discard 6c."),
        (PARTNER_HOLDS, "molodka", "Molodka is a full hand of one suit."),
        (PARTNER_HOLDS, "claim", "the deal ends when every card is played"),
        (PARTNER_HOLDS, "raise", "without raises"),
        (ANSWERING_THREE, "claim", "You may claim only when it is your lead."),
        (LEADING_FIVE, "claim", "the deal ends when a pile reaches 61"),
        (LEADING_FIVE, "pass", "Nobody passes in this game"),
        (LEADING_FIVE, "33", "the last is 32"),
    ],
)
def test_a_refusal_gives_this_games_reason(view, typed, said):
    with pytest.raises(Refused, match=re.escape(said)):
        read_move(typed, view)


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("georgian3", ["are J Q K 10 A.", "may claim", "raise"], ["Moscow", "out of turn"]),
        ("georgian5", ["face up", "reach 61", "five trumps"], ["may claim", "  claim", "Partner"]),
        ("georgian5 seats=4", ["Partner", "every other hand", "for their side"], ["defender"]),
        ("burkozel seats=3", ["four of any one suit", "has 12 penalties"], ["Bura", "raise"]),
        ("burkozel discards=open to=1", ["most points"], ["face down", "penalties"]),
    ],
)
def test_the_rules_and_the_help_tell_of_this_game_alone(rules, said, unsaid):
    view = first_position(rules, lambda match: match.turn == 0).view(0)
    told = " ".join(advise(command, view) for command in ("rules", "help", "cards"))
    assert [words for words in said + unsaid if words in told] == said


def test_a_tie_doubles_the_next_deal_and_each_penalty_has_its_reason():
    match = first_position("burkozel", lambda m: m.present.result and m.present.value == 2)
    view, names = match.view(0), Names.at(match.rules, "Steady")
    tie = verdicts.deal_verdict(view, match.results[-2], names)
    assert tie == "The cards have run out at 60 each. Nobody gets a penalty."
    assert "this deal counts double" in verdicts.opening(view, names)
    assert "counts double" in verdicts.standing(view, names)
    assert 31 <= min(view.result.points) < 60
    told = in_one_line(" ".join(verdicts.penalties(view, names)))
    assert all(w in told for w in ("doubled:", "+4 31 points or more", "+0 the most points"))


def test_a_shared_win_names_both_winners_and_why_the_match_ended():
    match = first_position("burkozel seats=3 to=6", lambda match: match.winners == (0, 2))
    told = verdicts.match_verdict(match.view(0), match.winners, Names.at(match.rules, "Steady"))
    assert told.startswith("West has reached 6 penalties")
    assert "You and East win the match!" in told


def test_two_who_share_the_most_points_both_win_a_single_deal():
    match = first_position("burkozel seats=3 to=1", lambda match: match.winners == (1, 2))
    names = Names.at(match.rules, "Steady")
    told = verdicts.deal_verdict(match.view(0), match.results[0], names)
    assert told.endswith("West and East have the most points. West and East win.")
