"""`bura play` as a person meets it: another process, on a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest

from bura import Action, Record, coach

pty = pytest.importorskip("pty")

PATIENCE_SECONDS = 60
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
# The terminal must be the child's controlling one, or Ctrl-C would be only a byte.
LAUNCH = """
import fcntl, termios
from bura.cli import main
fcntl.ioctl(0, termios.TIOCSCTTY)
main()
"""


class Terminal:
    def __init__(self, folder, **variables):
        self.folder, self.raw = folder, b""
        self.port, far_end = pty.openpty()
        inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
        self.process = subprocess.Popen(
            [sys.executable, "-c", LAUNCH, "play", "--seed", "3", "--record", folder],
            **dict.fromkeys(("stdin", "stdout", "stderr"), far_end),
            env={**inherited, "TERM": "xterm-256color", "PYTHONUTF8": "1", **variables},
            start_new_session=True,
        )
        os.close(far_end)

    def read(self):
        """What is shown up to the next prompt, or to the end."""
        start, shown = len(self.raw), ""
        while not shown.endswith(("> ", "[Y/n] ")):
            assert select.select([self.port], [], [], PATIENCE_SECONDS)[0], shown
            try:
                chunk = os.read(self.port, 4096)
            except OSError:
                chunk = b""
            if not chunk:
                break
            self.raw += chunk
            shown = ESCAPE.sub("", self.raw[start:].decode(errors="replace"))
        return shown

    def type(self, keys):
        os.write(self.port, keys.encode())
        return self.read()

    def record(self):
        assert self.process.wait(PATIENCE_SECONDS) == 0
        assert b"Traceback" not in self.raw
        (path,) = self.folder.iterdir()
        return Record.parse(path.read_bytes())


@pytest.fixture
def start(tmp_path):
    started = []

    def start(**variables):
        started.append(Terminal(tmp_path, **variables))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.port)


def test_a_whole_game_is_played_by_its_hints_and_its_record_verifies(start):
    terminal, typed = start(), []
    shown = terminal.read()
    commitment = re.search(r"[0-9a-f]{64}", shown)[0]
    assert "Did you mean claim?" in terminal.type("cam\x1b[D\x1b[Dl\r")  # with two left arrows
    while not shown.endswith("[Y/n] "):
        typed.append(re.search(r"Best: (.*)\r", terminal.type("hint\r"))[1])
        shown = terminal.type(f"{typed[-1]}\r")
    assert terminal.type("what?\r").endswith("[Y/n] ")
    terminal.type("n\r")
    record = terminal.record()
    coach.verify(record, commitment=commitment)
    result = record.replay().result
    assert {0: "You win!", 1: "Steady wins.", None: "It is a draw."}[result.winner] in shown
    assert Action.parse(typed[0]) == record.actions[0]
    assert re.search(r"\x1b\[[\d;]*38;5;160[\d;]*m[^\x1b]*[♥♦]", terminal.raw.decode())


@pytest.mark.parametrize("key", ["\x03", "\x04", "quit\r"])
def test_leaving_in_mid_game_resigns_and_keeps_the_record(start, key):
    terminal = start(NO_COLOR="1")
    terminal.read()
    terminal.type("1\r")
    assert "You resign." in terminal.type(key)
    record = terminal.record()
    coach.verify(record)
    assert (str(record.actions[0]), record.fields["Ended"]) == ("lead Jc", "resigned")
    assert not re.search(rb"\x1b\[[\d;]*m", terminal.raw)


def test_closing_the_terminal_keeps_the_record(start, tmp_path):
    terminal = start()
    terminal.read()
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), terminal.port)  # closes our end, as a window does
    terminal.process.wait(PATIENCE_SECONDS)
    (path,) = tmp_path.iterdir()
    assert Record.parse(path.read_bytes()).fields["Ended"] == "resigned"


def test_being_told_to_stop_keeps_the_record(start):
    terminal = start()
    terminal.read()
    terminal.process.terminate()
    terminal.read()
    assert terminal.record().fields["Ended"] == "resigned"
