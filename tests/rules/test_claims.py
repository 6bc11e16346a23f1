from bura.rules.cards import format_cards
from tests.decks import DRAW, FALSE_CLAIM, TRUE_CLAIM
from tests.reference import played, stacked
from tests.rules.table import legal, objection, outcome, played_to_the_last_card

# Seat 0 takes 41, of which 20 face down, and then seat 1 takes 36.
BOTH_PAST_31 = played(
    stacked("Tc Ac 6d", "Td Ts 7d", "6h", "Ks Ah As Th"),
    *("lead Tc Ac", "discard Td Ts", "lead Ks As", "beat Th Ah"),
)


def test_the_player_on_lead_may_claim_and_a_defender_may_not():
    assert "claim" in legal(played(TRUE_CLAIM))
    assert objection(played(TRUE_CLAIM, "lead Ts As"), "claim") == "cannot_claim"


def test_a_claim_turns_up_both_hands_and_both_piles():
    deal = played(TRUE_CLAIM, "lead Ts As", "discard 7c Tc")
    assert (deal.view(0).hands, deal.view(0).piles) == (None, None)
    for seat in (0, 1):
        view = deal.play("claim").view(seat)
        assert list(map(format_cards, view.hands)) == ["9c 6d 8s", "8d 9d Td"]
        assert list(map(format_cards, view.piles)) == ["Ts As 7c Tc", ""]


def test_31_points_win_with_the_face_down_cards_counted():
    deal = played(TRUE_CLAIM, "lead Ts As", "discard 7c Tc", "claim")
    assert outcome(deal) == (0, "claim", (31, 0))


def test_a_true_claim_wins_whatever_the_opponent_has():
    assert outcome(BOTH_PAST_31.play("claim")) == (1, "claim", (41, 36))


def test_30_points_lose():
    deal = played(stacked("Ks Ts As", "Jc Qd 7c", "6h"), "lead Ks Ts As", "discard 7c Jc Qd")
    assert outcome(deal.play("claim")) == (1, "false_claim", (30, 0))


def test_points_alone_never_end_a_deal():
    assert (BOTH_PAST_31.view(1).points, BOTH_PAST_31.result) == ((21, 36), None)


def test_the_claim_is_on_offer_whether_or_not_it_is_true():
    true = played(TRUE_CLAIM, "lead Ts As", "discard 7c Tc")
    false = played(FALSE_CLAIM, "lead Ts As", "discard 7c 7d")
    assert "claim" in legal(false)
    assert true.view(0) == false.view(0)


def test_after_the_last_cards_the_taker_may_claim_or_pass():
    last = played_to_the_last_card()[-2]
    assert (last.turn, legal(last)) == (0, {"claim", "pass"})
    assert outcome(last.play("claim"))[:2] == (0, "claim")
    assert objection(played(DRAW), "pass") == "cannot_pass"


def test_a_pass_is_a_draw():
    assert outcome(played_to_the_last_card()[-1])[:2] == (None, "exhausted")


def test_a_finished_deal_has_a_result_and_no_turn():
    deal = played(TRUE_CLAIM, "claim")
    assert (deal.turn, deal.legal_actions(), outcome(deal)) == (
        None,
        (),
        (1, "false_claim", (0, 0)),
    )
