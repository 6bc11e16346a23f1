"""Every game of the family: numbers, observations and the batch, against the rules' own views."""

import random
from itertools import islice

import numpy as np
import pytest

from bura import Match, Rules, bots, envs
from bura.envs.batch import BatchEnv
from bura.envs.batch_opponents import find_opponent
from bura.envs.outcome import rewards
from bura.envs.text import history_text, position_text
from bura.rules.cards import total_points
from tests.envs.test_observations import cards, faces
from tests.reference import FAMILY, random_match
from tests.swap import match_twin

each_game = pytest.mark.parametrize("rules", FAMILY, ids=str)


def positions(rules, count):
    rng = random.Random(1)
    return islice((match for _ in range(count) for match in random_match(rng, rules)), count)


def random_actions(step, rules, rng):
    """Claims and folds are rare, so that deals run long."""
    lots, kind = rng.random(step.masks.shape) + 1e-9, 1 << rules.hand_size
    lots[:, 2 * kind] *= 0.7
    lots[:, 3 * kind + 2 :] *= 0.7
    return (lots * step.masks).argmax(axis=1)


def ones(flags):
    return np.flatnonzero(flags).tolist()


def test_the_sizes_of_each_game_stay_as_they_are():
    texts = ("to=7 raises=on", "georgian3", "georgian5 seats=4", "burkozel", "burkozel seats=3")
    sizes = [(envs.action_count(x), envs.observation_size(x)) for x in map(Rules.parse, texts)]
    assert sizes == [(27, 407), (27, 383), (99, 701), (48, 489), (48, 808)]


def test_the_calls_come_after_the_cards():
    rules = Rules.parse("georgian5")
    match = Match.start(rules).deal(rules.pack[::2] + rules.pack[1::2]).play("raise")
    view = match.view(1)
    assert [envs.to_number(call, view) for call in ("raise", "accept", "fold")] == [96, 97, 98]


def test_an_observation_is_not_split_by_other_rules():
    with pytest.raises(ValueError, match=r"'standard' has 355 numbers, but .* \(2, 489\)"):
        envs.split_observation(BatchEnv(2, rules=Rules.parse("burkozel")).reset().observations)


@each_game
def test_each_legal_action_has_a_number_of_its_own(rules):
    for match in positions(rules, 200):
        view = match.view(match.turn or 0)
        numbers = ones(envs.action_mask(view))
        assert numbers == sorted(envs.to_number(action, view) for action in view.legal)
        assert {envs.from_number(number, view) for number in numbers} == set(view.legal)


@each_game
def test_each_part_of_an_observation_says_what_the_view_says(rules):
    for number, match in enumerate(positions(rules, 500)):
        view, play = match.view(seat := number % rules.seats), match.present.deal._play
        part, trump = envs.split_observation(envs.observe(view), rules), view.trump_card.suit
        order, sides = rules.seats_from(seat), rules.seats_from(seat)[: rules.sides]
        assert ones(part["seat"]) == [rules.seats_from(view.leader).index(seat)]
        assert part["my_turn"] == (match.turn == seat)
        assert (faces(part["hand"], trump), faces(part["table"], trump)) == (view.hand, view.table)
        assert part["stock"].sum() == view.stock
        names = [("my", "my_pile"), ("their", "my_discards"), ("third", "third_discards")]
        for side, (whose, face_down) in zip(map(rules.side_of, sides), names, strict=False):
            pile, known = set(play.piles[side]), cards(part[f"{whose}_pile"] | part[face_down])
            assert pile - set(play.face_down[side]) <= known <= pile
            assert np.sum(part.get(f"{whose}_unseen", 0)) == len(pile - known)
            points = part[f"{whose}_points"]
            assert points.sum() == min(total_points(known), len(points))
        if rules.seats > 2:
            assert [order[i] for i in ones(part["holder"])] == [view.holder] * bool(view.trick)
            assert {order[i] for i in ones(part["played"])} == {each.seat for each in view.trick}
            for _, player, laid in view.trick:
                shown = cards(part["trick"][order.index(player)])
                assert set(laid) - {None} <= shown <= set(laid) | cards(part["returned"])
        if rules.to > 1:
            to_go = [rules.to - view.score_before[rules.side_of(each)] for each in sides]
            assert (part["to_go"].sum(axis=1).tolist(), part["value"].sum()) == (to_go, view.value)
        if rules.raises:
            raisers = [rules.side_of(order[i]) for i in ones(part["raiser"])]
            assert (raisers or [None]) == [view.last_raiser]
            assert (part["offered"], part["crawford"]) == (bool(view.offer), view.is_crawford)


def swaps(rules, count):
    """Pairs of matches that a seat cannot tell apart, with that seat."""
    rng = random.Random(2)
    for match in positions(rules, count):
        seat = rng.randrange(rules.seats)
        if match.turn is not None and (other := match_twin(match, seat, rng)):
            yield match, other, seat


def told(view):
    arrays = envs.observe(view), envs.action_mask(view)
    return *map(bytes, arrays), position_text(view), history_text(view)


@each_game
def test_nothing_that_a_seat_is_told_changes_when_hidden_cards_are_swapped(rules):
    pairs = list(swaps(rules, 100))
    assert len(pairs) > 30
    assert all(told(match.view(seat)) == told(other.view(seat)) for match, other, seat in pairs)
    # The swaps are real: the next seat, were it asked instead, would notice.
    leaks = [(match, other, rules.seat_after(seat)) for match, other, seat in pairs]
    assert any(told(match.view(seat)) != told(other.view(seat)) for match, other, seat in leaks)


@each_game
def test_every_step_of_the_batch_agrees_with_the_rules(rules):
    env, rng = BatchEnv(4, rules=rules), np.random.default_rng(1)
    step, ended, unseen = env.reset(), 0, 0
    matches = [env.match(table) for table in range(env.size)]
    for _ in range(250):
        actions = random_actions(step, rules, rng)
        before, step = step, env.step(actions)
        for table, match in enumerate(matches):
            view = match.view(match.turn)
            assert before.seats[table] == match.turn
            assert (before.observations[table] == envs.observe(view)).all()
            assert (before.masks[table] == envs.action_mask(view)).all()
            after = match.play(envs.from_number(actions[table], view))
            if after.needs_deck:
                present = env.match(table).present
                if present.opening.number != after.present.following.number or step.dones[table]:
                    matches[table] = env.match(table)  # a deal ended as it was dealt, unseen
                    unseen += 1
                    continue
                after = after.deal(present.deal.deck)
            assert step.dones[table] == (after.winners is not None)
            assert env.rewards_by_seat()[table].tolist() == rewards(after)
            assert step.rewards[table] == rewards(after)[match.turn]
            ended += after.winners is not None
            matches[table] = after if after.winners is None else env.match(table)
    assert ended >= 4
    assert unseen <= (3 if rules.preset.has_bura else 0)


def test_three_sides_share_the_stakes():
    rules, rng = Rules.parse("burkozel seats=3 to=6"), np.random.default_rng(1)
    env, paid = BatchEnv(100, rules=rules), set()
    step = env.reset()
    for _ in range(200):
        step = env.step(random_actions(step, rules, rng))
        paid |= {tuple(sorted(row)) for row in env.rewards_by_seat()[step.dones].tolist()}
    assert {(-1, -1, 2), (-1, 0.5, 0.5)} <= paid <= {(-1, -1, 2), (-1, 0.5, 0.5), (0, 0, 0)}


@each_game
@pytest.mark.parametrize("opponent", bots.names())
def test_an_opponent_has_every_side_but_yours_which_changes_with_each_match(rules, opponent):
    env, rng = BatchEnv(24, opponent=opponent, rules=rules), np.random.default_rng(2)
    step, sides = env.reset(), np.arange(24) % rules.sides
    for _ in range(40):
        assert (step.seats % rules.sides == sides).all()
        step = env.step(random_actions(step, rules, rng))
        assert (step.rewards == env.rewards_by_seat()[np.arange(24), sides]).all()
        assert (env.rewards_by_seat().sum(axis=1) == 0).all()
        sides = (sides + step.dones) % rules.sides
    assert (sides != np.arange(24) % rules.sides).any()
    for table in range(4):
        match = env.match(table)
        assert (step.observations[table] == envs.observe(match.view(match.turn))).all()


@each_game
def test_steady_plays_there_as_it_always_does(rules):
    env, rng = BatchEnv(4, opponent="steady", rules=rules), np.random.default_rng(3)
    step, steady, checked = env.reset(), bots.get("steady"), 0
    for _ in range(15):
        matches, actions = list(map(env.match, range(4))), random_actions(step, rules, rng)
        step = env.step(actions)
        for table, match in enumerate(matches):
            view = match.view(match.turn)
            match = match.play(envs.from_number(actions[table], view))
            while match.turn is not None and rules.side_of(match.turn) != view.side:
                match = match.play(steady.choose(match.view(match.turn), 0))
            if match.turn is not None:
                assert env.match(table) == match
                checked += 1
    assert checked > 30


def test_the_champion_plays_there_as_it_always_does_to_the_last_card():
    rules, rows = Rules.parse("georgian5 to=1"), np.arange(6)
    env, answer = BatchEnv(6, rules=rules), find_opponent("champion", rules)
    env.reset()
    for keys in np.arange(30 * 6).reshape(30, 6):
        views = [match.view(match.turn) for match in map(env.match, rows)]
        chosen = map(bots.get("champion").choose, views, keys.tolist())
        numbers = list(map(envs.to_number, chosen, views))
        assert answer(env._tables, rows, keys).tolist() == numbers  # five cards need no packing
        env.step(numbers)


def test_reset_clears_the_score_and_takes_the_first_decks():
    rules, rng = Rules.parse("georgian3"), np.random.default_rng(4)
    env, deck = BatchEnv(1, rules=rules), random.Random(1).sample(rules.pack, 20)
    step = env.reset()
    while not any(env.match(0).score):
        step = env.step(random_actions(step, rules, rng))
    env.reset(decks=[deck])
    assert env.match(0) == Match.start(rules).deal(deck)
