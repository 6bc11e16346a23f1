"""What holds in every position of seeded random matches, in every game of the family."""

from collections import Counter

import pytest

from bura import Action, IllegalAction, Match, Rules, bots
from bura.rules.cards import total_points
from bura.rules.scoring import MOST_DEALS
from tests import decks
from tests.reference import FAMILY, random_match
from tests.seeds import FRESH_SEED, seeded
from tests.swap import match_twin

each_game = pytest.mark.parametrize("rules", FAMILY, ids=str)


def positions(rules, matches):
    rng = seeded(str(rules))
    for _ in range(matches):
        yield from random_match(rng, rules)


def swaps(rules, matches):
    rng = seeded(1)
    for match in positions(rules, matches):
        seat = rng.randrange(rules.seats)
        if match.turn is not None and (other := match_twin(match, seat, rng)):
            yield match, other, seat


@each_game
def test_every_card_and_point_is_always_accounted_for(rules):
    for match in positions(rules, 12):
        play = match.present.deal._play
        places = [*play.hands, *play.piles, play.stock, *(laid.cards for laid in play.trick)]
        assert tuple(sorted(card for cards in places for card in cards)) == rules.pack
        assert all(len(hand) <= rules.hand_size for hand in play.hands)
        if result := match.present.result:
            assert result.points == tuple(map(total_points, play.piles))
            assert result.reason != "counted" or sum(result.points) == 120


@each_game
def test_every_match_ends_and_its_score_is_the_sum_of_its_deals(rules):
    rng = seeded(3)
    for _ in range(25):
        *earlier, last = random_match(rng, rules)
        assert all(bool(each.legal_actions()) != each.needs_deck for each in earlier)
        assert (last.legal_actions(), last.needs_deck, last.turn) == ((), False, None)
        assert max(last.score) >= rules.to or rules.to == 1
        assert all(max(each.score) < rules.to for each in earlier)
        if not rules.preset.scores_penalties:
            won = Counter()
            for deal in last.deals:
                won[deal.result.winner] += deal.value
            assert last.score == (won[0], won[1])
            assert last.winners == rules.seats_of(last.score.index(max(last.score)))


def test_a_match_of_nothing_but_draws_ends_too():
    match, steady = Match.start(Rules.parse("to=3")), bots.get("steady")
    while match.winners is None:
        match, mine = match.deal(decks.DRAW), iter(decks.DRAW_ACTIONS)
        while (seat := match.turn) is not None:
            is_leader = seat == match.present.opening.leader
            match = match.play(next(mine) if is_leader else steady.choose(match.view(seat)))
    assert (len(match.results), match.score, match.winners) == (MOST_DEALS, (0, 0), ())


@each_game
def test_an_action_is_legal_exactly_when_it_can_be_played(rules):
    for match in positions(rules, 2):
        if (seat := match.turn) is None:
            continue
        view = match.view(seat)
        plain = ("claim", "pass", "molodka", "raise", "accept", "fold")
        tried = [
            *map(Action, plain),
            *(Action(k, view.hand[:1]) for k in ("lead", "beat") if view.hand),
        ]
        for action in tried:
            assert (action in view.legal) == (view.objection(action) is None)
            if action in view.legal:
                match.play(action)
                continue
            with pytest.raises(IllegalAction) as refused:
                match.play(action)
            assert refused.value.code == view.objection(action)


@each_game
def test_no_view_changes_with_the_cards_that_its_seat_cannot_know(rules):
    deals, partners_changed = set(), 0
    for match, other, seat in swaps(rules, 4):
        assert other.view(seat) == match.view(seat)
        assert other.spectators_view() == match.spectators_view()
        deals.add(match.present.opening.number)
        partner = (seat + 2) % rules.seats
        partners_changed += other.view(partner).hand != match.view(partner).hand
    assert FRESH_SEED or len(deals) > 1 or rules.to == 1
    assert partners_changed or rules.seats == 2


def test_the_swap_would_catch_a_view_of_the_partners_hand():
    rules = Rules.parse("georgian5 seats=4 to=3")
    assert any(a.view(seat ^ 2) != b.view(seat ^ 2) for a, b, seat in swaps(rules, 1))


@each_game
def test_no_bots_choice_changes_with_them_either(rules):
    ladder, asked = [bots.get(name) for name in bots.names()], set()
    for match, other, seat in swaps(rules, 2):
        for bot in ladder if match.turn == seat else ():
            choice = bot.choose(match.view(seat), 7)
            assert choice == bot.choose(other.view(seat), 7)
            assert choice in match.legal_actions()
            asked.add(bot.name.partition("@")[0])
    assert asked == {"novice", "steady", "sharp", "champion"}
