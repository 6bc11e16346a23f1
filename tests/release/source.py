"""The first release's source, from git history."""

import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED_COMMIT = "2458ba57fd78a81618ef43eecfbfac7ac4223237"


def extract_release(folder):
    """Gives the folder to put on the path. Raises `LookupError` if git does not have it."""
    archive = folder / "source.zip"
    command = ["git", "archive", f"--output={archive}", RELEASED_COMMIT, "src/bura"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise LookupError(
            f"the released commit {RELEASED_COMMIT[:7]} is not in this checkout's history: use a "
            f"git clone, and in a shallow one run git fetch --unshallow ({done.stderr.strip()})"
        )
    with zipfile.ZipFile(archive) as source:
        source.extractall(folder)
    return folder / "src"
