import shlex

import pytest
from typer.testing import CliRunner

from bura.cli import app
from bura.rules.cards import parse_cards


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def play(*lines, deck=None, flags="--ascii --record .", charset="utf-8"):
        if deck:
            monkeypatch.setattr("bura.fair.deck", lambda *seeds: parse_cards(deck))
        typed = b"".join(
            (line.encode() if isinstance(line, str) else line) + b"\n" for line in lines
        )
        arguments = ["play", "--seed", "3", *shlex.split(flags)]
        return CliRunner(charset).invoke(app, arguments, typed, catch_exceptions=False)

    return play
