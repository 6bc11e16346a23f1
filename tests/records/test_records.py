from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura import Record, RecordError
from bura.records.record import MAX_RECORD_BYTES
from tests.records.saved import ways_to_save
from tests.reference import CASES

TEXT = (CASES / "record.txt").read_text("utf-8")
RECORD = Record.parse(TEXT)
BY_TRICK = TEXT.replace("standard", "standard bura_wins=trick")


def fault(source):
    with pytest.raises(RecordError) as error:
        Record.parse(source).replay()
    return str(error.value)


@pytest.mark.parametrize("way", ways_to_save(TEXT))
def test_a_record_reads_the_same_however_it_was_saved(way):
    deal = Record.parse(ways_to_save(BY_TRICK)[way]).replay()
    assert (deal.deck, deal.actions) == (RECORD.deck, RECORD.actions)
    assert deal.rules.bura_wins == "trick"


def test_the_order_of_cards_in_an_action_and_of_keys_does_not_matter():
    rules, deck, *actions = TEXT.replace("lead Ts As", "lead As Ts").splitlines()
    assert Record.parse("\n".join((deck, rules, *actions))) == RECORD


def test_a_record_without_rules_is_standard():
    assert Record.parse(TEXT.partition("\n")[2]) == RECORD


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[("علي رضا", "cp1256"), ("Анастасия", "cp1251"), ("José Müller", "cp1252")],
        *[("علی‌رضا ۷", "utf-8"), ("Анастасия", "utf-16"), ("#1 Fan: ME", "utf-8")],
    ],
)
def test_a_name_is_kept_exactly_in_any_encoding(name, encoding):
    assert Record.parse(f"Player-0: {name}\n{TEXT}".encode(encoding)).fields == {"Player-0": name}


def test_unknown_keys_and_the_case_of_seeds_are_kept():
    record = Record.parse(f"seeds: Lucky-7 house\nClub: Café #2\n{TEXT}")
    assert record.fields == {"Seeds": "Lucky-7 house", "Club": "Café #2"}
    assert Record.parse(str(record)) == record


def test_a_value_cannot_add_a_line_to_a_record():
    with pytest.raises(RecordError, match="cannot be written on one line"):
        str(replace(RECORD, fields={"Player-0": "Ali\nResult: seat 1 wins"}))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lead Ts As", "laed Ts As", "line 4: 'laed Ts As' is not an action"),
        ("lead Ts As", "lead Ts Az", "line 4: 'Az' is not a card"),
        ("lead Ts As", "lead Ts 6d", "line 4: 'lead 6d Ts' is illegal: a lead is of one suit"),
        ("discard 7c Tc", "discard 7c", "line 5: 'discard 7c' is illegal: an answer has as many"),
        ("face down", "\npass", "line 7: 'pass' is illegal: the deal is over"),
        (" 7h", "", "line 2: a deck has each of the 36 cards once, and this one lacks 7h"),
        ("standard", "georgian", "line 1: the rules 'georgian' are unknown"),
        ("Rules: standard", "Format: 3", "line 1: this release reads formats 1 and 2, not '3'"),
        ("face down", f"\n{TEXT}", "line 7: Rules is given twice, here and on line 1"),
        ("Deck:", "Cards:", "there is no 'Deck:' line"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_error_names_the_line_and_the_cause(old, new, message, line_end):
    assert fault(TEXT.replace(old, new).replace("\n", line_end)).startswith(message)


def test_a_file_cut_off_in_the_middle_of_a_character_is_called_damaged():
    assert fault(TEXT.encode("utf-16")[:-1]) == "the file is damaged, or is not UTF-16 text"


def test_a_record_may_be_1_mib_and_no_more():
    largest = TEXT.encode().ljust(MAX_RECORD_BYTES)
    assert Record.parse(largest) == RECORD
    assert fault(largest + b" ") == "a record is at most 1 MiB, and this one is larger"


@given(st.integers(0, len(TEXT)), st.integers(0, 8), st.binary(max_size=8))
def test_a_damaged_record_is_played_or_refused_and_never_crashes(start, lost, added):
    damaged = TEXT.encode()[:start] + added + TEXT.encode()[start + lost :]
    try:
        deal = Record.parse(damaged).replay()
    except RecordError:
        return
    assert sorted(deal.deck) == sorted(RECORD.deck)


@pytest.mark.parametrize(
    "line", ["bura_wins: trick", "Rule: standard bura_wins=trick", "Rules standard bura_wins=trick"]
)
def test_a_house_rule_off_its_line_is_not_passed_over(line):
    assert fault(TEXT.replace("Rules: standard", line)).startswith("line 1: write house rules as")


def test_a_file_of_nothing_but_carriage_returns_is_refused():
    # A pattern that backtracks over them takes minutes.
    assert fault("\r" * (MAX_RECORD_BYTES // 2)).startswith("there is no 'Deck:' line")
