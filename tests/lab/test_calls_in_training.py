"""What self-play adds so that bluffs are tried, and so that the calls settle."""

import numpy as np
import pytest

pytest.importorskip("torch")

from bura import Rules, bots
from bura.bots.v2.shipped import model_for
from bura.kernel.moves import RAISE, packed
from bura.lab.players import seat
from bura.lab.training import models
from bura.lab.training.experience import Playground
from bura.lab.training.hardware import training_hardware
from bura.lab.training.magnet import Magnet
from bura.lab.training.recipe import Recipe, choose_recipe

RULES = Rules.parse("to=7 raises=on")
RAISING = packed(RAISE, RULES.hand_size)


def recipe_with(**numbers):
    shares = {"single_deal_share": 0, "opponent_share": 0}
    return Recipe(decisions=1, rules=RULES, plays_matches=True, tables=64, **shares, **numbers)


def chances_to_raise(recipe, progress=0.0):
    model, steady = model_for(RULES, "test"), seat(bots.get("steady"), RULES)
    policy, critic = map(models.from_network, (model.policy, model.critic))
    with training_hardware(1) as hardware:
        playground = Playground(recipe, model.layout, steady, np.random.default_rng(1), hardware)
        decisions, _ = playground.play(policy, critic, model.table, progress)
    return decisions._make(column[decisions.is_open[:, RAISING]] for column in decisions)


def magnets_gradient(recipe, batch, added_to_raise, reward_of_raise):
    """By the logits, for a policy that has moved that far from its magnet. And its chances."""
    model = model_for(RULES, "test")
    policy = models.from_network(model.policy)
    logits = models.run(policy, batch.features)[:, model.layout.policy].detach()
    logits[:, RAISING] += added_to_raise
    log_chances = models.log_chances_of(logits.requires_grad_(), batch.is_open)
    rewards = logits.new_zeros(logits.shape)
    rewards[:, RAISING] = reward_of_raise
    Magnet(policy, model.layout, recipe).gain(batch, log_chances, rewards).backward()
    return logits.grad, log_chances.detach().exp()


def test_some_raises_are_forced_at_first_and_none_at_the_end():
    recipe = recipe_with(forced_raises=0.5)
    first, last = (
        (chances_to_raise(recipe, progress).is_open.sum(1) == 1).float().mean()
        for progress in (0.0, 1.0)
    )
    assert 0.4 < first < 0.65
    assert last < 0.1  # before a sure claim


@pytest.mark.parametrize("moved", [-1.0, 1.0])
def test_the_magnet_pulls_a_call_back_and_takes_no_side_among_the_cards(moved):
    recipe = recipe_with(magnet_pull=0.05)
    batch = chances_to_raise(recipe)
    gradient, chances = magnets_gradient(recipe, batch, moved, 0.0)
    is_mixed = (chances[:, RAISING] - 0.5).abs() < 0.45
    is_mixed &= batch.is_open[:, :RAISING].any(1)
    assert is_mixed.sum() > 20
    assert (gradient[is_mixed, RAISING] * moved < 0).all()
    cards, shares = gradient[is_mixed, :RAISING], chances[is_mixed, :RAISING]
    in_proportion = cards.sum(1, keepdim=True) * shares / shares.sum(1, keepdim=True)
    assert cards.numpy() == pytest.approx(in_proportion.numpy(), abs=1e-5)


def test_a_bluff_that_pays_gets_a_gradient_however_rare_it_is():
    recipe = recipe_with(magnet_pull=0.0)
    batch = chances_to_raise(recipe)
    gradient, chances = magnets_gradient(recipe, batch, -8.0, 0.5)
    is_rare = chances[:, RAISING] < 1e-4
    assert is_rare.sum() > 20
    assert gradient[is_rare, RAISING].numpy() == pytest.approx(0.05, abs=0.001)


def test_only_self_play_that_goes_on_with_raises_has_these():
    def has_them(rules, exploits=False, is_head_started=True):
        wanted = Recipe(decisions=1, rules=Rules.parse(rules), plays_matches=True)
        recipe = choose_recipe(wanted, exploits=exploits, is_head_started=is_head_started)
        return recipe.magnet_pull > 0 and recipe.forced_raises > 0

    assert has_them("to=7 raises=on")
    assert not has_them("to=7 raises=on", exploits=True)
    assert not has_them("to=7 raises=on", is_head_started=False)
    assert not has_them("burkozel")
