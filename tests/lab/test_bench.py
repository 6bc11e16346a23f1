import json
from types import SimpleNamespace

import pytest

from bura.lab import bench


@pytest.fixture(autouse=True)
def _small(monkeypatch):
    sizes = {"_ROUNDS": 1, "_KERNEL_DEALS": 500, "_OPENSPIEL_DEALS": 50, "_TIMED_DEALS": 2}
    for name, size in {**sizes, "_ARENA_DEALS": 20}.items():
        monkeypatch.setattr(bench, name, size)


def test_the_kernel_is_given_as_a_ratio_to_openspiel(bura):
    pytest.importorskip("pyspiel")
    figures = json.loads(bura("bench kernel --json").stdout)["kernel"]
    ratio = figures["kernel_decisions_per_second"] / figures["openspiel_decisions_per_second"]
    assert figures["kernel_to_openspiel"] == pytest.approx(ratio)


def test_only_the_named_suites_run(bura):
    said = bura("bench threads bots arena").stdout
    assert [line for line in said.splitlines() if line[0] != " "] == ["threads", "bots", "arena"]
    for figure in ("two threads to one", "champion p99 ms", "peak at ten times the deals"):
        assert figure in said


def test_the_thresholds_are_tuned_to_the_best_score(bura, monkeypatch):
    best = (72, 84, 9)  # a whole number of the search's steps from where it starts

    def play_match(bot, champion, matches, seed, rules):
        distances = (abs(a - b) for a, b in zip(bot.thresholds, best, strict=True))
        return SimpleNamespace(score=0.5 - sum(distances) / 1000)

    monkeypatch.setattr("bura.lab.raising.play_match", play_match)
    found = json.loads(bura("bench thresholds --json").stdout)["thresholds"]
    assert (found["raise_from"], found["counter_from"], found["fold_below"]) == best


def test_an_unknown_suite_is_answered_with_the_known_ones(refusal):
    assert "no suite named 'kernal': choose from kernel" in refusal("bench kernal")


@pytest.mark.parametrize(("line", "extra"), [("bench kernel", "bench"), ("train run", "train")])
def test_a_missing_extra_is_named_with_its_install_command(refusal, monkeypatch, line, extra):
    monkeypatch.setattr("bura.cli.extras.find_spec", lambda module: None)
    assert f'pip install ".[{extra}]"' in refusal(line)
