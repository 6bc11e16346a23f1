import random

import pytest

from bura import Rules, bots, kernel
from tests.bots.playing import play_out


def test_novices_take_18_3_decisions_a_deal():
    played = kernel.playouts(200_000, seed=1)
    assert played.decisions / played.deals == pytest.approx(18.3, abs=0.1)


@pytest.mark.parametrize("rules", [Rules(), Rules(bura_wins="trick")])
def test_playouts_are_the_game_that_novice_plays_through_the_rules(rules):
    rng, novice, deals = random.Random(1), bots.get("novice"), 600
    finished = [play_out((novice, novice), rng, rules)[-1] for _ in range(deals)]
    played = kernel.playouts(100_000, rules=rules)
    lengths = sum(len(deal.actions) for deal in finished) / deals
    first_wins = sum(deal.result.winner == 0 for deal in finished) / deals
    assert played.decisions / played.deals == pytest.approx(lengths, abs=0.9)
    assert played.wins[0] / played.deals == pytest.approx(first_wins, abs=0.06)


def test_a_seed_gives_the_totals_that_it_gave_in_the_first_release():
    assert kernel.playouts(10_000, rules=Rules(bura_wins="trick")) == kernel.Playouts(
        deals=10_000, decisions=192_664, wins=(5568, 4088)
    )


@pytest.mark.parametrize("rules", [*map(Rules.parse, ["georgian3", "burkozel seats=3"])], ids=str)
def test_another_game_is_played_a_deal_at_a_time_with_wins_by_side(rules):
    rng, seats, deals = random.Random(1), [bots.get("novice")] * rules.seats, 400
    finished = [play_out(seats, rng, rules)[-1] for _ in range(deals)]
    played = kernel.playouts(50_000, rules=rules)
    lengths = sum(len(deal.actions) for deal in finished) / deals
    wins = [sum(deal.result.winner == side for deal in finished) for side in range(rules.sides)]
    assert played.decisions / played.deals == pytest.approx(lengths, abs=0.7)
    assert [won / played.deals for won in played.wins] == pytest.approx(
        [won / deals for won in wins], abs=0.07
    )


def test_deals_run_longer_when_bura_wins_only_the_trick():
    by_trick = kernel.playouts(20_000, rules=Rules(bura_wins="trick"))
    assert by_trick.decisions > 1.02 * kernel.playouts(20_000).decisions


def test_the_totals_depend_on_the_seed_and_not_on_the_threads():
    assert kernel.playouts(150_001, seed=2, threads=2) == kernel.playouts(150_001, seed=2)
    assert kernel.playouts(1000, seed=2**80) != kernel.playouts(1000, seed=-1)


def test_no_deals_are_no_decisions():
    assert kernel.playouts(0) == kernel.Playouts(deals=0, decisions=0, wins=(0, 0))


@pytest.mark.parametrize(("deals", "threads", "cause"), [(-1, 1, "deals"), (1, 0, "threads")])
def test_a_count_out_of_range_is_named(deals, threads, cause):
    with pytest.raises(ValueError, match=cause):
        kernel.playouts(deals, threads=threads)
