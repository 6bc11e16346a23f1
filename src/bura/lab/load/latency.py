"""How long a move takes to reach the opponent, on a server that is as busy as we say it can be."""

import gc
from collections import Counter
from collections.abc import Sequence
from statistics import median, quantiles
from time import perf_counter, process_time

from bura.lab.bench import Figures
from bura.lab.load.echoes import ECHOES, echoing
from bura.lab.load.measuring import ROUNDS, medians, run
from bura.lab.load.pacing import Pacer, full_server

MOVE_SECONDS = 3


def latency_row(
    tables: int = 2_500,
    seconds: float = 10,
    rounds: int = ROUNDS,
    echoes: int = ECHOES,
    echoes_per_move: Sequence[float] = (20, 15),
    database: str | None = None,
    played: Counter[str] | None = None,
) -> Figures:
    """First each table moves every three seconds. Then all move at shares of the echo's rate.

    That rate is for a CPU second, and is measured again for each round.
    """

    async def measure() -> Figures:
        figures: Figures = {"sockets": 4 * tables}
        async with echoing(echoes, tables) as echo, full_server(tables, database, played) as pacer:
            for share in (None, *echoes_per_move):
                paced = []
                for _ in range(rounds):
                    rate = 1 / (share * await echo.seconds()) if share else tables / MOVE_SECONDS
                    paced.append(await _one_round(pacer, rate, seconds))
                name = f"at_1/{share:g}_of_echoes" if share else "at_a_usual_pace"
                found = medians(paced, "p99_ms")
                figures |= {f"{name}_{figure}": value for figure, value in found.items()}
            return figures | {"peak_mebibytes": pacer.server.usage().peak_mebibytes}

    return run(measure())


async def _one_round(pacer: Pacer, rate: float, seconds: float) -> Figures:
    before, began = pacer.played.copy(), perf_counter()
    server_before, players_before = pacer.server.usage().cpu_seconds, process_time()
    gc.disable()  # the players' own pauses must not count against the server
    try:
        delays = await pacer.play(rate, seconds)
    finally:
        gc.enable()
    elapsed, done = perf_counter() - began, pacer.played - before
    return {
        "moves_due_per_second": rate,
        "moves_per_second": done["moves"] / elapsed,
        "games_per_second": done["games"] / elapsed,
        "waits_for_a_table": done["waits_for_a_table"],
        "server_cores": (pacer.server.usage().cpu_seconds - server_before) / elapsed,
        "players_cores": (process_time() - players_before) / elapsed,
        "median_ms": 1000 * median(delays),
        "p99_ms": 1000 * quantiles(delays, n=100, method="inclusive")[-1],
    }
