import numpy as np
import pytest

from bura.kernel.deck import from_deck, to_deck
from bura.kernel.moves import BEAT
from bura.kernel.tables import Tables, deal_cards, play_moves, shuffle_decks
from bura.rules.cards import PACK
from tests.kernel import crosscheck


def test_the_kernel_agrees_with_the_rules_at_every_step_and_in_every_ending():
    endings = crosscheck.crosscheck(3000, seed=1)
    reasons = ("claim", "false_claim", "moscow", "exhausted")
    expected = {(reading, reason) for reading in ("deal", "trick") for reason in reasons}
    assert set(endings) == expected | {("deal", "bura")}


def test_the_crosscheck_notices_a_kernel_that_reads_bura_the_other_way(monkeypatch):
    def deal_wrongly(tables, rows):
        tables.bura_ends_deal[:] = True
        deal_cards(tables, rows)

    monkeypatch.setattr(crosscheck, "deal_cards", deal_wrongly)
    with pytest.raises(AssertionError):
        crosscheck.crosscheck(200, seed=1)


def test_a_deck_comes_back_from_its_layout():
    assert from_deck(to_deck(PACK)) == PACK


def test_the_shuffle_puts_every_card_in_every_place_equally_often():
    decks = 36_000
    tables, rows = Tables.empty(decks), np.arange(decks)
    shuffle_decks(tables, rows, rows)
    cards = np.log2(tables.decks[:, 2:] ^ tables.decks[:, :-2]).astype(int)
    counts = np.array([np.bincount(place, minlength=36) for place in cards.T])
    # Chi-square has a mean of 36 * 35 = 1,260 here, and a deviation of about 51.
    assert 1060 < ((counts - 1000) ** 2 / 1000).sum() < 1460


def test_a_table_refuses_an_illegal_move():
    tables, rows = Tables.empty(1), np.arange(1)
    tables.decks[0] = to_deck(sorted(PACK, key=lambda card: card.rank))
    deal_cards(tables, rows)
    assert tables.is_playing[0]
    with pytest.raises(ValueError, match="not legal"):
        play_moves(tables, rows, np.array([BEAT + 1]))
