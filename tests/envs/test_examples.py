"""The examples and the benchmark at a small size, and life without the extras."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bura.lab import bench, bench_envs

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def score(example, *arguments):
    done = run(EXAMPLES / example, *arguments)
    assert done.returncode == 0, done.stderr
    return float(re.search(r"scores ([\d.]+)%", done.stdout)[1])


def test_the_training_example_is_short_and_learns():
    pytest.importorskip("torch")
    assert len((EXAMPLES / "train_agent.py").read_text().splitlines()) < 80
    assert score("train_agent.py", "100") > 30  # `novice` scores 13


def test_openspiels_own_search_finishes_deals_against_the_champion():
    pytest.importorskip("pyspiel")
    assert score("openspiel_match.py", "4", "10") in [
        12.5 * half_points for half_points in range(9)
    ]


def test_the_benchmark_gives_a_ratio_to_leduc(monkeypatch):
    for library in ("pettingzoo", "rlcard", "pygame"):
        pytest.importorskip(library)
    monkeypatch.setattr(bench, "_ROUNDS", 1)
    monkeypatch.setattr(bench_envs, "_BATCH_STEPS", 5)
    monkeypatch.setattr(bench_envs, "_AEC_STEPS", 50)
    figures = bench_envs.envs_suite()
    ratio = figures["batch_steps_per_second"] / figures["leduc_steps_per_second"]
    assert figures["batch_to_leduc"] == pytest.approx(ratio)


@pytest.mark.parametrize(("extra", "library"), [("openspiel", "pyspiel"), ("pettingzoo",) * 2])
def test_a_missing_library_is_named_with_its_install_command(extra, library):
    done = run("-c", f"import sys; sys.modules['{library}'] = None; import bura.envs.{extra}")
    assert f'needs {library}: run pip install ".[{extra}]"' in done.stderr.splitlines()[-1]
