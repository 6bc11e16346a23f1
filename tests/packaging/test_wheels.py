"""scripts/wheels, which asks the package index, and the least versions that Bura takes."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}


def check_wheels(*pins):
    command = [sys.executable, ROOT / "scripts" / "wheels", *pins]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.installs
def test_the_default_installs_pins_have_wheels_on_every_platform():
    done = check_wheels()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "x86_64-apple-darwin, Python 3.11: ok" in done.stdout


@pytest.mark.installs
def test_a_pin_with_no_wheel_and_a_missing_pin_are_both_noticed(tmp_path):
    pins = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    kept = [pin for pin in pins if not pin.startswith(("colorama", "msgspec"))]
    (tmp_path / "pins.txt").write_text("\n".join([*kept, "msgspec==0.19.0"]))
    done = check_wheels(tmp_path / "pins.txt")
    assert done.returncode == 1
    assert "windows-msvc, Python 3.11: not pinned: colorama" in done.stdout
    assert "msgspec==0.19.0 has no usable wheels" in done.stdout  # on later Pythons


@pytest.mark.parametrize(
    ("name", "version", "machine", "is_taken"),
    [
        ("numba", "0.63.0", INTEL_MAC, False),
        ("numba", "0.63.0", LINUX, True),
        ("argon2-cffi-bindings", "26.2.0", INTEL_MAC, False),
    ],
)
def test_an_install_with_no_pins_takes_no_release_that_fails(name, version, machine, is_taken):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = [each for each in map(Requirement, project["dependencies"]) if each.name == name]
    binding = [each for each in needs if not each.marker or each.marker.evaluate(machine)]
    assert all(version in each.specifier for each in binding) == is_taken
