"""What a guest, a deal and a review each add to a SQLite file, with every index and free space."""

import random
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice
from statistics import mean, median

from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.lab.bench import Figures
from bura.lab.load.export import export_figures
from bura.lab.load.people import Caller, Json
from bura.lab.load.servers import serving, site, temporary_database
from bura.store import Database, accounts
from bura.store.accounts import Account

Choose = Callable[[Json, random.Random], str]

_PLAYERS = 200  # so that most deals are between two who have not met
_AT_ONCE = 16  # tables, whose rows then interleave as a site's do
_LETTERS = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"
_LONGEST_NAME = 24


def disk_suite(deals: int = 150, reviews: int = 20, games: int = 10_000, runs: int = 5) -> Figures:
    """Bytes for each, as the median of the runs, and then an export of that many games.

    No idempotency record is yet a day old, so a deal is counted at its largest.
    """
    return {
        **deal_figures("guests_deal", usual_choice, deals, runs, reviews=reviews),
        **deal_figures("accounts_deal", usual_choice, deals, runs, are_named=True),
        **deal_figures("accounts_longest_deal", slowest_choice, deals, runs, are_named=True),
        **export_figures(games, runs),
    }


def deal_figures(
    name: str, choose: Choose, deals: int, runs: int, *, are_named: bool = False, reviews: int = 0
) -> Figures:
    played: list[Json] = []
    numbers = count()
    with temporary_database() as address, Database.open(address) as database:
        everybody = _admit(database, are_named)

        def play(caller: Caller, number: int) -> None:
            rng = random.Random(number)
            played.append(_play(caller, rng.sample(everybody, 2), choose, rng))

        def review(caller: Caller, _: int) -> None:
            caller.ask("", f"/games/{played.pop()['id']}/review")

        def bytes_for(work: Callable[[Caller, int], object], times: int) -> float:
            def call(number: int) -> None:
                with closing(Caller(server.port)) as caller:
                    work(caller, number)

            def run() -> float:
                before = _size(database)
                list(threads.map(call, islice(numbers, times)))
                return (_size(database) - before) / times

            run()  # or the pages that empty tables begin with would be filled at no cost
            return median(run() for _ in range(runs))

        with serving(site, address) as server, ThreadPoolExecutor(_AT_ONCE) as threads:
            figures = {f"{name}_bytes": bytes_for(play, deals)}
            figures[f"{name}_moves"] = mean(game["version"] - 1 for game in played)
            if reviews:
                figures["review_bytes"] = bytes_for(review, reviews)
                figures["guest_bytes"] = bytes_for(lambda caller, _: caller.guest(), deals)
    return figures


def _admit(database: Database, are_named: bool) -> list[str]:
    """The players' tokens. Accounts get the longest names, in letters of two bytes."""
    rng, runtime = random.Random(0), Runtime()
    with database.writing() as connection:
        tx = Transaction(connection, runtime, runtime.now_ms())
        everybody = [players.admit_guest(tx) for _ in range(_PLAYERS)]
        for token in everybody if are_named else ():
            name = "".join(rng.choices(_LETTERS, k=_LONGEST_NAME))
            player_id = tokens.identify(tx, token) or ""
            accounts.add(connection, Account(player_id, name, name, "", "", False, tx.now_ms))
    return everybody


def _play(caller: Caller, pair: list[str], choose: Choose, rng: random.Random) -> Json:
    """A lobby offer, taken and played out on the clock. Every step is a POST with a key."""
    terms = {"opponent": "anyone", "stake": "10000", "seed": secrets.token_hex(16)}
    path = f"/games/{caller.ask(pair[0], '/games', terms)['id']}"
    game = caller.ask(pair[1], f"{path}/join", {"seed": secrets.token_hex(16)})
    seated = pair if game["seat"] else pair[::-1]
    while not game["outcome"]:
        token = seated[game["view"]["turn"]]
        if not game["view"]["legal"]:
            game = caller.ask(token, path)
        move = {"action": choose(game["view"], rng), "version": game["version"]}
        game = caller.ask(token, f"{path}/actions", move)
    return game


def usual_choice(view: Json, rng: random.Random) -> str:
    """Any play, until a claim is sure."""
    if "claim" in view["legal"] and view["points"][view["seat"]] >= view["target"]:
        return "claim"
    return str(rng.choice([each for each in view["legal"] if each != "claim"]))


def slowest_choice(view: Json, rng: random.Random) -> str:
    """One card at a time, to the last."""
    plays = [each for each in view["legal"] if each != "claim"]
    return str(min(plays, key=lambda each: (abs(len(each.split()) - 2), rng.random())))


def _size(database: Database) -> int:
    with database.reading() as connection:
        pages, page_bytes = (
            connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
            for name in ("page_count", "page_size")
        )
    return int(pages * page_bytes)
