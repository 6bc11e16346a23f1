"""One player's export of very many games: how soon it starts and ends, and what a table feels."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice
from statistics import median
from time import perf_counter

from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.lab.bench import Figures
from bura.lab.load.history import add_games
from bura.lab.load.people import Caller, timed_moves
from bura.lab.load.servers import serving, site, temporary_database
from bura.store import Database

_WARM_UP_MOVES = 50
_CHUNK_BYTES = 1 << 16


def export_figures(games: int, runs: int) -> Figures:
    """Each is the median of the runs, on a server that has just started. No two deals are alike."""
    with temporary_database() as address:
        with Database.open(address) as database, database.writing() as connection:
            tx = Transaction(connection, Runtime(), 0)
            pair = [players.admit_guest(tx) for _ in range(2)]
            player_ids = [tokens.identify(tx, token) or "" for token in pair]
        add_games(address, player_ids, games, different_deals=games)
        measured = [_measure(address, pair[0]) for _ in range(runs)]
    return {f"export_{name}": median(each[name] for each in measured) for name in measured[0]}


def _measure(address: str, token: str) -> Figures:
    with (
        serving(site, address) as server,
        closing(Caller(server.port)) as player,
        ThreadPoolExecutor(1) as thread,
    ):
        before = server.usage()
        figures = _download(server.port, token)
        growth = server.usage().peak_mebibytes - before.peak_mebibytes

        moves = timed_moves(player)
        list(islice(moves, _WARM_UP_MOVES))
        during: list[float] = []
        again = thread.submit(_download, server.port, token)
        while not (during and again.done()):
            during.append(next(moves))
        again.result()
        quiet = list(islice(moves, len(during)))
    return figures | {
        "server_growth_mebibytes": growth,
        "median_move_to_quiet": median(during) / median(quiet),
        "slowest_move_ms": 1000 * max(during),
        "slowest_quiet_move_ms": 1000 * max(quiet),
    }


def _download(port: int, token: str) -> Figures:
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        began = perf_counter()
        connection.request("GET", "/api/v1/me/export", headers={"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"the export answered {response.status}")
        size, first_seconds = len(response.read(1)), perf_counter() - began
        while chunk := response.read(_CHUNK_BYTES):
            size += len(chunk)
    return {
        "first_byte_ms": 1000 * first_seconds,
        "seconds": perf_counter() - began,
        "megabytes": size / 1e6,
    }
