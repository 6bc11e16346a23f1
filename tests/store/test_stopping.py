"""Backups, restores and audits that a signal stops half way, as real processes."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bura.store import Database, migrations
from tests.process import clean_environment

RELEASED = Path(__file__).parents[1] / "release" / "0.1.0" / "bura.sqlite3"
# The command itself, held after its first table until its stdin closes.
LAUNCH = """
import select, signal, sys
from bura.cli import main
from bura.store import copying

def hold(*_):
    print("copying", flush=True)
    while not select.select([0], [], [], 0.1)[0]:
        pass

signal.signal(signal.SIGHUP, getattr(signal, sys.argv.pop(1)))
copying._resume_numbering = hold
main()
"""


@pytest.fixture
def start(tmp_path):
    shutil.copy(RELEASED, tmp_path / "site")
    started = []

    def start(*words, on_hangup="SIG_DFL"):
        started.append(
            subprocess.Popen(
                [sys.executable, "-c", LAUNCH, on_hangup, *words],
                cwd=tmp_path,
                env=clean_environment(TMPDIR=str(tmp_path)),
                text=True,
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            )
        )
        assert started[-1].stdout.readline() == "copying\n"
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def stop(process, number):
    process.send_signal(number)
    return process.wait(60), process.stderr.read()


def finish(process):
    complaint = process.communicate(timeout=60)[1]
    return process.returncode, complaint


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_backup_leaves_nothing(start, tmp_path, name):
    number = signal.Signals[name]
    ended = stop(start("backup", "copy", "--database", "site"), number)
    assert names(tmp_path) == ["site"]
    assert ended == (128 + number, "bura: the backup was stopped.\n")


def test_a_signal_that_comes_while_a_finalizer_runs_is_not_lost():
    code = """
import signal, time, weakref
from bura.cli.signals import interruptible
try:
    with interruptible():
        weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
        for _ in range(3000):
            time.sleep(0.01)
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_a_killed_backup_leaves_a_folder_that_is_plainly_partial(start, tmp_path):
    stop(start("backup", "copy", "--database", "site"), signal.SIGKILL)
    assert finish(start("backup", "copy", "--database", "site")) == (0, "")
    left, *others = names(tmp_path)
    assert Path(left).match("bura-backup-*.partial")
    assert others == ["copy", "site"]


def test_a_backup_under_nohup_outlasts_a_hangup(start, tmp_path):
    process = start("backup", "copy", "--database", "site", on_hangup="SIG_IGN")
    process.send_signal(signal.SIGHUP)
    assert finish(process) == (0, "")
    assert names(tmp_path) == ["copy", "site"]


def test_a_backup_does_not_overwrite_a_file_that_came_while_it_ran(start, tmp_path):
    process = start("backup", "copy", "--database", "site")
    (tmp_path / "copy").write_text("Another's.")
    assert finish(process) == (1, "bura: copy is already there; choose a new name.\n")
    assert (names(tmp_path), (tmp_path / "copy").read_text()) == (["copy", "site"], "Another's.")


def test_a_stopped_restore_can_be_run_again(start):
    words = ("restore", "site", "--database", "new")
    assert stop(start(*words), signal.SIGTERM) == (143, "bura: the restore was stopped.\n")
    assert finish(start(*words)) == (0, "")


def test_a_stopped_audit_leaves_no_copy(start, tmp_path):
    with Database.open(str(tmp_path / "older"), migrate=False) as older, older.writing() as new:
        migrations.upgrade(new, "0001")
    assert stop(start("audit", "--database", "older"), signal.SIGTERM)[0] == 143
    assert names(tmp_path) == ["older", "site"]
