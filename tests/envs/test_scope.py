"""The environments know a single deal of `standard`, and name any other rules."""

import pytest

from bura import Deal, Match, Rules, UnsupportedRules, envs
from bura.envs.batch import BatchEnv
from tests.decks import TRUE_CLAIM

UNKNOWN = [Rules.parse(text) for text in ("to=3", "to=7 raises=on", "georgian3 to=1", "burkozel")]

each_unknown = pytest.mark.parametrize("rules", UNKNOWN, ids=str)


def refusing(who, rules):
    return pytest.raises(UnsupportedRules, match=f"envs.{who} does not know the rules '{rules}'")


@each_unknown
def test_no_view_of_other_rules_is_turned_into_numbers(rules):
    view = Match.start(rules).deal(rules.pack[::2] + rules.pack[1::2]).view(0)
    for name, arguments in [
        ("observe", ()),
        ("action_mask", ()),
        ("to_number", ("claim",)),
        ("from_number", (16,)),
    ]:
        with refusing(name, rules):
            getattr(envs, name)(*arguments, view)


@each_unknown
def test_the_batched_environment_refuses_them(rules):
    with refusing("batch", rules):
        BatchEnv(1, rules=rules)


@each_unknown
def test_pettingzoo_refuses_them(rules):
    pytest.importorskip("pettingzoo")
    with refusing("pettingzoo", rules):
        envs.pettingzoo.env(rules=rules)


@pytest.mark.parametrize("params", [{"to": 3}, {"name": "burkozel"}])
def test_openspiel_refuses_them(params):
    pytest.importorskip("pyspiel")
    with refusing("openspiel", Rules(**params)):
        envs.openspiel.BuraGame(params)


def test_an_agent_sees_the_first_leader_as_seat_0_as_it_did_in_training():
    usual, turned = Deal.from_deck(TRUE_CLAIM), Deal.from_deck(TRUE_CLAIM, leader=1)
    assert (envs.observe(turned.view(1)) == envs.observe(usual.view(0))).all()


def test_the_released_shapes_do_not_grow_with_the_rule_book():
    assert (envs.ACTIONS, envs.OBSERVATION_SIZE) == (24, 355)
    pytest.importorskip("pyspiel")
    assert envs.openspiel.BuraGame().information_state_tensor_size() == 4618
