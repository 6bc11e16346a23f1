"""A match with a crowd, beside a bare server that sends the same bytes to as many sockets."""

from collections import Counter
from collections.abc import Iterator

from bura.lab.bench import Figures
from bura.lab.load.browsers import GameSocket
from bura.lab.load.connections import Socket, ask
from bura.lab.load.echoes import CountingSocket, bare_server
from bura.lab.load.measuring import ARRIVING_AT_ONCE, ROUNDS, cpu_seconds, each, medians, run
from bura.lab.load.people import Json
from bura.lab.load.servers import Server, brisk_site, serving, temporary_database
from bura.lab.load.table import MATCH, Table, enrol


class _Spectator(GameSocket):
    def __init__(self, game: Json) -> None:
        super().__init__(game)
        self.messages: list[bytes] = []

    def hear(self, message: bytes) -> None:
        self.messages.append(message)
        super().hear(message)


def spectators_row(spectators: int = 500, rounds: int = ROUNDS, rules: str = MATCH) -> Figures:
    """Nobody moves until every spectator has heard, so none skips a version."""

    async def one_round(ours: Server, bare: Server, sessions: Iterator[str]) -> Figures:
        arriving, playing, moves, messages = await _watch(ours, sessions, crowd, rules)
        bare_arriving, bare_sending = await _broadcast(bare, spectators, messages)
        return {
            "watched_move_to_bare_broadcast": playing / bare_sending,
            "watched_move_cpu_ms": 1000 * playing / moves,
            "watched_move_bytes_a_spectator": sum(map(len, messages)) / moves,
            "spectators_arriving_cpu_ms": 1000 * arriving,
            "spectators_arriving_to_bare": arriving / bare_arriving,
        }

    with temporary_database() as address:
        crowd, sessions = list(enrol(address, spectators)), enrol(address, 2 * rounds)
        with serving(brisk_site, address) as ours, bare_server() as bare:
            figures = [run(one_round(ours, bare, sessions)) for _ in range(rounds)]
    return {"spectators": spectators, **medians(figures, "watched_move_to_bare_broadcast")}


async def _watch(
    server: Server, sessions: Iterator[str], crowd: list[str], rules: str
) -> tuple[float, float, int, list[bytes]]:
    """The CPU seconds of the arrivals and of the play, the moves, and what one spectator heard."""
    played: Counter[str] = Counter()
    table = Table([server.port] * 2, sessions, played)
    await table.arrive()
    while not table.sockets or table.is_over:
        await table.begin(rules)
    seen = await ask(server.port, f"/games/{table.game['id']}", crowd[0])
    watching = [(_Spectator(seen), token) for token in crowd]
    sockets = [socket for socket, _ in watching]

    async def arrive() -> None:
        await each(watching, lambda pair: pair[0].follow(server.port, pair[1]), ARRIVING_AT_ONCE)
        await each(sockets, lambda socket: socket.until(lambda: socket.spectators == len(crowd)))

    async def play(table: Table) -> None:
        while not table.is_over:
            await table.move()
            await table.await_turn()
            for socket in sockets:
                await socket.reach(table.game["version"])

    arriving = await cpu_seconds([server], arrive())
    sockets[0].messages.clear()
    playing = await cpu_seconds([server], each([table], play))
    messages = [*sockets[0].messages]
    await each(sockets, Socket.close)
    await table.leave()
    return arriving, playing, played["moves"], messages


async def _broadcast(server: Server, count: int, messages: list[bytes]) -> tuple[float, float]:
    """The CPU seconds of the arrivals, and of sending each message to them all."""
    sockets = [CountingSocket() for _ in range(count)]

    async def send_each(sender: Socket) -> None:
        for number, message in enumerate(messages, 1):
            sender.send(message)
            for socket in sockets:
                await socket.reach(number)

    opening = each(sockets, lambda socket: socket.open(server.port, "/broadcast"), ARRIVING_AT_ONCE)
    arriving = await cpu_seconds([server], opening)
    sending = await cpu_seconds([server], each(sockets[:1], send_each))
    await each(sockets, Socket.close)
    return arriving, sending
