"""The bots that play every game: what they may see, and that they never change."""

from collections import Counter
from hashlib import sha256
from itertools import islice

import pytest

from bura import Match, Rules, UnsupportedRules, bots, fair
from bura.bots.v2.shipped import WEIGHTS
from bura.rules.presets import PRESETS, SHORT_PACK
from tests.bots.test_every_bot import run_python
from tests.reference import FAMILY, random_match, stacked
from tests.seeds import seeded
from tests.swap import match_twin

# One for each model, and for each of its options.
GAMES = [
    *("standard to=7 raises=on", "standard to=3 raises=on bura_wins=trick", "georgian3"),
    *("georgian5", "georgian5 seats=4 to=5", "burkozel", "burkozel discards=open to=5"),
    *("burkozel seats=3", "burkozel seats=4", "georgian3 to=1", "georgian5 to=3 raises=off"),
]
# A released bot's play never changes. If one of these does, release a new version instead.
FINGERPRINTS = {
    "champion@2": "9c85adf9c2129fe8",
    "sharp@2": "fd37a424f81f7fd7",
    "rollout@1": "72caaba4fa00af51",
    "thresholds@1": "e48329d33b2ba44e",
}


def choices(bot, rules):
    """Its choice at every turn. A fifth of the turns go to the novice, to reach odd positions."""
    novice, seeds = bots.get("novice@1"), [fair.HOUSE_SEED] * rules.seats
    for game in range(1000):
        match, secret = Match.start(rules), bytes([game]) * 32
        while match.winners is None:
            if match.needs_deck:
                match = match.deal(fair.deck(secret, seeds, rules, len(match.deals) + 1))
                continue
            view, seed = match.view(match.turn), fair.action_seed(secret, seeds, match.action_count)
            choice = bot.choose(view, seed)
            yield str(choice)
            match = match.play(choice if seed % 5 else novice.choose(view, seed))


def fingerprint(name):
    bot, decisions = bots.get(name), 60 if name.startswith("rollout") else 400
    known = [rules for rules in map(Rules.parse, GAMES) if bots.knows(bot, rules)]
    made = [",".join(islice(choices(bot, rules), decisions)) for rules in known]
    return sha256(";".join(made).encode()).hexdigest()[:16]


def changed_by_hidden_cards(choose, rules):
    rng, swapped, changed = seeded(1), 0, 0
    while swapped < 40:
        for match in random_match(rng, rules):
            if match.turn is None or rng.random() > 0.25:
                continue
            if other := match_twin(match, match.turn, rng):
                seed = rng.getrandbits(64)
                assert choose(match, seed) in match.legal_actions()
                changed += choose(match, seed) != choose(other, seed)
                swapped += 1
    return changed


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_a_released_bot_plays_every_game_as_it_always_has(name):
    assert fingerprint(name) == FINGERPRINTS[name]


def test_the_champion_plays_the_same_with_other_matrix_code_and_threads_and_no_compiler():
    code = """if True:
        from tests.bots.test_family import *
        import json, sys
        found = fingerprint("champion@2")
        print(json.dumps([found, [name for name in ("numba", "torch") if name in sys.modules]]))
    """
    found = run_python(code, OPENBLAS_CORETYPE="Nehalem", OPENBLAS_NUM_THREADS="3")
    assert found == [FINGERPRINTS["champion@2"], []]


@pytest.mark.parametrize("rules", FAMILY, ids=str)
def test_no_choice_depends_on_hidden_cards_not_even_a_partners(rules):
    seated = [bot for bot in map(bots.get, FINGERPRINTS) if bots.knows(bot, rules)]

    def choose(match, seed):
        return seated[seed % len(seated)].choose(match.view(match.turn), seed)

    assert changed_by_hidden_cards(choose, rules) == 0


def test_the_swap_test_catches_a_look_at_a_partners_hand():
    def peek(match, seed):
        legal, hand = match.legal_actions(), match.view((match.turn + 2) % 4).hand
        return legal[sum(card.rank for card in hand) % len(legal)]

    assert changed_by_hidden_cards(peek, Rules.parse("burkozel seats=4 to=2")) > 0


@pytest.mark.parametrize("name", ["champion", "sharp"])
@pytest.mark.parametrize("rules", ["standard", "bura_wins=trick", "to=3"])
def test_without_raises_standard_is_played_as_it_was_and_by_the_first_version(name, rules):
    rules, first = Rules.parse(rules), bots.get(f"{name}@1")
    assert list(islice(choices(bots.get(name), rules), 200)) == list(
        islice(choices(first, rules), 200)
    )
    assert bots.get(name, rules) is first
    assert bots.get(f"{name}@2", rules).name == f"{name}@2"


@pytest.mark.parametrize("rules", ["to=7 raises=on", "georgian3", "georgian5 seats=4"])
def test_the_champion_makes_every_call(rules):
    rules = Rules.parse(rules)
    assert bots.get("champion", rules) is bots.get("champion@2")
    made = Counter(islice(choices(bots.get("champion"), rules), 1500))
    assert min(made["raise"], made["accept"], made["fold"]) > 0


def test_the_champion_raises_before_a_sure_claim_and_then_makes_it():
    deck = stacked("Tc Kc 6d", "Ah Th 7d", "6h", stock="7c 7s 8d 8s")
    match = Match.start(Rules.parse("to=7 raises=on")).deal(deck)
    sure = match.play("lead Kc Tc").play("beat Th Ah")
    accepted = sure.play("raise").play("accept")
    for bot in map(bots.get, ("champion", "sharp", "thresholds")):
        for seed in range(20):
            assert bot.choose(sure.view(1), seed).kind == "raise"
            assert bot.choose(accepted.view(1), seed).kind == "claim"


def test_a_game_that_no_model_has_learned_is_refused_by_name(monkeypatch):
    for name in ("short", "burkozel"):
        monkeypatch.setitem(PRESETS, name, PRESETS["burkozel"]._replace(pack=SHORT_PACK))
        rules = Rules.parse(name)
        with pytest.raises(UnsupportedRules, match=f"champion@2 does not know the rules '{name}'"):
            bots.get("champion").choose(Match.start(rules).deal(rules.pack).view(0), 1)


def test_the_weights_stay_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.npz")) < 10_000_000
