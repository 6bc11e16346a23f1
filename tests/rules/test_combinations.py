"""Hearts are trumps throughout."""

import pytest

from bura import Rules
from bura.rules.cards import format_cards
from tests.decks import BURA, DEALT_BURA_AGAINST, DEALT_MOSCOW, MOLODKA_CLAIM
from tests.reference import played, stacked
from tests.rules.table import hands, legal, objection, outcome, piles, story

MOLODKA = stacked("Qs Ks 6d", "7c 8c Ac", "6h")


def test_a_dealt_combination_takes_effect_without_anyone_being_asked():
    assert outcome(played(DEALT_MOSCOW)) == (0, "moscow", (0, 0))
    assert outcome(played(DEALT_BURA_AGAINST)) == (1, "bura", (0, 11))


def test_a_drawn_combination_waits_until_both_have_drawn():
    deal = played(BURA, "lead As", "discard 7c")
    assert story(deal, 1)[-5:-2] == ["0: draw ??", "1: draw 6c", "0: bura 7h 8h 9h"]


@pytest.mark.parametrize("aces", ["Ac Ad As", "Ac Ah As"])
def test_any_three_aces_are_moscow_and_win_at_once(aces):
    deal = played(stacked("7c 8d 9s", aces, "6h"))
    assert outcome(deal) == (1, "moscow", (0, 0))
    assert story(deal, 0)[-1] == f"1: moscow {aces}"


@pytest.mark.parametrize("bura_wins", ["deal", "trick"])
def test_moscow_wins_even_against_bura(bura_wins):
    deal = played(stacked("7h 8h 9h", "Ac Ad As", "6h"), bura_wins=bura_wins)
    assert outcome(deal) == (1, "moscow", (0, 0))


def test_bura_on_lead_or_not_takes_the_other_hand_face_down():
    deal = played(DEALT_BURA_AGAINST)
    assert piles(deal) == ["", "Ac 7d 7h 8h 9h 8s"]
    assert story(deal, 1)[-3:] == ["1: bura 7h 8h 9h", "0: give_up ?? ?? ??", "1: take"]
    assert (deal.view(1).points, deal.view(1).face_down) == ((0, 0), (0, 3))


@pytest.mark.parametrize(("second", "taker"), [("8h Jh Ah", 1), ("8h Jh Qh", 0)])
def test_a_second_bura_goes_face_up_and_takes_only_if_it_beats_all_three(second, taker):
    deal = played(stacked("7h 9h Kh", second, "6h"))
    assert story(deal, 0)[-3:] == ["0: bura 7h 9h Kh", f"1: bura {second}", f"{taker}: take"]
    assert (deal.result.winner, deal.view(0).face_down) == (taker, (0, 0))


def test_of_two_buras_the_one_on_lead_is_laid_out_first():
    deal = played(stacked("6c 8h Ah", "7c 7h Kh", "6h", "Qh 9h"), "lead 6c", "beat 7c")
    assert story(deal, 0)[-3:] == ["1: bura 7h Qh Kh", "0: bura 8h 9h Ah", "1: take"]


def test_bura_wins_the_deal_whatever_the_points():
    deck = stacked("Tc Ac 6d", "Td 7s 7h", "6h", "7c 8h 7d 9h")
    deal = played(deck, "lead Tc Ac", "discard Td 7s")
    assert outcome(deal) == (1, "bura", (31, 0))
    assert Rules().bura_wins == "deal"


def test_when_bura_wins_only_the_trick_both_draw_and_play_goes_on():
    deck = stacked("Ac 7d 8s", "7h 8h 9h", "6h", "6c 7c 6d 8d 6s 7s")
    deal = played(deck, bura_wins="trick")
    assert (deal.result, deal.turn, hands(deal)) == (None, 1, ["7c 8d 7s", "6c 6d 6s"])


def test_after_a_trick_won_by_bura_combinations_are_looked_at_again():
    deck = stacked("7c 7d 8s", "7h 8h 9h", "6h", "6c Ac 6d Ad 6s As")
    assert outcome(played(deck, bura_wins="trick")) == (0, "moscow", (0, 0))


def test_molodka_gives_a_defender_two_more_answers():
    assert legal(played(MOLODKA, "lead 6d")) == {
        *("discard 7c", "discard 8c", "discard Ac", "molodka", "claim")
    }


def test_molodka_is_three_cards_of_one_plain_suit():
    deal = played(stacked("Qs Ks 6d", "7c 8c 7h", "6h"), "lead 6d")
    assert objection(deal, "molodka") == "no_molodka"


def test_molodka_never_stops_bura_or_moscow():
    assert outcome(played(stacked("7h 8h 9h", "7c 8c 9c", "6h")))[:2] == (0, "bura")
    assert outcome(played(stacked("Ad Ah As", "7c 8c 9c", "6h")))[:2] == (0, "moscow")


def test_molodka_is_not_offered_or_shown_before_the_lead():
    without = played(stacked("Qs Ks 6d", "7c 8d Ac", "6h"))
    assert played(MOLODKA).view(0) == without.view(0)
    assert played(MOLODKA).view(1).legal == ()


@pytest.mark.parametrize("lead", ["lead 6d", "lead Qs Ks"])
def test_molodka_sends_the_lead_back_and_the_former_leader_defends(lead):
    deal = played(MOLODKA, lead, "molodka")
    assert (hands(deal), format_cards(deal.view(0).table)) == (["6d Qs Ks", ""], "7c 8c Ac")
    assert (deal.turn, legal(deal)) == (0, {"discard 6d Qs Ks"})


def test_cards_sent_back_by_molodka_stay_known():
    deal = played(MOLODKA, "lead Qs Ks", "molodka")
    assert story(deal, 1)[-2:] == ["0: lead Qs Ks", "1: molodka 7c 8c Ac"]


def test_a_lead_of_three_is_not_displaced():
    deck = stacked("Js Qs Ks", "7c 8c Ac", "6h")
    assert objection(played(deck, "lead Js Qs Ks"), "molodka") == "lead_stands"
    assert objection(played(deck, "lead Js", "molodka"), "molodka") == "lead_stands"


def test_molodka_may_claim_against_any_lead():
    deck = stacked("Js Qs Ks", "7c 8c Ac", "6h")
    for lead in ("lead Js", "lead Js Qs", "lead Js Qs Ks"):
        assert "claim" in legal(played(deck, lead))
    deal = played(MOLODKA_CLAIM, "lead Ts As", "discard 7c Tc", "lead 6d", "beat Td", "lead Jd")
    assert outcome(deal.play("claim")) == (0, "claim", (31, 10))


def test_cards_on_the_table_count_for_nobody():
    assert outcome(played(MOLODKA, "lead Qs Ks", "claim")) == (0, "false_claim", (0, 0))
