import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASED_COMMIT = "2458ba57fd78a81618ef43eecfbfac7ac4223237"


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = folder / "source.zip"
    command = ["git", "archive", f"--output={archive}", RELEASED_COMMIT, "src/bura"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(
            f"the released commit {RELEASED_COMMIT[:7]} is not in this checkout's history: use a "
            f"git clone, and in a shallow one run git fetch --unshallow ({done.stderr.strip()})",
            pytrace=False,
        )
    with zipfile.ZipFile(archive) as source:
        source.extractall(folder)
    return folder / "src"
