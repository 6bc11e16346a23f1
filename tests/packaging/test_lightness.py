import re
import subprocess
import sys

import pytest

from tests.packaging.imports import HEAVY, LIGHT_USES, loaded_by
from tests.process import clean_environment


@pytest.mark.parametrize("arguments", LIGHT_USES, ids=" ".join)
def test_no_compiler_numpy_or_web_framework_is_loaded(arguments):
    assert loaded_by(sys.executable, *arguments) & HEAVY == set()


def test_a_heavy_import_would_be_noticed():
    assert "sqlalchemy" in loaded_by(sys.executable, "-c", "import bura.store") & HEAVY


def complete(shell, **settings):
    environment = clean_environment(_BURA_COMPLETE=f"complete_{shell}", **settings)
    command = [sys.executable, "-m", "bura"]
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("line", "expected"), [("bura ver", "verify"), ("bura serve --da", "--database")]
)
def test_the_shell_completes_commands_and_flags(line, expected):
    last = str(len(line.split()) - 1)
    assert complete("bash", COMP_WORDS=line, COMP_CWORD=last).split() == [expected]
    typed = {"_TYPER_COMPLETE_ARGS": line, "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    for shell in ("zsh", "fish"):
        assert expected in re.findall(r"[\w-]+", complete(shell, **typed))
