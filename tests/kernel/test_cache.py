"""The cache of compiled code only ever saves time."""

import errno
import shutil
from pathlib import Path
from unittest.mock import Mock

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

import bura
from bura.kernel.compiler import _digest, compiled


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def as_in_a_new_process():
    def double(number):
        return 2 * number

    return compiled(double)


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_a_file_that_a_power_cut_left_short_is_made_again(tmp_path, kind, kept_bytes):
    as_in_a_new_process()(1)
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert as_in_a_new_process()(2) == 4
    third = as_in_a_new_process()
    assert (third(3), third.stats.cache_hits.total()) == (6, 1)


def test_code_that_a_full_disk_cannot_keep_still_runs(monkeypatch):
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert as_in_a_new_process()(2) == 4
    assert full.called


def test_code_is_compiled_again_when_a_constant_that_it_holds_may_have_changed(tmp_path):
    package = tmp_path / "bura"
    unused = shutil.ignore_patterns("web", "weights", "__pycache__")
    shutil.copytree(Path(bura.__file__).parent, package, ignore=unused)

    def is_changed_by(name):
        before = _digest.__wrapped__(package)
        with (package / name).open("a") as file:
            file.write("# changed\n")
        return _digest.__wrapped__(package) != before

    for name in ("rules/cards", "rules/house", "rules/presets", "kernel/bits", "envs/observation"):
        assert is_changed_by(f"{name}.py"), name
    assert not is_changed_by("cli/play.py")
