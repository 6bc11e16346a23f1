"""Which libraries a use of Bura loads."""

import subprocess

HEAVY = {"fastapi", "llvmlite", "numba", "numpy", "sqlalchemy", "starlette", "torch", "uvicorn"}
LIGHT_USES = [
    ("-c", "import bura"),
    ("-c", "import bura.client"),
    ("-m", "bura", "--help"),
    ("-m", "bura", "serve", "--help"),
]


def loaded_by(python, *arguments, **options):
    command = [python, "-X", "importtime", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True, **options)
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
