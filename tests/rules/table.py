"""What the tests of the rules ask of a deal, as text."""

import pytest

from bura import IllegalAction, bots
from bura.rules.cards import format_cards
from tests.decks import DRAW, DRAW_ACTIONS
from tests.reference import played


def played_to_the_last_card():
    """Every position of a deal that ends in a pass."""
    deals, own = [played(DRAW)], iter(DRAW_ACTIONS)
    while (deal := deals[-1]).result is None:
        answer = bots.get("steady").choose(deal.view(1), 0) if deal.turn else None
        deals.append(deal.play(answer or next(own)))
    return deals


def hands(deal):
    return [format_cards(deal.view(seat).hand) for seat in (0, 1)]


def piles(deal):
    return [format_cards(sorted(pile)) for pile in deal.abandoned_view(0).piles]


def legal(deal):
    return set(map(str, deal.legal_actions()))


def story(deal, seat):
    return list(map(str, deal.view(seat).history))


def outcome(deal):
    return deal.result and (deal.result.winner, deal.result.reason, deal.result.points)


def objection(deal, action):
    with pytest.raises(IllegalAction) as error:
        deal.play(action)
    return error.value.code
