"""Paths in the user's home folder, which may not exist."""

import os
from pathlib import Path

from bura.cli.output import fail


def expanded(path: Path) -> Path:
    """With its `~` read, as a shell does not in `--record=~/games`, or on Windows."""
    try:
        return path.expanduser()
    except RuntimeError:
        home, *rest = path.parts
        if rest and not os.path.lexists(home):
            fail(f"{path} cannot be found: there is no home folder for {home}")
        return path  # a name that only begins with a tilde


def data_folder(flag: str) -> Path:
    """Where things are kept unless that flag is given."""
    import platformdirs

    try:
        return platformdirs.user_data_path("bura", appauthor=False)
    except RuntimeError:
        fail(f"this user has no home folder; set HOME, or choose a place with {flag}")
