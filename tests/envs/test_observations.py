"""Action numbers and observations, checked against the rules' own views."""

import numpy as np
import pytest

from bura import IllegalAction, Rules, envs
from bura.rules.cards import PACK, total_points
from tests.decks import MOLODKA, TRUE_CLAIM
from tests.reference import played, random_deals
from tests.seeds import FRESH_SEED, seeded
from tests.swap import twin


def positions(count):
    rng = seeded(1)
    for number in range(count):
        yield from random_deals(rng, Rules(bura_wins=("deal", "trick")[number % 2]))


def cards(flags):
    return {PACK[place] for place in np.flatnonzero(flags)}


def faces(rows, trump):
    found = tuple(PACK[9 * row[9:13].argmax() + row[:9].argmax()] for row in rows if row.any())
    assert [row[13] for row in rows if row.any()] == [card.suit == trump for card in found]
    return found


def test_a_number_is_a_kind_plus_the_places_of_its_cards_in_the_hand():
    leader, defender = played(TRUE_CLAIM).view(0), played(MOLODKA, "lead 6d", "beat 7d", "lead 7s")
    assert [envs.to_number(action, leader) for action in ("lead 6d", "lead Ts As")] == [1, 6]
    named = {
        str(envs.from_number(number, defender.view(0))): number
        for number in np.flatnonzero(envs.action_mask(defender.view(0)))
    }
    discards = {"discard Kc": 17, "discard Tc": 18, "discard Ac": 20}
    assert named == {"molodka": 8, "claim": 16, **discards}


def test_an_illegal_action_or_number_is_refused_with_its_cause():
    view = played(TRUE_CLAIM).view(0)
    with pytest.raises(IllegalAction, match="does not hold"):
        envs.to_number("lead Ah", view)
    with pytest.raises(ValueError, match=r"action 3 is not legal here; legal are: 1 \(lead 6d\)"):
        envs.from_number(3, view)


def test_each_part_of_an_observation_says_what_the_view_says():
    for deal in positions(40):
        for seat in (0, 1):
            view, play = deal.view(seat), deal._play
            part, trump = envs.split_observation(envs.observe(view)), view.trump_card.suit
            assert part["seat"].tolist() == [1 - seat, seat]
            assert part["my_turn"] == (deal.turn == seat)
            assert faces(part["hand"], trump) == view.hand
            assert faces(part["table"], trump) == view.table
            assert faces([part["trump_card"]], trump) == (view.trump_card,)
            assert part["stock"].sum() == view.stock
            assert cards(part["my_discards"]) == set(play.face_down[1 - seat])
            theirs = cards(part["their_pile"]) | cards(part["my_discards"])
            assert theirs == set(play.piles[1 - seat])
            assert part["their_points"].sum() == min(total_points(theirs), 31)
            mine = cards(part["my_pile"])
            assert (
                set(play.piles[seat]) - set(play.face_down[seat]) <= mine <= set(play.piles[seat])
            )
            assert part["my_unseen"].sum() == len(play.piles[seat]) - len(mine)
            assert part["my_points"].sum() == min(total_points(mine), 31)


def test_a_lead_that_molodka_sent_back_stays_known():
    deal = played(MOLODKA, "lead 6d", "beat 7d", "lead 7s", "molodka")
    part = envs.split_observation(envs.observe(deal.view(0)))
    assert list(map(str, cards(part["returned"]))) == ["7s"]


def test_no_observation_changes_when_hidden_cards_are_swapped():
    rng, swapped = seeded(2), 0
    for deal in positions(12):
        seat = rng.randrange(2)
        if deal.result is None and (other := twin(deal, seat, rng)):
            assert (envs.observe(other.view(seat)) == envs.observe(deal.view(seat))).all()
            swapped += 1
    assert FRESH_SEED or swapped > 100
