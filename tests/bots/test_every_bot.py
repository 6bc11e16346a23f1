import json
import os
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256

import pytest

from bura import Deal, Rules, bots
from bura.rules.cards import PACK
from tests.reference import played, random_deals, read_lines, stacked
from tests.seeds import FRESH_SEED, seeded
from tests.swap import twin

# A released bot's play never changes. If one of these does, release a new version instead.
FINGERPRINTS = {
    "novice@1": "d5f2d021951ed998",
    "steady@1": "6c964edf2ea39693",
    "sharp@1": "f7dbee77763d419a",
    "ismcts@1": "125d776ea6c15892",
    "orderless@1": "cde73a7168c6efd8",
    "champion@1": "d14129569494cb39",
}


def fingerprint(name):
    """A digest of the bot's choices in the reference deals. The slow search takes a part."""
    bot, choices = bots.get(name), []
    for case in read_lines("deals.jsonl")[:: 25 if name.startswith("ismcts") else 3]:
        deal = Deal.from_deck(case["deck"], Rules(bura_wins=case["bura_wins"]))
        for step in case["steps"]:
            seed = len(choices) * 0x9E3779B97F4A7C15 % 2**64
            choices.append(str(bot.choose(deal.view(deal.turn), seed)))
            deal = deal.play(step["action"])
    return sha256(",".join(choices).encode()).hexdigest()[:16]


def choices_that_change_with_the_hidden_cards(choose):
    rng, swapped, changed = seeded(1), 0, 0
    for rules in (Rules(), Rules(bura_wins="trick")) * 4:
        for deal in list(random_deals(rng, rules))[:-1]:
            if other := twin(deal, deal.turn, rng):
                seed = rng.getrandbits(64)
                assert choose(deal, seed) in deal.legal_actions()
                changed += choose(deal, seed) != choose(other, seed)
                swapped += 1
    assert FRESH_SEED or swapped > 80
    return changed


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_a_released_bot_plays_as_it_always_has(name):
    assert bots.get(name).name == name
    assert fingerprint(name) == FINGERPRINTS[name]


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_no_choice_depends_on_the_hidden_cards(name):
    def choose(deal, seed):
        return bots.get(name).choose(deal.view(deal.turn), seed)

    assert choices_that_change_with_the_hidden_cards(choose) == 0


def test_the_swap_test_catches_a_bot_that_peeks():
    def peek(deal, seed):
        their_card = next(iter(deal.view(1 - deal.turn).hand), PACK[0])
        return deal.legal_actions()[their_card.rank % len(deal.legal_actions())]

    assert choices_that_change_with_the_hidden_cards(peek) > 0


def test_the_champion_plays_the_same_with_other_matrix_code_and_threads():
    code = "from tests.bots.test_every_bot import *; print(json.dumps(fingerprint('champion@1')))"
    found = run_python(code, OPENBLAS_CORETYPE="Nehalem", OPENBLAS_NUM_THREADS="3")
    assert found == FINGERPRINTS["champion@1"]


def test_the_ladder_plays_without_a_compiler_and_is_listed_without_numpy():
    code = f"""if True:
        import json, sys
        import bura, bura.bots as bots
        view = bura.Deal.from_deck({stacked("6c 7d 8s", "9c Jd Qs", "6h")!r}).view(0)
        heavy = lambda: [name for name in ("numpy", "numba", "torch") if name in sys.modules]
        [bots.strength(name) for name in bots.names()], bots.get("steady").choose(view, 1)
        listed = heavy()
        [bots.get(name).choose(view, 1) for name in bots.names()], bura.kernel.claim_chance(view)
        print(json.dumps([listed, heavy()]))
    """
    assert run_python(code) == [[], ["numpy"]]


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_a_bot_takes_any_whole_number_as_a_seed(name):
    view = played(stacked("6c 7d 8s", "9c Jd Qs", "6h")).view(0)
    for seed in (0, -1, 2**63, 2**64 - 1, 2**200):
        assert bots.get(name).choose(view, seed) in view.legal


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_a_bot_refuses_to_choose_off_turn(name):
    view = played(stacked("6c 7d 8s", "9c Jd Qs", "6h")).view(0)
    with pytest.raises(ValueError, match="not their turn"):
        bots.get(name).choose(replace(view, legal=(), turn=1), 1)


def test_the_ladder_is_listed_weakest_first():
    assert bots.names() == ("novice", "steady", "sharp", "champion")
    strengths = [bots.strength(name) for name in bots.names()]
    assert strengths == sorted(strengths)


def test_a_bare_name_is_the_newest_version():
    assert bots.get(" Champion ") is bots.get("champion@2")


@pytest.mark.parametrize("name", ["", "champ", "champion@3", "champion@"])
def test_an_unknown_name_is_answered_with_the_known_ones(name):
    with pytest.raises(bots.UnknownBot, match="choose from novice, steady"):
        bots.get(name)
