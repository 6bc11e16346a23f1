"""A full server's memory, over half an hour of play."""

from statistics import median

from bura.lab.bench import Figures
from bura.lab.load.latency import MOVE_SECONDS
from bura.lab.load.measuring import run
from bura.lab.load.pacing import full_server

_SAMPLES = 60
_PARTS = 6


def memory_suite(
    tables: int = 2_500, minutes: float = 30, move_seconds: float = MOVE_SECONDS
) -> Figures:
    """The median of resident memory in each sixth of the time. Caches fill during the first."""

    async def measure() -> Figures:
        samples, moves = [], 0
        async with full_server(tables) as pacer:
            seated = pacer.server.usage()
            for _ in range(_SAMPLES):
                moves += len(await pacer.play(tables / move_seconds, 60 * minutes / _SAMPLES))
                samples.append(pacer.server.usage())
        resident, length = [each.resident_mebibytes for each in samples], _SAMPLES // _PARTS
        parts = [median(resident[start : start + length]) for start in range(0, _SAMPLES, length)]
        return {
            "sockets": 4 * tables,
            "moves": moves,
            "games": pacer.played["games"],
            "peak_mebibytes": samples[-1].peak_mebibytes,
            "mebibytes_once_seated": seated.resident_mebibytes,
            **{f"mebibytes_in_sixth_{number}": part for number, part in enumerate(parts, 1)},
            "last_sixth_to_second": parts[-1] / parts[1],
        }

    return run(measure())
