import random
from collections import Counter
from statistics import fmean

import pytest

from bura import bots
from tests.bots.playing import play_out
from tests.reference import played, stacked

NOVICE, STEADY = bots.get("novice"), bots.get("steady")


def test_novices_take_18_3_decisions_a_deal():
    rng = random.Random(1)
    lengths = [len(play_out((NOVICE, NOVICE), rng)) - 1 for _ in range(1200)]
    assert fmean(lengths) == pytest.approx(18.3, abs=0.6)


def test_steady_scores_86_6_percent_against_novice():
    rng, scores = random.Random(1), []
    for seat in (0, 1) * 800:
        seats = (NOVICE, STEADY) if seat else (STEADY, NOVICE)
        winner = play_out(seats, rng)[-1].result.winner
        scores.append(0.5 if winner is None else winner == seat)
    assert fmean(scores) == pytest.approx(0.866, abs=0.025)


def test_novice_picks_evenly_among_all_but_the_claim():
    view = played(stacked("6c 7c 8s", "9c Jd Qs", "6h")).view(0)
    counts = Counter(str(NOVICE.choose(view, seed)) for seed in range(2000))
    assert set(counts) == {"lead 6c", "lead 7c", "lead 8s", "lead 6c 7c"}
    assert min(counts.values()) > 440


@pytest.mark.parametrize(
    ("hand", "lead", "expected"),
    [
        ("6d 7d 8d", "lead 6c", "molodka"),
        ("Ac 6d 7h", "lead 6c", "beat Ac"),
        ("8d 7s Ad", "lead 6c", "discard 7s"),
        ("7d 7s Ad", "lead 6c", "discard 7d"),
        ("6h Td As", "lead 6c Kc", "discard Td As"),
    ],
)
def test_steady_answers_by_its_order_of_preferences(hand, lead, expected):
    view = played(stacked("6c Kc Qs", hand, "Jh"), lead).view(1)
    assert str(STEADY.choose(view, 0)) == expected


@pytest.mark.parametrize("bot", [NOVICE, STEADY])
def test_a_yardstick_claims_on_face_up_points_and_never_on_a_guess(bot):
    deck = stacked("Ac Tc 6d", "As Ts 7d", "6h", stock="7c 7s 8d 8s")
    assert str(bot.choose(played(deck, "lead Ac Tc", "discard Ts As").view(0), 0)) != "claim"
    deck = stacked("Tc Kc 6d", "Ah Th 7d", "6h", stock="7c 7s 8d 8s")
    assert str(bot.choose(played(deck, "lead Kc Tc", "beat Th Ah").view(1), 0)) == "claim"
