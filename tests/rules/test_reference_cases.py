from itertools import combinations

import pytest

from bura import Deal, Record, Result, Rules
from bura.rules import Suit
from bura.rules.cards import PACK, format_cards
from bura.rules.trick import beats_all
from tests.reference import CASES, read_lines


def test_every_reference_deal_agrees_at_every_step():
    cases = read_lines("deals.jsonl")
    assert len(cases) == 375
    for case in cases:
        deal = Deal.from_deck(case["deck"], Rules(bura_wins=case["bura_wins"]))
        for step in case["steps"]:
            view = deal.view(step["turn"])
            assert {
                "turn": deal.turn,
                "hands": [format_cards(deal.view(seat).hand) for seat in (0, 1)],
                "stock": view.stock,
                "points": list(view.points),
                "legal": sorted(map(str, view.legal)),
                "action": step["action"],
            } == {**step, "legal": sorted(step["legal"])}, deal
            deal = deal.play(step["action"])
        result = deal.result
        found = {"winner": result.winner, "reason": result.reason, "points": list(result.points)}
        assert found == case["result"], deal


def test_the_reference_record_is_a_true_claim():
    deal = Record.parse((CASES / "record.txt").read_bytes()).replay()
    assert deal.result == Result(0, "claim", (31, 0))


@pytest.mark.parametrize(
    ("size", "pairs", "beating"), [(1, 1_260, 387), (2, 80_784, 9_432), (3, 1_833_216, 80_682)]
)
@pytest.mark.slow
def test_the_number_of_answers_that_beat(size, pairs, beating):
    leads = [lead for lead in combinations(PACK, size) if len({c.suit for c in lead}) == 1]
    outcomes = [
        beats_all(answer, lead, Suit.HEARTS)
        for lead in leads
        for answer in combinations([card for card in PACK if card not in lead], size)
    ]
    assert (len(outcomes), sum(outcomes)) == (pairs, beating)
