import pickle
import random
from itertools import pairwise

import pytest

from bura import Match, Record, Rules, bots, envs
from bura.envs.batch import BatchEnv
from bura.rules.cards import PACK, parse_cards
from tests.decks import DEALT_MOSCOW, TRUE_CLAIM
from tests.envs import test_family
from tests.envs.test_family import each_game
from tests.reference import played, random_deals, read_lines
from tests.swap import match_twin, twin

pyspiel = pytest.importorskip("pyspiel")
openspiel = envs.openspiel


def load(bura_wins="deal"):
    return pyspiel.load_game(f"python_bura(bura_wins={bura_wins})")


def state_of(deal):
    state = load(deal.rules.bura_wins).new_initial_state()
    for card in deal.deck:
        state.apply_action(PACK.index(card))
    for action in deal.actions:
        state.apply_action(state.string_to_action(str(action)))
    return state


def positions(count):
    rng = random.Random(1)
    for number in range(count):
        yield from random_deals(rng, Rules(bura_wins=("deal", "trick")[number % 2]))


def told(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
        [(n, state.action_to_string(player, n)) for n in state.legal_actions(player)],
    )


@pytest.mark.parametrize("bura_wins", ["deal", "trick"])
def test_it_passes_the_random_sim_test(bura_wins):
    pyspiel.random_sim_test(load(bura_wins), num_sims=30, serialize=True, verbose=False)


def test_it_agrees_with_the_reference_deals():
    for case in read_lines("deals.jsonl"):
        state = load(case["bura_wins"]).new_initial_state()
        for left, card in zip(range(36, 0, -1), case["deck"].split(), strict=True):
            number = [str(known) for known in PACK].index(card)
            assert dict(state.chance_outcomes())[number] == 1 / left
            state.apply_action(number)
        for step in case["steps"]:
            legal = {state.action_to_string(number): number for number in state.legal_actions()}
            assert (state.current_player(), set(legal)) == (step["turn"], set(step["legal"]))
            assert step["hands"][step["turn"]] in state.observation_string()
            state.apply_action(legal[step["action"]])
        assert state.is_terminal()
        assert state.returns() == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[case["result"]["winner"]]


def test_a_deal_that_ends_as_it_is_dealt_is_terminal_after_the_shuffle():
    state = state_of(played(DEALT_MOSCOW))
    assert (state.is_terminal(), state.returns()) == (True, [1, -1])


def test_the_longest_deal_fits_the_stated_length_and_the_tensor():
    longest = 0
    for seed in range(20):
        deal = played(random.Random(seed).sample(PACK, 36))
        while deal.result is None:
            deal = deal.play(deal.legal_actions()[0])
        assert sum(state_of(deal).information_state_tensor(0)) > 0
        longest = max(longest, len(deal.actions))
    assert longest == load().max_game_length()


def test_nothing_that_a_player_is_told_changes_when_hidden_cards_are_swapped():
    rng, swapped = random.Random(2), 0
    for deal in positions(10):
        player = rng.randrange(2)
        if deal.result is None and (other := twin(deal, player, rng)):
            state, other_state = state_of(deal), state_of(other)
            assert told(state, player) == told(other_state, player)
            assert str(state) != str(other_state)
            swapped += 1
    assert swapped > 80


def test_an_information_state_recalls_every_earlier_one():
    rng = random.Random(3)
    for _ in range(5):
        texts = [state_of(deal).information_state_string(1) for deal in random_deals(rng)]
        assert len(set(texts)) == len(texts)
        assert all(later.startswith(text) for text, later in pairwise(texts))


def test_the_tensor_recalls_an_order_of_play_that_the_observation_forgets():
    first = state_of(played(TRUE_CLAIM, "lead Ts", "discard 7c", "lead As", "discard Tc"))
    second = state_of(played(TRUE_CLAIM, "lead As", "discard 7c", "lead Ts", "discard Tc"))
    assert first.observation_tensor(0) == second.observation_tensor(0)
    assert first.observation_string(0) == second.observation_string(0)
    assert first.information_state_tensor(0) != second.information_state_tensor(0)


def test_a_resampled_state_differs_only_in_what_the_player_cannot_know():
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    for deal in positions(4):
        state = state_of(deal)
        for player in (0, 1):
            world = state.resample_from_infostate(player, sampler)
            assert told(world, player) == told(state, player)
            assert len(world.history()) == len(state.history())
            if deal.result is None and deal.view(0).stock > 10:
                assert world.deal.deck != deal.deck


def test_a_resampled_state_does_not_depend_on_the_true_hidden_cards():
    deal = played(TRUE_CLAIM, "lead Ts As", "discard Tc Td")
    states = [state_of(each) for each in (deal, twin(deal, 0, random.Random(4)))]
    worlds = [state.resample_from_infostate(0, lambda: 0.5) for state in states]
    assert worlds[0].history() == worlds[1].history()


def test_resampling_during_the_shuffle_draws_other_cards():
    state = load().new_initial_state()
    for number in range(5):
        state.apply_action(number)
    history = state.resample_from_infostate(0, lambda: 0.5).history()
    assert len(history) == 5
    assert history != state.history()


def test_a_game_and_a_state_survive_serialising_and_pickling():
    state = state_of(played(TRUE_CLAIM, "lead Ts As", bura_wins="trick"))
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    for copy in (pyspiel.deserialize_game_and_state(text)[1], pickle.loads(pickle.dumps(state))):
        assert (copy.deal, copy.history()) == (state.deal, state.history())
    assert pickle.loads(pickle.dumps(load("trick"))).rules == Rules(bura_wins="trick")
    assert Record.parse(str(state)).replay() == state.deal


def test_our_bots_play_there_as_they_do_here():
    deal, steady = played(TRUE_CLAIM), bots.get("steady")
    state = state_of(deal)
    returns = pyspiel.evaluate_bots(state, [openspiel.BuraBot("steady") for _ in (0, 1)], 1)
    while deal.result is None:
        deal = deal.play(steady.choose(deal.view(deal.turn), 0))
    assert (state.deal, returns[deal.result.winner]) == (deal, 1)


def test_misuse_is_refused_with_its_cause():
    with pytest.raises(ValueError, match="bura_wins is deal or trick"):
        load("game")
    state = load().new_initial_state()
    state.apply_action(0)
    with pytest.raises(ValueError, match="outcome 0 is not a card that is left"):
        state.apply_action(0)
    with pytest.raises(ValueError, match="nobody's turn"):
        openspiel.BuraBot("steady").step(state)
    with pytest.raises(ValueError, match="action 3 is not legal"):
        state_of(played(TRUE_CLAIM)).apply_action(3)


def game_of(rules):
    return pyspiel.load_game("python_bura", {"game": rules.name, **rules.options})


def random_states(rules, rng):
    """Every state of one match, but for most of each shuffle. Deals mostly run long."""
    state = game_of(rules).new_initial_state()
    while not state.is_terminal():
        numbers, was_shuffling = state.legal_actions(), state.is_chance_node()
        weights = [0.1 if state.action_to_string(n) in ("claim", "fold") else 1 for n in numbers]
        state = state.child(rng.choices(numbers, weights)[0])
        if not (was_shuffling and state.is_chance_node()) or rng.random() < 0.05:
            yield state


def state_at(match):
    state = game_of(match.rules).new_initial_state()
    for each in match.deals:
        for card in each.deal.deck:
            state.apply_action(PACK.index(card))
        for action in each.actions:
            state.apply_action(state.string_to_action(str(action)))
    return state


@each_game
def test_every_game_passes_the_random_sim_test(rules):
    game = pyspiel.load_game(str(game_of(rules)))
    assert (game.rules, game.num_players()) == (rules, rules.seats)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_an_option_that_is_left_out_has_the_games_own_default():
    assert pyspiel.load_game("python_bura(game=georgian5)").rules == Rules.parse("georgian5")
    with pytest.raises(ValueError, match="burkozel has no option"):
        pyspiel.load_game("python_bura(game=burkozel,raises=on)")


def test_it_agrees_with_the_reference_matches():
    cases = [case for case in read_lines("matches.jsonl") if case["deals"][0]["leader"] == 0]
    assert len(cases) > 10
    for case in cases:
        state = game_of(Rules.parse(case["rules"])).new_initial_state()
        for deal in case["deals"]:
            for card in parse_cards(deal["deck"]):
                state.apply_action(PACK.index(card))
            for seat, legal, action in deal["steps"]:
                assert (state.current_player(), len(state.legal_actions())) == (seat, legal)
                state.apply_action(state.string_to_action(action))
        assert state.is_terminal()
        assert sum(state.returns()) == 0
        assert [seat for seat, paid in enumerate(state.returns()) if paid > 0] == case["winners"]


@each_game
def test_the_three_environments_agree(rules):
    pytest.importorskip("pettingzoo")
    batch, zoo, rng = BatchEnv(1, rules=rules), envs.pettingzoo.env(rules=rules), random.Random(1)
    deck = random.Random(1).sample(rules.pack, len(rules.pack))
    step, state = batch.reset(decks=[deck]), state_at(Match.start(rules).deal(deck))
    zoo.reset(options={"deck": deck})
    assert state.current_player() == 0
    while state.current_player() >= 0:
        seen, legal = zoo.last()[0], state.legal_actions()
        assert step.observations[0].tolist() == seen["observation"].tolist()
        assert step.observations[0].tolist() == state.observation_tensor()
        assert test_family.ones(step.masks[0]) == test_family.ones(seen["action_mask"]) == legal
        number = rng.choice([n for n in legal if state.action_to_string(n) != "claim"])
        step, state = batch.step([number]), state.child(number)
        zoo.step(number)
    if state.is_terminal():
        assert batch.rewards_by_seat()[0].tolist() == list(zoo.rewards.values()) == state.returns()


@each_game
def test_no_game_tells_a_player_of_a_hidden_card_or_draws_worlds_by_one(rules):
    rng, swapped = random.Random(2), 0
    for state in list(random_states(rules, rng))[:90:4]:
        player = rng.randrange(rules.seats)
        if state.current_player() >= 0 and (other := match_twin(state.match, player, rng)):
            other_state = state_at(other)
            assert told(state, player) == told(other_state, player)
            worlds = [x.resample_from_infostate(player, lambda: 0.5) for x in (state, other_state)]
            assert worlds[0].history() == worlds[1].history()
            swapped += 1
    assert swapped > 3


@each_game
def test_any_state_of_a_match_is_resampled_saved_and_recalled(rules):
    rng, changed = random.Random(3), 0
    states = list(random_states(rules, rng))
    for state in [*rng.sample(states, 20), states[-1]]:
        player = rng.randrange(rules.seats)
        world = state.resample_from_infostate(player, rng.random)
        # At a chance node OpenSpiel gives the outcomes as anybody's legal actions.
        known = 4 if state.is_chance_node() else None
        assert told(world, player)[:known] == told(state, player)[:known]
        assert len(world.history()) == len(state.history())
        changed += world.history() != state.history()
        copy = pickle.loads(pickle.dumps(state))
        assert (copy._position, copy.history()) == (state._position, state.history())
        if state.match.deals:
            assert Record.parse(str(state)).match() == state.match
    assert changed > 10
    texts = [state.information_state_string(1) for state in states if state.match.deals]
    assert all(later.startswith(text) for text, later in pairwise(texts))


@each_game
def test_the_longest_deal_of_every_game_fits_the_tensor(rules):
    """Every raise, and then each card played singly."""
    rules = Rules.parse(f"{rules.name} seats={rules.seats} to=21") if rules.raises else rules
    rng, longest = random.Random(4), 0
    for _ in range(12):
        match = Match.start(rules).deal(rng.sample(rules.pack, len(rules.pack)))
        while legal := match.legal_actions():
            calls = [x for kind in ("accept", "raise") for x in legal if x.kind == kind]
            match = match.play((calls or legal)[0])
        assert sum(state_at(match).information_state_tensor(0)) > 0
        longest = max(longest, match.action_count)
    assert 0 <= game_of(rules).max_game_length() / (100 if rules.to > 1 else 1) - longest <= 4
