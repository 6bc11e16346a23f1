"""Whether pairing a large tournament's round holds up a table that is being played."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bura import Rules
from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.cardroom.tournaments import entries, organising, results
from bura.cardroom.tournaments.organising import Plan
from bura.cardroom.tournaments.tournament import known
from bura.lab.bench import Figures
from bura.lab.load.people import Caller, timed_moves
from bura.lab.load.servers import serving, site
from bura.store import Database, accounts, boards, tournaments
from bura.store.accounts import Account
from bura.store.boards import Board

_WARM_UP_MOVES = 50


def pairing_suite(entrants: int = entries.MOST_ENTRANTS, rounds: int = 9, runs: int = 5) -> Figures:
    """One table's moves while the round after `rounds` is paired and its tables are opened.

    They are compared with as many moves just afterwards. Each figure is the median of the runs.
    """
    measured = [_measure(entrants, rounds) for _ in range(runs)]
    return {name: median(each[name] for each in measured) for name in measured[0]}


def _measure(entrants: int, rounds: int) -> Figures:
    with TemporaryDirectory() as folder:
        token, tournament_id = _prepare(f"{folder}/site", entrants, rounds)
        with (
            serving(site, f"{folder}/site") as server,
            closing(Caller(server.port)) as player,
            closing(Caller(server.port)) as organiser,
            ThreadPoolExecutor(1) as thread,
        ):
            moves = timed_moves(player)
            during: list[float] = []
            list(islice(moves, _WARM_UP_MOVES))
            began = perf_counter()
            starting = thread.submit(
                organiser.ask, token, f"/tournaments/{tournament_id}/start", {}
            )
            while not (during and starting.done()):
                during.append(next(moves))
            seconds = perf_counter() - began
            quiet = list(islice(moves, len(during)))
    return {
        "tables_opened": sum(bool(board["game"]) for board in starting.result()["boards"]),
        "seconds_until_all_are_open": seconds,
        "moves_meanwhile": len(during),
        "median_move_to_quiet": median(during) / median(quiet),
        "slowest_move_ms": 1000 * max(during),
        "slowest_quiet_move_ms": 1000 * max(quiet),
    }


def _prepare(address: str, entrants: int, rounds: int) -> tuple[str, str]:
    """A tournament with a past of random results, which waits for its organiser to go on."""
    rng, runtime = random.Random(0), Runtime()
    with Database.open(address) as database, database.writing() as connection:
        tx = Transaction(connection, runtime, runtime.now_ms())
        sessions = [players.admit_guest(tx) for _ in range(entrants)]
        ids = [tokens.identify(tx, token) or "" for token in sessions]
        for id_ in ids:
            accounts.add(connection, Account(id_, id_, id_, "", "", False, tx.now_ms))
        tournament_id = organising.announce(tx, ids[0], Plan("Large", Rules(), rounds + 1))
        for id_ in ids:
            entries.join(tx, id_, tournament_id)
        for number in range(1, rounds + 1):
            rng.shuffle(ids)
            pairs = zip(ids[::2], ids[1::2], strict=True)
            paired = [Board(number, place, *pair) for place, pair in enumerate(pairs, 1)]
            decided = [
                each._replace(result=results.by_forfeit(each, [rng.choice(each.player_ids)]))
                for each in paired
            ]
            boards.add(connection, tournament_id, decided)
        tournaments.save(
            connection, known(tournaments.get(connection, tournament_id))._replace(round=rounds)
        )
    return sessions[0], tournament_id
