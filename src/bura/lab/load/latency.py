"""How long a move takes to reach the opponent, on a server that is as busy as we say it can be."""

import gc
from collections import Counter
from statistics import median, quantiles
from time import perf_counter, process_time

from bura.lab.bench import Figures
from bura.lab.load.echoes import ECHOES, Echo, echoing
from bura.lab.load.measuring import ROUNDS, medians, run
from bura.lab.load.pacing import Pacer, full_server


def latency_row(
    tables: int = 2_500,
    seconds: float = 10,
    rounds: int = ROUNDS,
    echoes: int = ECHOES,
    share_of_echo_rate: float = 1 / 15,
    database: str | None = None,
    played: Counter[str] | None = None,
) -> Figures:
    """Each round measures the echo's rate for a CPU second, and then moves at a share of it."""

    async def one_round(pacer: Pacer, echo: Echo) -> Figures:
        rate = share_of_echo_rate / await echo.seconds()
        before, began = pacer.played.copy(), perf_counter()
        server_before, players_before = pacer.server.usage().cpu_seconds, process_time()
        gc.disable()  # the players' own pauses must not count against the server
        try:
            delays = await pacer.play(rate, seconds)
        finally:
            gc.enable()
        elapsed, done = perf_counter() - began, pacer.played - before
        server_seconds = pacer.server.usage().cpu_seconds - server_before
        return {
            "paced_moves_due_per_second": rate,
            "paced_moves_per_second": done["moves"] / elapsed,
            "paced_games_begun_per_second": done["games"] / elapsed,
            "paced_moves_that_waited_for_a_table": done["waits_for_a_table"],
            "paced_share_of_a_core": server_seconds / elapsed,
            "paced_players_share_of_a_core": (process_time() - players_before) / elapsed,
            "move_median_ms": 1000 * median(delays),
            "move_p99_ms": 1000 * quantiles(delays, n=100, method="inclusive")[-1],
        }

    async def measure() -> Figures:
        async with echoing(echoes, tables) as echo, full_server(tables, database, played) as pacer:
            figures = medians([await one_round(pacer, echo) for _ in range(rounds)], "move_p99_ms")
            peak = pacer.server.usage().peak_mebibytes
        return {"sockets": 4 * tables, **figures, "peak_mebibytes": peak}

    return run(measure())
