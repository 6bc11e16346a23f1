import logging
import os

import pytest
from typer.testing import CliRunner

from bura.cli import app


@pytest.fixture
def bura(tmp_path, monkeypatch):
    """Run a command in an empty folder, with none of the developer's own settings or games."""
    for name in [name for name in os.environ if name.startswith("BURA_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BURA_DATABASE", str(tmp_path / "default.sqlite3"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.root, "handlers", [])  # `bura serve` puts in its own

    def run(*arguments, **options):
        words = list(map(str, arguments))
        return CliRunner().invoke(app, words, prog_name="bura", catch_exceptions=False, **options)

    return run


@pytest.fixture
def refusal(bura):
    """The one sentence with which a command fails."""

    def refuse(*arguments, **options):
        done = bura(*arguments, **options)
        assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.output
        return done.stderr

    return refuse
