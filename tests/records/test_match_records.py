"""Records of Format 2."""

import pytest

from bura import Match, Record, RecordError, Rules
from tests import decks
from tests.records.saved import ways_to_save
from tests.reference import FAMILY, random_match
from tests.seeds import seeded

DECK = f"Deck: {decks.TRUE_CLAIM}"
LINES = ["Format: 2", "Rules: standard to=3 raises=on", DECK, "raise", "raise", "fold", DECK]
LINES += ["lead Ts As", "discard 7c Tc", "claim"]


def read(*lines):
    return Record.parse("\n".join(lines))


@pytest.mark.parametrize("rules", FAMILY, ids=str)
def test_a_match_is_the_same_after_being_written_and_read(rules):
    rng = seeded(4)
    for match in list(random_match(rng, rules))[::-7]:
        text = str(Record.from_match(match))
        assert text.startswith(f"Format: 2\nRules: {rules}\n")
        assert ("\nLeader: " in text) == bool(match.deals[0].opening.leader)
        assert (Record.parse(text).match(), str(Record.parse(text))) == (match, text)


def test_a_match_reads_the_same_however_it_was_saved():
    text = str(read(*LINES))
    for name, data in ways_to_save(text).items():
        assert Record.parse(data).match() == read(*LINES).match(), name


def test_a_single_deal_stays_format_1_unless_another_seat_leads():
    for leader, start in enumerate(("Format: 1\n", "Format: 2\n")):
        match = Match.start(Rules(), leader).deal(decks.TRUE_CLAIM)
        assert str(Record.from_match(match)).startswith(start)


def test_in_format_1_a_leader_line_is_the_note_that_it_always_was():
    record = read("Format: 1", "Leader: 1", DECK)
    assert (record.leader, record.fields["Leader"]) == (0, "1")
    assert read("Leader: 1", DECK).leader == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (LINES[:6] + LINES[7:], "line 7: a deck is missing: deal 2"),
        ([*LINES, DECK], "line 11: this is an extra deck: the match is over"),
        (LINES[:5] + LINES[6:], "line 6: this is an extra deck, or actions are missing"),
        (["Format: 1", *LINES[1:]], "format 1 holds only a single deal"),
        (["Leader: 2", *LINES], "line 1: Leader is a seat from 0 to 1, not '2'"),
        (["Rules: georgian3", DECK], "line 2: this deck is from another pack"),
        ([*LINES[:7], "raise"], "line 8: 'raise' is illegal: nobody may raise in the Crawford"),
    ],
)
def test_a_fault_is_named_with_its_line(lines, cause):
    with pytest.raises(RecordError, match=cause):
        read(*lines).match()
