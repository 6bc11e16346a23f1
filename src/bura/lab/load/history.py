"""Whether the site slows down as finished games pile up."""

import random
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from bura import Deal, Rules, bots
from bura.cardroom import Runtime, Transaction
from bura.cardroom.games import progress
from bura.cardroom.games.game import Kind, Status
from bura.cardroom.people import players, tokens
from bura.cardroom.runtime import PLAIN_LETTERS
from bura.lab.bench import Figures
from bura.lab.load.people import Caller, medians_ms, timed, timed_moves
from bura.lab.load.servers import serving, site
from bura.rules.cards import format_cards
from bura.store import Database, games
from bura.store.games import Game, Seat
from bura.wallet import LEAST_STAKE

_PLAYERS = 200
_DIFFERENT_DEALS = 200
_GAMES_PER_COMMIT = 10_000
_OPEN_OFFERS = 20
_START_UPS = 7
_ID_DIGITS = sorted(PLAIN_LETTERS)


def history_suite(few: int = 100_000, rounds: int = 500) -> Figures:
    """Four costs with ten times the games, over the same with `few`. It needs 3 GB of disk."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        small, large = f"{folder}/small", f"{folder}/large"
        with Database.open(small) as database, database.writing() as connection:
            tx = Transaction(connection, Runtime(), 0)
            guests = [players.admit_guest(tx) for _ in range(_PLAYERS)]
            player_ids = [tokens.identify(tx, token) or "" for token in guests]
        add_games(small, player_ids, few)
        shutil.copy(small, large)
        add_games(large, player_ids, 9 * few)

        start_ups = [[_start_up_ms(each) for each in (small, large)] for _ in range(_START_UPS)]
        costs = {"start_up": [median(column) for column in zip(*start_ups, strict=True)]}
        servers = [stack.enter_context(serving(site, each)) for each in (small, large)]
        callers = [stack.enter_context(closing(Caller(server.port))) for server in servers]
        for caller in callers:
            for token in guests[:_OPEN_OFFERS]:
                caller.ask(token, "/games", {"opponent": "anyone", "stake": "4300", "seed": "a"})
        costs["move"] = medians_ms(rounds, *map(timed_moves, callers))
        for name, path in (("lobby", "/api/v1/lobby"), ("history_page", "/history")):
            costs[name] = medians_ms(rounds, *(_timed_gets(each, guests, path) for each in callers))
    figures: Figures = {}
    for name, (small_ms, large_ms) in costs.items():
        figures |= {f"{name}_ms": small_ms, f"{name}_at_ten_times_the_games": large_ms / small_ms}
    return figures


def _timed_gets(caller: Caller, guests: list[str], path: str) -> Iterator[float]:
    turns = count()
    return timed(lambda: caller.fetch(guests[next(turns) % len(guests)], path))


def _start_up_ms(database: str) -> float:
    with serving(site, database) as server:
        return 1000 * server.start_up_seconds


def add_games(
    address: str, player_ids: list[str], how_many: int, different_deals: int = _DIFFERENT_DEALS
) -> None:
    """Held and settled by the cardroom's own code, so that every table and index grows."""
    rng, runtime = random.Random(how_many), Runtime()
    deals = [_finished_deal(rng) for _ in range(different_deals)]
    with Database.open(address) as database:
        for start in range(0, how_many, _GAMES_PER_COMMIT):
            with database.writing() as connection:
                tx = Transaction(connection, runtime, runtime.now_ms())
                for number in range(start, min(start + _GAMES_PER_COMMIT, how_many)):
                    game_id = _spread_id(number / how_many, rng)
                    _add_game(tx, game_id, rng.sample(player_ids, 2), *deals[number % len(deals)])


def _add_game(tx: Transaction, game_id: str, pair: list[str], deck: str, actions: str) -> None:
    game = Game(
        id=game_id,
        kind=Kind.ANYONE,
        status=Status.PLAYING,
        version=actions.count("\n") + 1,
        stake=LEAST_STAKE.hundredths,
        rules=str(Rules()),
        secret="00" * 32,
        created_ms=tx.now_ms,
        changed_ms=tx.now_ms,
        seats=(Seat(0, pair[0], seed="a" * 32, is_creator=True), Seat(1, pair[1], seed="b" * 32)),
        deck=deck,
        actions=actions,
    )
    games.add(tx.connection, game)
    for player_id in pair:
        players.hold_stake(tx, player_id, game_id, LEAST_STAKE)
    progress.advance(tx, game, game)


def _spread_id(share: float, rng: random.Random) -> str:
    """Ids that rise through the whole range: as scattered as real ones, and quick to insert."""
    number, base = int(share * len(_ID_DIGITS) ** 6), len(_ID_DIGITS)
    start = [_ID_DIGITS[number // base**place % base] for place in reversed(range(6))]
    return "".join(start + rng.choices(_ID_DIGITS, k=8))


def _finished_deal(rng: random.Random) -> tuple[str, str]:
    pack, steady = Rules().pack, bots.get("steady")
    deal = Deal.from_deck(rng.sample(pack, len(pack)))
    while deal.turn is not None:
        deal = deal.play(steady.choose(deal.view(deal.turn), 0))
    return format_cards(deal.deck), "\n".join(map(str, deal.actions))
