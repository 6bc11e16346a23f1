"""The scripts on a machine that lacks things. Each runs in a copy, with a PATH made for it."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MISSING = (
    "chromium redis-server firefox-esr webkit2gtk-driver xvfb caddy systemd "
    "fontconfig fonts-noto-core"
)


@pytest.fixture
def run(tmp_path):
    """Run a script where only the shell's basics and these stand-ins for programs exist."""
    programs = tmp_path / "programs"
    programs.mkdir()
    for name in ("cat", "cksum", "dirname", "echo", "xargs"):
        (programs / name).symlink_to(shutil.which(name))
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)

    def run_script(script, **stand_ins):
        for name, body in {"uname": "echo Linux", **stand_ins}.items():
            program = programs / name.replace("_", "-")
            program.write_text(f"#!/bin/sh\n{body}\n")
            program.chmod(0o755)
        command = [shutil.which("bash"), tmp_path / "scripts" / script]
        done = subprocess.run(command, env={"PATH": str(programs)}, capture_output=True, text=True)
        assert done.returncode == 1
        return done

    return run_script


def test_a_user_who_is_not_root_is_told_exactly_what_to_install(run):
    done = run("test", id="echo 1000", apt_get="echo installed", git="", npm="", initdb="")
    wanted = f"sudo apt-get install {MISSING}\n"
    assert (done.stdout, done.stderr.endswith(wanted)) == ("", True)


def test_for_root_it_is_installed(run):
    done = run("test", id="echo 0", apt_get='echo "$@"', git="", npm="", initdb="")
    assert done.stdout.endswith(f"recommends {MISSING}\n")


def test_too_old_a_python_is_named(run):
    assert run("play", python3="exit 1").stderr.startswith("Bura needs Python 3.11 or later.")


def test_a_python_without_venv_is_told_the_package(run):
    assert run("play", python3='[ "$1" = -c ]').stderr.endswith("install python3-venv\n")
