"""The simulated club: ratings follow skill, and puppets cannot lift the weakest player."""

from statistics import fmean

import pytest

from bura import Rules
from bura.cardroom.people.ratings import estimate
from bura.cardroom.people.ratings.pool import Played
from bura.lab import club
from bura.lab.club import Plot


@pytest.fixture(scope="module")
def seasons():
    return [club.season(seed) for seed in range(club.SEEDS)]


@pytest.fixture(scope="module")
def pools(seasons):
    return [club.rated(season.matches) for season in seasons]


def test_over_a_hundred_seasons_ratings_follow_skill_and_not_games_played(seasons, pools):
    skill, games = map(fmean, zip(*map(club.correlations, seasons, pools), strict=True))
    assert skill >= 0.8
    assert abs(games) <= 0.1
    assert sum(len(club.flagged(pool)) for pool in pools) == 0
    ratings = [rating for pool in pools for rating in pool.ratings.values()]
    assert all(estimate.is_provisional(each.deviation) for each in ratings if each.games < 12)
    assert not any(estimate.is_provisional(each.deviation) for each in ratings if each.games > 60)


@pytest.mark.parametrize("puppets", [1, 5])
@pytest.mark.parametrize("resigns", [True, False], ids=["resigning", "throwing"])
def test_puppets_do_not_lift_the_weakest_and_are_flagged(seasons, pools, puppets, resigns):
    for seed, (season, honest) in enumerate(zip(seasons, pools, strict=True)):
        plot = Plot(puppets, resigns, ("before", "during", "after")[seed % 3])
        pool, weakest = club.rated(club.with_puppets(season, plot)), season.weakest
        earned = honest.ratings[weakest].mean
        assert pool.ratings[weakest].mean < earned + 5, seed
        # In one season luck alone leaves the weakest level with the tenth, to within a point.
        if earned < honest.ratings[club.board(honest)[9]].mean - 1:
            assert weakest not in club.board(pool)[:10], seed
        assert [pair.first for pair in club.flagged(pool)] == [weakest] * puppets


def test_without_the_guard_five_puppets_would(seasons, monkeypatch):
    monkeypatch.setattr("bura.cardroom.people.ratings.weights.trust", lambda **met: 1.0)
    boards = [
        club.board(club.rated(club.with_puppets(each, Plot(5, False, "after"))))
        for each in seasons[:5]
    ]
    assert any(each.weakest in board[:10] for each, board in zip(seasons, boards, strict=False))


def gain(season, loser, count, rules=club.RULES):
    winner, end_ms = season.weakest, season.matches[-1].ended_ms
    thrown = [Played("thrown", rules, (winner, loser), (0,), end_ms)] * count
    before, after = (club.rated(season.matches + more).ratings[winner] for more in ([], thrown))
    return after.mean - before.mean


def test_a_member_who_throws_a_thousand_games_gives_little_more_than_with_forty(seasons):
    friend = next(name for name in seasons[0].skills if name != seasons[0].weakest)
    assert 0 < gain(seasons[0], friend, 1_000) < 1.1 * gain(seasons[0], friend, 40)


def test_a_longer_match_moves_a_rating_more(seasons):
    friend = next(name for name in seasons[0].skills if name != seasons[0].weakest)
    one, five, eleven = (gain(seasons[0], friend, 1, Rules(to=to)) for to in (1, 5, 11))
    assert 0 < 2 * one < five < eleven
