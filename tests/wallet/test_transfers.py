from collections import Counter

import pytest

from bura.wallet import MOST_STAKE, Amount
from bura.wallet.transfers import (
    HOUSE,
    Entry,
    Pocket,
    Purpose,
    Transfer,
    grant,
    hold,
    payouts,
    settle,
)

STAKE = MOST_STAKE.hundredths


def balances(*transfers):
    found = Counter()
    for transfer in transfers:
        for owner, pocket, amount in transfer.entries:
            found[owner, pocket] += amount.hundredths
    return {account: hundredths for account, hundredths in found.items() if hundredths}


def game(*winners):
    holds = [hold("game", owner, MOST_STAKE) for owner in ("player", HOUSE)]
    return [*holds, settle("game", ("player", HOUSE), MOST_STAKE, winners)]


def test_a_stake_is_held_until_the_game_is_settled():
    assert balances(game()[0]) == {("player", "free"): -STAKE, ("player", "held"): STAKE}


def test_the_winner_takes_both_stakes_and_the_house_takes_no_cut():
    assert balances(*game(0)) == {("player", "free"): STAKE, (HOUSE, "free"): -STAKE}


def test_a_draw_returns_both_stakes():
    assert balances(*game()) == {}


@pytest.mark.parametrize(
    ("seats", "winners", "paid"),
    [(4, (1, 3), [0, 10, 0, 10]), (3, (2, 1), [0, 8, 7]), (3, (2,), [0, 0, 15]), (3, (), [5] * 3)],
)
def test_winners_share_the_stakes_and_the_lowest_gets_an_odd_hundredth(seats, winners, paid):
    assert payouts(seats, Amount(5), winners) == [*map(Amount, paid)]


def test_the_house_may_own_several_seats():
    paid = settle("game", ("ali", HOUSE, HOUSE, HOUSE), Amount(5), (0, 2))
    held = {("ali", "held"): -5, (HOUSE, "held"): -15}
    assert balances(paid) == held | {("ali", "free"): 10, (HOUSE, "free"): 10}


def test_a_grant_is_100_million_rials_from_the_mint():
    assert balances(grant("ali", 0)) == {("ali", "free"): 10**10, ("mint", "free"): -(10**10)}


def test_a_game_has_one_settlement_whoever_wins():
    assert len({game(*winners)[-1].id for winners in ([0], [1], [])}) == 1


def test_a_transfer_cannot_make_or_lose_money():
    with pytest.raises(ValueError, match="do not sum to zero"):
        Transfer("gift", Purpose.GRANT, None, (Entry("ali", Pocket.FREE, Amount(1)),))
    with pytest.raises(ValueError, match="do not sum to zero"):
        game(2)


@pytest.mark.parametrize(("hundredths", "text"), [(0, "0.00"), (-5, "-0.05"), (430001, "4300.01")])
def test_an_amount_is_written_with_two_decimals(hundredths, text):
    assert str(Amount(hundredths)) == text


@pytest.mark.parametrize("number", [4300.0, "4300", True])
def test_an_amount_is_never_anything_but_an_integer(number):
    with pytest.raises(TypeError):
        Amount(number)
