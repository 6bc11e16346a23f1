"""`kernel.playouts` beside the first release's, in turns: python -m tests.release.kernel_speed"""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.release.source import ROOT, extract_release

ROUNDS = 21
PLAYER = """
import sys, time
from bura import kernel

for line in sys.stdin:
    began = time.perf_counter()
    print(kernel.playouts(1 << 20).decisions / (time.perf_counter() - began), flush=True)
"""


def start(source):
    environment, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    command = [sys.executable, "-c", PLAYER]
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)


def rate(player):
    print(file=player.stdin, flush=True)
    return float(player.stdout.readline())


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ExitStack() as stack:
        sources = extract_release(Path(folder)), ROOT / "src"
        players = [stack.enter_context(start(source)) for source in sources]
        # The first round compiles.
        rounds = [[rate(player) for player in players] for _ in range(1 + ROUNDS)][1:]
    released, present = (median(rates) / 1e6 for rates in zip(*rounds, strict=True))
    ratio = median(now / then for then, now in rounds)
    print(f"{present:.1f} million decisions a second, against {released:.1f}: {ratio:.2f} times")
