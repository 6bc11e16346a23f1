"""Commands whose standard streams are full, closed or broken, as real processes."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.process import clean_environment
from tests.services import free_port, is_listening
from tests.site import wait_until

TESTS = Path(__file__).parents[1]
FULL = "bura: cannot write to stdout: no space left on device.\n"

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def start(tmp_path):
    """Start `bura` with a line of the shell's, in a folder with a record and a database."""
    for name in ("champion.txt", "bura.sqlite3"):
        shutil.copy(TESTS / "release" / "0.1.0" / name, tmp_path)

    def start(line, stdout=subprocess.PIPE, **settings):
        usual = {"BURA_DATABASE": "bura.sqlite3", "PYTHONUNBUFFERED": ""}
        return subprocess.Popen(
            ["sh", "-c", f'exec "$0" -m bura {line}', sys.executable],
            cwd=tmp_path,
            env=clean_environment(**usual | settings),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def ending(process):
    try:
        complaint = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    return process.returncode, complaint


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "--version",
        "replay champion.txt",
        "verify champion.txt --json",
        "audit",
        "backup copy",
        "play --record game.txt",
        "serve --port 0",
    ],
)
def test_a_full_stdout_is_named(start, command):
    assert ending(start(f"{command} >/dev/full")) == (1, FULL)


def test_a_full_stdout_is_named_when_it_is_not_buffered(start):
    assert ending(start("--version >/dev/full", PYTHONUNBUFFERED="1")) == (1, FULL)


def test_a_full_stderr_still_leaves_a_failing_status(start):
    assert ending(start("replay missing.txt 2>/dev/full")) == (1, "")


@pytest.mark.parametrize("command", ["--help", "replay champion.txt", "play --record game.txt"])
def test_a_reader_that_has_left_ends_a_command_quietly(start, command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(command, stdout=writer)
    os.close(writer)
    assert ending(process) == (1, "")


@pytest.mark.parametrize("command", ["replay", "verify", "review"])
def test_a_closed_stdin_is_an_empty_one(start, command):
    status, complaint = ending(start(f"{command} - <&-"))
    assert (status, complaint) == ending(start(f"{command} - </dev/null"))
    assert (status, complaint.count("\n")) == (1, 1)


@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&- 2>&-"])
def test_a_game_is_saved_whichever_streams_are_closed(start, tmp_path, closed):
    assert ending(start(f"play --seed 3 --record game.txt {closed}")) == (0, "")
    assert "resigned" in (tmp_path / "game.txt").read_text("utf-8")


def test_a_stdin_that_cannot_be_read_gets_one_sentence(start):
    done = ending(start("play --seed 3 --record game.txt 0>/dev/null"))
    assert done == (1, "bura: bad file descriptor.\n")


def test_a_site_runs_with_no_stdin_or_stdout(start):
    port = free_port()
    server = start(f"serve --port {port} <&- >&-")
    try:
        wait_until(lambda: server.poll() is not None or is_listening(port), 120)
        assert httpx.get(f"http://127.0.0.1:{port}/", trust_env=False, timeout=60).is_success
    finally:
        server.send_signal(signal.SIGTERM)
    assert ending(server) == (0, "")
