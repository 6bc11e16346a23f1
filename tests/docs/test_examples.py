import doctest
import re
import shlex
import shutil
import sys

import pytest
import typer
from typer.testing import CliRunner

from bura.cli import app
from tests.docs.pages import PAGES, ROOT, examples

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
QUICK_COMMANDS = ("replay", "verify", "review")

_COMMAND = re.compile(r"(?m)^(?:\$ )?(?:\w+=\S+ )*(?:\S+/|python3? -m )?bura( .*)?$")


@pytest.fixture(autouse=True)
def scratch_checkout(tmp_path, monkeypatch):
    """Examples may read the project's samples, and write files of their own."""
    for folder in ("tests/cases", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def pages_with(*languages):
    return pytest.mark.parametrize("page", [page for page in PAGES if examples(page, *languages)])


def words_of(arguments):
    """What the shell would hand the command, up to any pipe or redirection."""
    words = shlex.split(arguments, comments=True)
    ends = [at for at, word in enumerate(words) if re.match(r"\d?[|&;<>]", word)]
    return words[: min(ends, default=None)]


@pages_with("pycon", "python")
def test_the_python_examples_run_and_print_what_the_page_says(page):
    names = {"__name__": "example"}
    for example in examples(page, "pycon", "python"):
        if example.language == "python" and not example.text.startswith(">>>"):
            code = compile("\n" * example.line + example.text, ROOT / page, "exec")
            if example.is_run:
                exec(code, names)
        elif example.is_run:
            session = doctest.DocTestParser().get_doctest(
                example.text, {}, page, page, example.line
            )
            session.globs = names
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False).failed
            )


@pages_with("sh", "bash", "console")
def test_the_commands_and_their_flags_exist(page):
    commands = typer.main.get_command(app)
    for example in examples(page, "sh", "bash", "console"):
        for arguments in _COMMAND.findall(example.text.replace("\\\n", " ")):
            words = words_of(arguments)
            if words and words[0] in commands.commands and "--help" not in words:
                commands.commands[words[0]].make_context(words[0], words[1:])
            elif words:
                flags = {flag for option in commands.params for flag in option.opts}
                assert words[0] in {"--help", *flags, *commands.commands}, example


@pages_with("console")
def test_the_quick_commands_print_what_the_page_says(page):
    for example in examples(page, "console"):
        for arguments, shown in re.findall(r"(?m)^\$ bura (.*)\n((?:(?!\$ ).*\n)*)", example.text):
            if example.is_run and arguments.startswith(QUICK_COMMANDS):
                printed = CliRunner().invoke(app, words_of(arguments)).output
                assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed
