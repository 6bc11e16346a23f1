import json
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch")
pytest.importorskip("matplotlib")

import torch

from bura import Rules, bots
from bura.bots.batched import batched_bot
from bura.bots.network import UNIT
from bura.bots.v1.features import FEATURES, POSITION_FEATURES
from bura.bots.v1.layout import LAYOUT
from bura.lab.arena import play_match
from bura.lab.entrants import load_bot
from bura.lab.training import models
from bura.lab.training.recipe import Recipe
from bura.lab.training.run import Run

STEADY = bots.get("steady")
SMALL = {"policy_widths": (32,), "critic_widths": (32,), "tables": 128, "steps": 8, "batch": 256}
SETTLING = {"magnet_pull": 0.05, "magnet_moves": 1, "forced_raises": 0.03}


def weights(path):
    return np.concatenate([layer.ravel() for layer in load_bot("any", Path(path)).network.layers])


def for_matches(rules, **numbers):
    shares = {"single_deal_share": 0.3, "opponent_share": 0.1}
    return Recipe(rules=Rules.parse(rules), plays_matches=True, **(SMALL | shares | numbers))


def test_a_little_self_play_beats_steady(tmp_path):
    run = Run(tmp_path, Recipe(decisions=200_000, opponent_share=0, checkpoints=1, **SMALL), STEADY)
    run.train(lambda rounds: None)
    learner = load_bot("learner", run.weights)
    assert play_match(learner, STEADY, 4000, seed=1).interval[0] > 0.5


@pytest.mark.parametrize("rules", ["georgian3", "burkozel seats=3"])
def test_it_does_in_other_games_and_learns_that_a_lead_in_the_match_is_good(tmp_path, rules):
    recipe = for_matches(rules, decisions=250_000, checkpoints=1)
    run, game = Run(tmp_path, recipe, STEADY), recipe.rules
    run.train(lambda rounds: None)
    learner = load_bot("learner", run.weights)
    assert play_match(learner, STEADY, 6000, 1, game.single_deal).interval[0] > 1 / game.sides
    near, far = learner.model.table[0, 0, [2, 5], 3, -1]
    assert near > far if game.sides == 2 else near < far  # there, the score is penalties


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(decisions=3 * 1024, **SMALL),
        for_matches("georgian5 seats=4", decisions=3 * 1024, **SETTLING),
    ],
    ids=["standard", "georgian5"],
)
def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, recipe):
    counted = []

    def interrupt(rounds):
        counted.append(rounds)
        if sum(counted) == 2:
            raise KeyboardInterrupt

    whole, broken = (Run(tmp_path / name, recipe, STEADY) for name in ("whole", "broken"))
    whole.train(lambda rounds: None)
    with pytest.raises(KeyboardInterrupt):
        broken.train(interrupt)
    assert (weights(broken.weights) != weights(whole.weights)).any()
    counted.clear()
    broken.train(counted.append)
    assert counted == [1, 1, 1]
    assert (weights(broken.weights) == weights(whole.weights)).all()


def test_threads_change_nothing_that_is_played(tmp_path):
    recipe = for_matches("burkozel", decisions=1024)
    runs = [Run(tmp_path / str(threads), recipe, STEADY, threads=threads) for threads in (1, 3)]
    for run in runs:
        run.train(lambda rounds: None)
    one, three = (load_bot("learner", run.weights).model.table for run in runs)
    assert (one == three).all()


@pytest.mark.parametrize(
    ("logit", "target", "slope"),
    [(0, 1.5, -1), (0, -0.5, 1), (20, 1.5, 0), (-20, -0.5, 0), (20, 0.25, 0.75)],
)
def test_a_target_out_of_range_pulls_only_until_the_answer_is_sure(logit, target, slope):
    logits = torch.tensor([float(logit)], requires_grad=True)
    models.chance_loss(logits, torch.tensor([target]), torch.ones(1)).sum().backward()
    assert logits.grad.item() == pytest.approx(slope, abs=1e-6)


def test_whole_numbers_give_what_pytorch_gives():
    network = bots.get("champion@1").network
    features = np.random.default_rng(1).integers(0, 2, (50, FEATURES), np.uint8) * 8
    model = models.from_network(network)
    floats = models.run(model, features).detach().numpy()
    assert network.outputs(features, slice(LAYOUT.outputs)) / UNIT == pytest.approx(floats, abs=0.1)
    assert all(map(np.array_equal, models.to_network(model).layers, network.layers))


def test_the_command_writes_weights_that_the_arena_takes_and_a_plot(bura, refusal):
    report = json.loads(bura("train run --decisions 1 --orderless --json").stdout)
    assert load_bot("run", Path(report["weights"])).network.inputs == POSITION_FEATURES
    assert Path(report["plot"]).read_bytes().startswith(b"\x89PNG")
    assert "scores" in bura(f"arena {report['weights']} steady --deals 10").stdout
    assert "against steady@1" in bura("train run --decisions 1 --orderless").stdout
    assert "holds a run with seed 1" in refusal("train run --decisions 1 --orderless --seed 2")
    Path("run/checkpoint.pt").write_text("cut short")
    assert "remove it to start again" in refusal("train run --decisions 1 --orderless")


def test_an_exploiter_starts_from_the_given_weights(bura):
    line = "train run --decisions 1 --exploit sharp --start champion --json"
    report = json.loads(bura(line).stdout)
    champion = np.concatenate([layer.ravel() for layer in bots.get("champion@1").network.layers])
    assert report["against"] == "sharp@1"
    assert 0 < np.abs(weights(report["weights"]) - champion).mean() < 0.1 * np.abs(champion).mean()


def test_another_games_weights_play_that_game_and_can_be_exploited(bura, refusal):
    bura("train run --rules georgian3 --decisions 1")
    assert "matches" in bura("arena run/weights.npz steady --rules georgian3 --deals 4").stdout
    assert "does not know the rules 'standard'" in refusal("arena run/weights.npz steady")
    line = "train foe --rules georgian3 --decisions 1 --exploit run/weights.npz --start champion"
    assert "against run/weights.npz" in bura(line).stdout
    assert "holds a run with rules georgian3" in refusal("train run --rules burkozel --decisions 1")


@pytest.mark.parametrize("rules", ["standard", "georgian3"])
def test_keeping_the_play_changes_only_the_win_chances(bura, rules):
    bura(f"train run --rules {rules} --decisions 1 --start champion --keep-play")
    before = batched_bot(bots.get("champion"), Rules.parse(rules))
    networks = before.network, load_bot("any", Path("run/weights.npz")).network
    features = np.random.default_rng(1).integers(9, size=(50, networks[0].inputs), dtype=np.uint8)
    is_changed = np.not_equal(*(each.outputs(features, slice(None)) for each in networks))
    assert is_changed.sum() == is_changed[:, before.layout.win_chances].sum() > 0


def test_steady_can_sit_at_any_share_of_the_tables_or_at_none(bura, refusal):
    line = "train run --rules georgian3 --decisions 1"
    bura(f"{line} --steady 0")
    assert "holds a run with opponent_share 0.0" in refusal(f"{line} --steady 60")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --decisions 0", "--decisions is 1 or more"),
        ("run --exploit stedy", "no bot named 'stedy'"),
        ("run --exploit mybots:raises", "mybots:raises failed: KeyError"),
        ("run --start steady", "has no weights"),
        ("run --start champion --orderless", "cannot go with --start"),
        ("run --rules georgian3 --orderless", "--orderless is for a single deal of standard"),
        ("run --rules burkozel --exploit champion@1", "does not know the rules 'burkozel'"),
        ("run --steady 100", "--steady is from 0 to 90, not 100"),
        ("run --steady 50 --exploit sharp", "--steady cannot go with --exploit"),
        ("run --keep-play", "--keep-play needs --start"),
        ("run --keep-play --start champion --steady 5", "no --exploit and no --steady"),
        ("run --threads 0", "--threads is from 1 to 256"),
        ("mybots.py", "cannot write to mybots.py"),
    ],
)
def test_bad_input_gets_one_sentence(refusal, line, cause):
    assert cause in refusal(f"train {line}")
