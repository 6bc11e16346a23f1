"""What a move costs the server, flat out, in bare echoes."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from sqlalchemy import inspect

from bura.lab.bench import Figures
from bura.lab.load.echoes import ECHOES, Echo, echoing
from bura.lab.load.measuring import ARRIVING_AT_ONCE, ROUNDS, cpu_seconds, each, medians, run
from bura.lab.load.servers import Server, brisk_site, serving, temporary_database
from bura.lab.load.table import MATCH, SINGLE_DEAL, Table, enrol
from bura.store import Database, StorageError

# On one server and on two alike: moves that wait together share a commit, so fewer cost more.
TABLES = 200

_LONG_MATCH = "standard to=21"


class _Cost(NamedTuple):
    """In echoes, but for the first two."""

    echo_seconds: float
    moves_a_game: float
    move: float  # with claims, next deals, the ending, and what the inboxes are told
    beginning: float  # the offer, the join, and opening and closing the game's sockets

    @property
    def game(self) -> float:
        return self.beginning + self.moves_a_game * self.move


class _Hall:
    """Servers, and players who have not played yet, so that none comes near a rate limit."""

    def __init__(self, servers: Sequence[Server], sessions: Iterator[str], played: Counter[str]):
        self._servers, self._sessions, self.played = servers, sessions, played

    async def arrive(self, count: int, people: int = 2) -> list[Table]:
        ports = [self._servers[seat % len(self._servers)].port for seat in range(people)]
        tables = [Table(ports, self._sessions, self.played) for _ in range(count)]
        await each(tables, Table.arrive, ARRIVING_AT_ONCE)
        return tables

    async def spend(self, work: Awaitable[object]) -> tuple[float, int]:
        """The CPU seconds, and the moves made in them."""
        before = self.played["moves"]
        return await cpu_seconds(self._servers, work), self.played["moves"] - before

    async def cost(self, echo: Echo, count: int, rules: str, people: int = 2) -> _Cost:
        """Play one whole game at each of `count` tables, between two measurements of the echo."""
        tables = await self.arrive(count, people)
        echo_before = await echo.seconds()
        beginning, _ = await self.spend(each(tables, _begin(rules), ARRIVING_AT_ONCE))
        playing, moves = await self.spend(each(tables, Table.play_out))
        closing, _ = await self.spend(each(tables, Table.stand_up, ARRIVING_AT_ONCE))
        unit = (echo_before + await echo.seconds()) / 2
        await each(tables, Table.leave)
        return _Cost(
            unit, moves / count, playing / moves / unit, (beginning + closing) / count / unit
        )


def moves_row(
    tables: int = TABLES,
    rounds: int = ROUNDS,
    echoes: int = ECHOES,
    database: str | None = None,
    played: Counter[str] | None = None,
) -> Figures:
    """Whole matches to 7 between people, and single deals. `played` is told what was played."""

    async def one_round(hall: _Hall, echo: Echo) -> Figures:
        match = await hall.cost(echo, tables, MATCH)
        single = await hall.cost(echo, tables, SINGLE_DEAL)
        return {
            "echoes_per_cpu_second": 1 / match.echo_seconds,
            "moves_per_cpu_second": 1 / match.echo_seconds / match.move,
            "echoes_per_move": match.move,
            "echoes_per_move_with_new_games": match.game / match.moves_a_game,
            "moves_per_match": match.moves_a_game,
            "echoes_per_game_begun": single.beginning,
            "echoes_per_game_begun_and_ended": single.game - single.moves_a_game * match.move,
            "echoes_per_move_in_single_deals": single.game / single.moves_a_game,
            "moves_per_single_deal": single.moves_a_game,
        }

    with _hall(database, 4 * tables * rounds, played) as hall:
        return medians(
            run(_beside_echo(hall, one_round, rounds, echoes, tables)), "echoes_per_move"
        )


def full_server_row(
    tables: int = 2_500,
    rounds: int = ROUNDS,
    echoes: int = ECHOES,
    database: str | None = None,
    played: Counter[str] | None = None,
) -> Figures:
    """One match to 7 at each table. A round is the next two deals, and the last is the rest."""
    name = "echoes_per_move_on_a_full_server"

    async def one_round(hall: _Hall, echo: Echo, seated: list[Table], number: int) -> Figures:
        before_deal = None if number == rounds else 2 * number + 1
        echo_before = await echo.seconds()
        seconds, moves = await hall.spend(each(seated, lambda table: table.play_out(before_deal)))
        unit = (echo_before + await echo.seconds()) / 2
        return {
            "echoes_per_cpu_second_on_a_full_server": 1 / unit,
            "moves_per_cpu_second_on_a_full_server": moves / seconds,
            name: seconds / moves / unit,
        }

    async def measure(hall: _Hall) -> list[Figures]:
        async with echoing(echoes, tables) as echo:
            seated = await hall.arrive(tables)
            await each(seated, _begin(MATCH), ARRIVING_AT_ONCE)
            figures = [await one_round(hall, echo, seated, n) for n in range(1, rounds + 1)]
            await each(seated, Table.leave, ARRIVING_AT_ONCE)
        return figures

    with _hall(database, 2 * tables, played) as hall:
        return medians(run(measure(hall)), name)


def champion_row(tables: int = 40, rounds: int = ROUNDS, echoes: int = ECHOES) -> Figures:
    """A person's move in a match against the champion, with the champion's moves counted in."""
    name = "echoes_per_move_against_champion"

    async def one_round(hall: _Hall, echo: Echo) -> Figures:
        return {name: (await hall.cost(echo, tables, MATCH, people=1)).move}

    with _hall(None, tables * rounds) as hall:
        return medians(run(_beside_echo(hall, one_round, rounds, echoes, tables)), name)


def cluster_row(
    postgresql: str, redis: str, tables: int = TABLES, rounds: int = ROUNDS, echoes: int = ECHOES
) -> Figures:
    """Opponents on different servers, whose CPU times are added. The database must be empty."""
    name = "echoes_per_move_on_two_servers"

    async def one_round(hall: _Hall, echo: Echo) -> Figures:
        match = await hall.cost(echo, tables, MATCH)
        return {name: match.move, "echoes_per_game_begun_on_two_servers": match.beginning}

    _require_empty(postgresql)
    sessions, build = enrol(postgresql, 2 * tables * rounds), partial(brisk_site, redis=redis)
    with serving(build, postgresql) as first, serving(build, postgresql) as second:
        hall = _Hall([first, second], sessions, Counter())
        return medians(run(_beside_echo(hall, one_round, rounds, echoes, tables)), name)


def tenth_deal_row(tables: int = 150, rounds: int = ROUNDS) -> Figures:
    """A move in the tenth deal of matches to 21, against one in the first deal of others."""

    async def play_deal(hall: _Hall, group: list[Table], number: int) -> float:
        seconds, moves = await hall.spend(each(group, lambda table: table.play_out(number + 1)))
        return seconds / moves

    async def one_round(hall: _Hall) -> Figures:
        late, early = await hall.arrive(tables), await hall.arrive(tables)
        await each(late + early, _begin(_LONG_MATCH), ARRIVING_AT_ONCE)
        await each(late, lambda table: table.play_out(before_deal=10))
        first, tenth = await play_deal(hall, early, 1), await play_deal(hall, late, 10)
        await each(late + early, Table.resign, ARRIVING_AT_ONCE)  # before their clocks run out
        await each(late + early, Table.leave)
        return {"tenth_deal_to_first": tenth / first}

    with _hall(None, 4 * tables * rounds) as hall:
        return medians([run(one_round(hall)) for _ in range(rounds)], "tenth_deal_to_first")


def _require_empty(address: str) -> None:
    """Raises `StorageError`, so that a benchmark never writes into a real site."""
    with Database.open(address, migrate=False) as database, database.reading() as connection:
        is_empty = not inspect(connection).get_table_names()
    if not is_empty:
        raise StorageError(f"the database {database.name} has tables: give the benchmark a new one")


@contextmanager
def _hall(database: str | None, people: int, played: Counter[str] | None = None) -> Iterator[_Hall]:
    with temporary_database(database) as address:
        sessions = enrol(address, people)
        with serving(brisk_site, address) as server:
            yield _Hall([server], sessions, Counter() if played is None else played)


def _begin(rules: str) -> Callable[[Table], Awaitable[None]]:
    return lambda table: table.begin(rules)


async def _beside_echo(
    hall: _Hall,
    one_round: Callable[[_Hall, Echo], Awaitable[Figures]],
    rounds: int,
    echoes: int,
    tables: int,
) -> list[Figures]:
    async with echoing(echoes, tables) as echo:
        return [await one_round(hall, echo) for _ in range(rounds)]
