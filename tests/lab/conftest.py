import sys

import pytest
from typer.testing import CliRunner

from bura.cli import app

OWN_BOTS = """
from bura import bots

def choose(view, seed):
    print("thinking")
    return str(bots.get("steady").choose(view, seed))

class Copycat:
    def choose(self, view, seed):
        return bots.get("steady").choose(view, seed)

def raises(view, seed):
    raise KeyError("oops")

def leaves(view, seed):
    raise SystemExit(3)

def cheats(view, seed):
    return "pass" if view.hand else "molodka"

def shrugs(view, seed):
    return None

def takes_no_seed(view):
    return view.legal[0]

number = 7
"""


@pytest.fixture
def bura(tmp_path, monkeypatch):
    """Run the command in a folder that holds a user's `mybots.py`."""
    (tmp_path / "mybots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)
    sys.modules.pop("mybots", None)


@pytest.fixture
def refusal(bura):
    """The one sentence with which a command fails."""

    def refuse(line):
        done = bura(line)
        assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        return done.stderr

    return refuse
