"""A simulated club, rated by the site's own code: `python -m bura.lab.club [SEEDS]`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import exp, log
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

import numpy as np

from bura.cardroom.people.ratings import estimate, suspects, weights
from bura.cardroom.people.ratings.estimate import Estimate
from bura.cardroom.people.ratings.pool import Played, Pool, replayed
from bura.rules import Rules
from bura.store.ratings.pairs import Rivalry
from bura.store.ratings.results import Result

PLAYERS, MATCHES, SEEDS = 30, 1_500, 100
RULES = Rules(to=5)
# From `bura arena champion steady --rules to=5 --deals 3000 --seed 1`.
CHAMPION_AGAINST_STEADY = 0.845
ACTIVITIES = (1, 2, 4, 8)
GAMES_PER_PUPPET = 40

_MATCH_GAP_MS = 180 * estimate.DAY_MS // MATCHES
_WIDEST_GAP = log(CHAMPION_AGAINST_STEADY / (1 - CHAMPION_AGAINST_STEADY))


class Club(NamedTuple):
    skills: dict[str, float]  # as the log of the odds against `steady`
    matches: list[Played]

    @property
    def weakest(self) -> str:
        return min(self.skills, key=self.skills.__getitem__)


class Plot(NamedTuple):
    """Further accounts, which lose every game to the weakest player."""

    puppets: int
    resigns: bool  # at once, or else they play each game out
    when: str  # `before`, `during` or `after` the season
    is_ring: bool = False  # whether they first play each other, to look like people


def season(seed: int, activities: Sequence[int] = ACTIVITIES) -> Club:
    chance = Random(seed)
    skills = {f"player{number}": chance.uniform(0, _WIDEST_GAP) for number in range(PLAYERS)}
    names, activity = list(skills), [activities[n % len(activities)] for n in range(PLAYERS)]
    matches: list[Played] = []
    while len(matches) < MATCHES:
        first, second = chance.choices(names, activity, k=2)
        if first != second:
            winner = int(chance.random() < 1 / (1 + exp(skills[first] - skills[second])))
            ended_ms = len(matches) * _MATCH_GAP_MS
            matches.append(Played(f"m{len(matches)}", RULES, (first, second), (winner,), ended_ms))
    return Club(skills, matches)


def with_puppets(club: Club, plot: Plot) -> list[Played]:
    puppets = [f"puppet{number}" for number in range(plot.puppets)]
    tables = [*combinations(puppets, 2)] if plot.is_ring else []
    tables += [(club.weakest, puppet) for puppet in puppets] * GAMES_PER_PUPPET
    end_ms = MATCHES * _MATCH_GAP_MS
    start_ms, gap_ms = {
        "before": (-len(tables), 1),
        "during": (0, end_ms // len(tables)),
        "after": (end_ms, 1),
    }[plot.when]
    forfeiter = 1 if plot.resigns else None
    thrown = [
        Played(f"t{n}", RULES, table, (0,), start_ms + n * gap_ms, forfeiter, plot.resigns)
        for n, table in enumerate(tables)
    ]
    return sorted(club.matches + thrown, key=lambda played: played.ended_ms)


def rated(matches: Iterable[Played]) -> Pool:
    """As the site enters games and replays ratings, with lists in place of its tables."""
    pool, results = Pool(RULES.name), defaultdict[str, list[Result]](list)
    for played in matches:
        for result in pool.enter(played):
            results[result.player_id].append(result)
        while pool.newly_proven:
            proven = pool.newly_proven.pop()
            for player in (proven, next(filter(None, (r.opponent_id for r in results[proven])))):
                results[player] = [*replayed(results[player], Estimate(), pool.ratings.get)]
                now = estimate.after(results[player][-1])
                pool.ratings[player] = pool.ratings[player]._replace(
                    mean=now.mean, deviation=now.deviation
                )
    return pool


def board(pool: Pool) -> list[str]:
    """Best first, on the leaderboard's conditions."""
    proven = Counter(
        player
        for (player, opponent), pair in pool.pairs.items()
        if pair.rated and pool.ratings[opponent].opponents > 1
    )
    ranked = (player for player, count in proven.items() if count >= weights.SEVERAL)
    return sorted(ranked, key=lambda player: -pool.ratings[player].mean)


def correlations(club: Club, pool: Pool) -> tuple[float, float]:
    """Of the rating with skill, and with games played."""
    ratings = [pool.ratings[player] for player in club.skills]
    means, games = [each.mean for each in ratings], [each.games for each in ratings]
    return correlation(means, list(club.skills.values())), correlation(means, games)


def flagged(pool: Pool) -> list[Rivalry]:
    met = Counter(player for player, _ in pool.pairs)
    rivalries = (
        Rivalry(first, second, pair.games, pair.wins, pair.losses, pair.given_up, met[second] - 1)
        for (first, second), pair in pool.pairs.items()
        if (pair.wins, second) > (pair.losses, first)
    )
    return [*filter(suspects.is_suspect, rivalries)]


def plain_fit(club: Club) -> float:
    """The correlation with skill of Bradley-Terry on the whole season at once, with no guards."""
    places = {player: place for place, player in enumerate(club.skills)}
    signs = np.zeros((MATCHES, PLAYERS))
    for row, played in zip(signs, club.matches, strict=True):
        for seat, player in enumerate(played.players):
            row[places[player]] = 1 if seat in played.winners else -1
    precision, fit = 12 / _WIDEST_GAP**2, np.zeros(PLAYERS)  # the prior is the true spread
    for _ in range(8):  # Newton's method
        upset = 1 / (1 + np.exp(signs @ fit))
        curvature = signs.T * (upset * (1 - upset)) @ signs + precision * np.eye(PLAYERS)
        fit += np.linalg.solve(curvature, signs.T @ upset - precision * fit)
    return correlation(fit.tolist(), list(club.skills.values()))


def main(seeds: int) -> None:
    print("activity: correlation with skill, with games; a plain fit; honest pairs flagged")
    for activities in (ACTIVITIES, (1, 8), (1, 1, 8), (1, 1, 1, 1, 1, 8)):
        clubs = [season(seed, activities) for seed in range(seeds)]
        pools = [rated(club.matches) for club in clubs]
        skill, games = map(fmean, zip(*map(correlations, clubs, pools), strict=True))
        plain, flags = fmean(map(plain_fit, clubs)), fmean(len(flagged(pool)) for pool in pools)
        print(f"{activities}: {skill:.3f}, {games:+.3f}; {plain:.3f}; {flags:.2f}", flush=True)
    print("puppets: the weakest's mean place, seeds in the top ten, most gained; seeds flagged")
    clubs = [season(seed) for seed in range(seeds)]
    honest = [rated(club.matches) for club in clubs]
    print("none:", _fortunes(clubs, honest, honest), flush=True)
    plots = [Plot(count, True, "during") for count in (1, 5)]
    plots += [Plot(n, False, when) for n in (1, 5) for when in ("before", "during", "after")]
    for plot in (*plots, Plot(5, False, "after", is_ring=True)):
        how = "resign" if plot.resigns else "throw"
        label = f"{plot.puppets} {how} {plot.when}{', in a ring' * plot.is_ring}"
        pools = [rated(with_puppets(club, plot)) for club in clubs]
        print(f"{label}:", _fortunes(clubs, honest, pools), flush=True)


def _fortunes(clubs: list[Club], honest: list[Pool], pools: list[Pool]) -> str:
    places, gains, caught = [], [], 0
    for club, without, pool in zip(clubs, honest, pools, strict=True):
        places.append(board(pool).index(club.weakest) + 1)
        gains.append(pool.ratings[club.weakest].mean - without.ratings[club.weakest].mean)
        caught += any(pair.first == club.weakest for pair in flagged(pool))
    top_ten = sum(place <= 10 for place in places)
    return f"{fmean(places):.1f}, {top_ten}, {max(gains):.1f}; {caught}"


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEEDS)
