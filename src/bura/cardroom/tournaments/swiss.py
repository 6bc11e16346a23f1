"""Swiss pairing, as a matching of greatest weight.

A bye is a meeting with a stand-in. From most to least costly are a second bye, a repeated
opponent, and a difference in score, which is squared so that two small ones beat a large one.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import rustworkx

BYE = ""  # the stand-in's id

Pair = tuple[str, str]
Meetings = Counter[frozenset[str]]

_SECOND_BYE, _REPEAT = 10**14, 10**10
_MOST_PLANS = 200


class Field(NamedTuple):
    """All that pairing knows."""

    half_points: dict[str, int]  # of those who are to be paired
    earlier: list[Pair]  # every pair of the rounds so far
    rounds_left: int  # with this one
    seed: str  # it orders those who are level, so every server pairs alike


def pair(field: Field) -> list[Pair]:
    """The leaders' board first, and any bye last."""
    rng, scores = random.Random(field.seed), dict(field.half_points)
    ranked = sorted(scores)
    rng.shuffle(ranked)
    ranked.sort(key=lambda player: -scores[player])
    if len(ranked) % 2:
        scores[BYE] = scores[ranked[-1]] - 1
        ranked.append(BYE)
    met = Counter(frozenset(each) for each in field.earlier if scores.keys() >= set(each))
    known = Counter(chain.from_iterable(met))
    most_known = max(known.values(), default=0)
    # While everybody has half the field still to meet, Dirac's theorem gives a fresh round.
    if 2 * (most_known + field.rounds_left) <= len(ranked):
        return _best(ranked, scores, met, reach=4 * (most_known + 2))
    ahead = min(field.rounds_left, len(ranked) - 1 - most_known) - 1
    return _best_that_leaves_room(ranked, scores, met, ahead, rng)


def _best_that_leaves_room(
    ranked: list[str], scores: dict[str, int], met: Meetings, rounds_ahead: int, rng: random.Random
) -> list[Pair]:
    """In a small field the best round can leave no fresh one after it, so those are tried out."""
    best = _best(ranked, scores, met, len(ranked))
    for attempt in range(_MOST_PLANS if _is_fresh(best, met) else 0):
        # The scores count for less with each few tries.
        blur = attempt // 10
        blurred = {each: score + rng.randint(-blur, blur) for each, score in scores.items()}
        first = _best(ranked, blurred, met, len(ranked)) if blur else best
        if _leaves_room(ranked, met + _meetings(first), rounds_ahead, rng):
            return first
    return best


def _leaves_room(players: list[str], met: Meetings, rounds: int, rng: random.Random) -> bool:
    for _ in range(rounds):
        order = rng.sample(players, len(players))
        pairs = _best(order, {each: rng.randrange(10) for each in order}, met, len(order))
        if not _is_fresh(pairs, met):
            return False
        met += _meetings(pairs)
    return True


def _best(ranked: Sequence[str], scores: dict[str, int], met: Meetings, reach: int) -> list[Pair]:
    graph: rustworkx.PyGraph[str, int] = rustworkx.PyGraph()
    graph.add_nodes_from(ranked)
    for high, low in _candidates(ranked, reach):
        first, second = ranked[high], ranked[low]
        repeats = met[frozenset((first, second))] * (
            _SECOND_BYE if BYE in (first, second) else _REPEAT
        )
        graph.add_edge(high, low, -repeats - (scores[first] - scores[second]) ** 2)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = [(ranked[high], ranked[low]) for high, low in sorted(map(sorted, matched))]
    return sorted(pairs, key=lambda each: BYE in each)


def _candidates(ranked: Sequence[str], reach: int) -> Iterator[tuple[int, int]]:
    """Only neighbours in the standings, or a thousand players would have half a million."""
    for low, player in enumerate(ranked):
        for high in range(0 if player == BYE else max(0, low - reach), low):
            yield high, low


def _meetings(pairs: list[Pair]) -> Meetings:
    return Counter(map(frozenset, pairs))


def _is_fresh(pairs: list[Pair], met: Meetings) -> bool:
    return not any(met[frozenset(each)] for each in pairs)
