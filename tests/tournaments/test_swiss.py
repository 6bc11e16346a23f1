"""Pairing, places and prizes, with no site."""

from collections import Counter
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura.cardroom.tournaments import standings, swiss
from bura.cardroom.tournaments.swiss import BYE, Field
from bura.store.boards import Board
from bura.store.tournaments import Entrant
from tests.seeds import seeded


def play(size, rounds, seed):
    """Each round's field and pairs, with results by chance."""
    rng, scores, earlier = seeded(seed), {f"p{n}": 0 for n in range(size)}, []
    for number in range(rounds):
        field = Field(dict(scores), list(earlier), rounds - number, f"{seed} {number}")
        pairs = swiss.pair(field)
        assert sorted(filter(None, chain(*pairs))) == sorted(scores)
        yield field, pairs
        earlier += pairs
        for first, second in pairs:
            won = 2 if second == BYE else rng.choice([0, 0, 1, 2, 2])
            scores[first] += won
            if second != BYE:
                scores[second] += 2 - won


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        rest = [each for each in players[1:] if each != other]
        yield from ([(players[0], other), *pairs] for pairs in every_pairing(rest))


def repeats(pairs):
    return len(pairs) - len(set(map(frozenset, pairs)))


@pytest.mark.parametrize("size", range(2, 15))
def test_nobody_meets_twice_or_has_two_byes_even_when_all_must_meet_all(size):
    for seed in range(5):
        pairs = [each for _, paired in play(size, size - 1 + size % 2, seed) for each in paired]
        assert repeats(pairs) == 0


@pytest.mark.parametrize(("size", "rounds"), [(30, 7), (41, 20), (201, 9), (1000, 3)])
@pytest.mark.slow
def test_nor_in_a_large_field_where_opponents_are_within_a_win_of_each_other(size, rounds):
    played = list(play(size, rounds, 1))
    assert repeats([each for _, pairs in played for each in pairs]) == 0
    gaps = [
        abs(field.half_points[a] - field.half_points[b])
        for field, pairs in played
        for a, b in pairs
        if b
    ]
    assert sum(gap <= 2 for gap in gaps) > 0.8 * len(gaps)


@pytest.mark.parametrize("seed", range(10))
def test_no_fresh_pairing_has_closer_scores(seed):
    *_, (field, pairs) = play(10, 4, seed)

    def spread(pairs):
        return sum((field.half_points[a] - field.half_points[b]) ** 2 for a, b in pairs)

    fresh = [
        each for each in every_pairing(list(field.half_points)) if not repeats(field.earlier + each)
    ]
    assert spread(pairs) == min(map(spread, fresh))


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    field = Field({"a": 4, "b": 4, "c": 2, "d": 2, "e": 0}, [("e", BYE), ("d", BYE)], 1, "")
    assert swiss.pair(field)[-1] == ("c", BYE)


def test_an_opponent_is_repeated_sooner_than_a_bye():
    field = Field({"a": 2, "b": 2, "c": 2}, [("a", BYE), ("b", BYE), ("a", "b")], 1, "")
    assert swiss.pair(field)[-1] == ("c", BYE)


def test_meetings_are_spread_evenly_once_they_must_be_repeated():
    met = Counter(frozenset(each) for _, pairs in play(4, 6, 0) for each in pairs)
    assert set(met.values()) == {2}


def entrants(*names):
    return [Entrant(name, number, "active", 0, name, False) for number, name in enumerate(names)]


def boards(*results):
    return [Board(1, 1, first, second or None, None, result) for first, second, result in results]


def test_ties_are_broken_by_opponents_points_and_then_by_those_of_the_beaten():
    played = boards(
        ("a", "b", "first"), ("c", "d", "first"), ("e", "", "bye"),
        ("a", "e", "second"), ("b", "c", "draw"), ("d", "", "bye"),
    )  # fmt: skip
    assert [
        (each.entrant.name, *each[1:]) for each in standings.rank(entrants(*"abcde"), played)
    ] == [
        ("e", 1, 2, 1, 1),
        ("c", 2, 1.5, 1.5, 1.25),
        ("a", 3, 1, 2.5, 0.5),
        ("d", 4, 1, 1.5, 0),
        ("b", 5, 0.5, 2.5, 0.75),
    ]


def test_players_level_on_everything_share_their_places_prizes():
    placed = standings.rank(entrants(*"abcd"), boards(("a", "b", "second"), ("c", "d", "first")))
    assert [each.place for each in placed] == [1, 1, 3, 3]
    assert standings.prizes(1000, placed) == {"b": 2000, "c": 2000, "a": 0, "d": 0}


def test_the_split_follows_the_size_of_the_field():
    assert [standings.purses(100, size) for size in (3, 4, 7, 8)] == [
        [300],
        [280, 120],
        [490, 210],
        [400, 240, 160],
    ]


@given(st.integers(0, 10**10), st.integers(2, 12), st.randoms(use_true_random=False))
def test_the_entries_are_paid_out_whole_and_never_more_for_a_lower_place(entry, size, rng):
    names = [*map(str, range(size))]
    played = boards(*((*rng.sample(names, 2), rng.choice(["first", "draw"])) for _ in range(size)))
    placed = standings.rank(entrants(*names), played)
    prizes = standings.prizes(entry, placed)
    assert sum(prizes.values()) == entry * size
    best = max(prizes.values())
    assert prizes[placed[0].entrant.player_id] >= best - size  # but for the odd hundredths
