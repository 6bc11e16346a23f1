from functools import cache
from itertools import islice

import pytest

from bura import Deal, Rules, bots
from bura.bots.v2.endgame import solve
from bura.kernel.moves import to_action
from bura.kernel.sight import to_sight
from tests.reference import random_match
from tests.seeds import FRESH_SEED, seeded

OPEN_GAMES = ["georgian5 to=1", "burkozel discards=open to=1"]


def endings(rules, most_held):
    rng = seeded(3)
    while True:
        for match in random_match(rng, Rules.parse(rules)):
            view = match.view(match.turn or 0)
            if view.legal and view.stock == 0 and len(view.hand) <= most_held and all(view.points):
                yield match.present.deal


@cache
def best_result(deal, seat):
    """By the rules alone: 1, 0 or -1, and twice that for a loser under 31 in Burkozel."""
    if result := deal.result:
        sign = 0 if result.winner is None else 1 if result.winner == seat else -1
        return sign * (2 if deal.rules.name == "burkozel" and min(result.points) < 31 else 1)
    results = [best_result(deal.play(action), seat) for action in deal.legal_actions()]
    return max(results) if deal.turn == seat else min(results)


@pytest.mark.parametrize("rules", OPEN_GAMES)
def test_the_champion_plays_an_open_ending_as_well_as_a_search_of_the_rules(rules):
    mattered = 0
    for deal in islice(endings(rules, most_held=3), 120):
        seat, choice = deal.turn, bots.get("champion").choose(deal.view(deal.turn), 1)
        assert best_result(deal.play(choice), seat) == best_result(deal, seat)
        mattered += len({best_result(deal.play(each), seat) for each in deal.legal_actions()}) > 1
    assert FRESH_SEED or mattered > 5


def test_the_solvers_points_are_those_of_a_search_of_the_rules_with_molodka_too():
    def most_points(deal, seat):
        if deal.result:
            return deal.result.points[seat]
        totals = [most_points(deal.play(action), seat) for action in deal.legal_actions()]
        return max(totals) if deal.turn == seat else min(totals)

    deals = endings(OPEN_GAMES[1], most_held=4)
    molodkas = (deal for deal in deals if "molodka" in map(str, deal.legal_actions()))
    for deal in [*islice(deals, 12), *islice(molodkas, 2)]:
        sight = to_sight(deal.view(deal.turn))
        totals = {to_action(move, sight.hand): total for move, total in solve(sight).items()}
        assert totals == {
            action: most_points(deal.play(action), deal.turn) for action in deal.legal_actions()
        }


@pytest.mark.parametrize("rules", ["burkozel", "georgian5 seats=4", "georgian5"])
def test_nothing_is_solved_while_a_card_is_hidden(rules):
    rules = Rules.parse(rules)
    deal = Deal.from_deck(seeded(1).sample(rules.pack, len(rules.pack)), rules)
    while deal.turn is not None:
        view = deal.view(deal.turn)
        is_open = view.stock == 0 and (rules.seats, rules.discards) == (2, "open")
        assert (solve(to_sight(view)) is not None) == is_open
        deal = deal.play(bots.get("novice").choose(view, 1))
