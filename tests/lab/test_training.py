import json
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch")
pytest.importorskip("matplotlib")

from bura import bots
from bura.bots.v1.features import FEATURES, POSITION_FEATURES
from bura.bots.v1.learned import LearnedBot
from bura.bots.v1.network import OUTPUTS, UNIT, Network
from bura.lab.arena import play_match
from bura.lab.training import models
from bura.lab.training.recipe import Recipe
from bura.lab.training.run import Run

STEADY = bots.get("steady")
SMALL = {"policy_widths": (32,), "critic_widths": (32,), "tables": 128, "steps": 8, "batch": 256}


def weights(path):
    return np.concatenate([layer.ravel() for layer in Network.load(Path(path)).layers])


def test_a_little_self_play_beats_steady(tmp_path, monkeypatch):
    monkeypatch.setattr("bura.lab.training.run._CHECKPOINTS", 1)
    run = Run(tmp_path, Recipe(decisions=200_000, opponent_share=0, **SMALL), STEADY)
    run.train(lambda rounds: None)
    learner = LearnedBot("learner", Network.load(run.weights))
    assert play_match(learner, STEADY, 4000, seed=1).interval[0] > 0.5


def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    recipe, counted = Recipe(decisions=3 * 1024, **SMALL), []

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


def test_whole_numbers_give_what_pytorch_gives():
    network = bots.get("champion").network
    features = np.random.default_rng(1).integers(0, 2, (50, FEATURES), np.uint8) * 8
    model = models.from_network(network)
    floats = models.run(model, features).detach().numpy()
    assert network.outputs(features, slice(OUTPUTS)) / UNIT == pytest.approx(floats, abs=0.1)
    assert all(map(np.array_equal, models.to_network(model).layers, network.layers))


def test_the_command_writes_weights_that_the_arena_takes_and_a_plot(bura, refusal):
    report = json.loads(bura("train run --decisions 1 --orderless --json").stdout)
    assert Network.load(Path(report["weights"])).inputs == POSITION_FEATURES
    assert Path(report["plot"]).read_bytes().startswith(b"\x89PNG")
    assert "scores" in bura(f"arena {report['weights']} steady --deals 10").stdout
    assert "against steady@1" in bura("train run --decisions 1 --orderless").stdout
    assert "holds a run with seed 1" in refusal("train run --decisions 1 --orderless --seed 2")
    Path("run/checkpoint.pt").write_text("cut short")
    assert "remove it to start again" in refusal("train run --decisions 1 --orderless")


def test_an_exploiter_starts_from_the_given_weights(bura):
    line = "train run --decisions 1 --exploit sharp --start champion --json"
    report = json.loads(bura(line).stdout)
    champion = np.concatenate([layer.ravel() for layer in bots.get("champion").network.layers])
    assert report["against"] == "sharp@1"
    assert 0 < np.abs(weights(report["weights"]) - champion).mean() < 0.1 * np.abs(champion).mean()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --decisions 0", "--decisions is 1 or more"),
        ("run --exploit stedy", "no bot named 'stedy'"),
        ("run --exploit mybots:raises", "mybots:raises failed: KeyError"),
        ("run --start steady", "has no weights"),
        ("run --start champion --orderless", "cannot go with --start"),
        ("mybots.py", "cannot write to mybots.py"),
    ],
)
def test_bad_input_gets_one_sentence(refusal, line, cause):
    assert cause in refusal(f"train {line}")
