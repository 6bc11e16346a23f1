"""A tournament's course, in short steps that any server may try, and a kill may come between.

A round is paired in one transaction and its tables are opened in several, because on SQLite a
command holds up every other.
"""

from typing import NamedTuple

from bura.cardroom.games import clocks, offers
from bura.cardroom.games.game import Kind, Lapse, Status
from bura.cardroom.tournaments import entries, results, standings
from bura.cardroom.tournaments.swiss import BYE, Field, Pair
from bura.cardroom.tournaments.tournament import Phase, Result, State, known
from bura.cardroom.transaction import Transaction
from bura.store import boards, games, ledger, tournaments
from bura.store.boards import Board
from bura.store.games import Game, Seat
from bura.store.tournaments import Entrant, Tournament
from bura.wallet import Amount, transfers

LONGEST_WAIT_DAYS = 30  # for its start, so that no entry is held for ever
LONGEST_WAIT_MS = LONGEST_WAIT_DAYS * 24 * 60 * 60 * 1000

_TABLES_AT_ONCE = 10
_TIDIED_FOR_MS = 60 * 60 * 1000  # after a cancellation; by then its tables have lapsed anyway


class Awards(NamedTuple):
    prizes: dict[str, int]
    unpaired: list[str]  # they came too late for any round, and have their entry back


def due(tx: Transaction) -> list[Tournament]:
    return boards.due_tournaments(
        tx.connection,
        tx.now_ms,
        made_by_ms=tx.now_ms - LONGEST_WAIT_MS,
        ended_since_ms=tx.now_ms - _TIDIED_FOR_MS,
    )


def begin(tx: Transaction, tournament: Tournament) -> bool:
    """Whether there were enough players."""
    if tournaments.count_entrants(tx.connection, [tournament.id])[tournament.id] < 2:
        return False
    tournaments.save(tx.connection, tournament._replace(status=Phase.PLAYING))
    return True


def begin_or_lapse(tx: Transaction, seen: Tournament) -> None:
    """Its start time has come, or it has none and has waited too long."""
    tournament = known(tournaments.lock(tx.connection, seen.id))
    if tournament.status == Phase.OPEN and not (tournament.starts_ms and begin(tx, tournament)):
        call_off(tx, tournament)


def what_follows(tx: Transaction, tournament_id: str) -> tuple[Tournament, Field | Awards | None]:
    """A round to pair, prizes to pay, or nothing while a round goes on. It only reads."""
    tournament = known(tournaments.get(tx.connection, tournament_id))
    every, _, decided = boards.progress(tx.connection, tournament)
    if tournament.status != Phase.PLAYING or decided < every:
        return tournament, None
    entrants = tournaments.entrants_of(tx.connection, tournament_id)
    played = boards.of_tournament(tx.connection, tournament_id)
    ready = _to_pair(entrants)
    if tournament.round == tournament.rounds or len(ready) < 2:
        paired = {player_id for board in played for player_id in board.player_ids}
        placed = standings.rank([each for each in entrants if each.player_id in paired], played)
        unpaired = [each.player_id for each in entrants if each.player_id not in paired]
        return tournament, Awards(standings.prizes(tournament.entry, placed), unpaired)
    scores = standings.half_points(played)
    return tournament, Field(
        half_points={player_id: scores[player_id] for player_id in ready},
        earlier=[(board.first_id, board.second_id or BYE) for board in played],
        rounds_left=tournament.rounds - tournament.round,
        seed=f"{tournament.id} {tournament.round}",
    )


def add_round(tx: Transaction, seen: Tournament, field: Field, pairs: list[Pair]) -> None:
    """Nothing happens if another server was first, or one of the players has left since."""
    tournament = known(tournaments.lock(tx.connection, seen.id))
    if tournament.status != Phase.PLAYING or not seen.round == tournament.round < tournament.rounds:
        return
    if tournament.version != seen.version:
        still_in = _to_pair(tournaments.entrants_of(tx.connection, seen.id))
        if not field.half_points.keys() <= set(still_in):
            return
    number, paired = tournament.round + 1, []
    for place, (first, second) in enumerate(pairs, 1):
        alone = Result.REST if second == BYE and (first, BYE) in field.earlier else Result.BYE
        paired.append(Board(number, place, first, second or None, result=None if second else alone))
    boards.add(tx.connection, seen.id, paired)
    tournaments.set_state(
        tx.connection, seen.id, list(field.half_points), State.ACTIVE, only_from=State.ABSENT
    )
    tournaments.save(tx.connection, tournament._replace(round=number))


def tend_tables(tx: Transaction, tournament_id: str) -> bool:
    """Open a few tables, or after a cancellation close a few. Returns whether more may remain."""
    tournament = known(tournaments.lock(tx.connection, tournament_id))
    tend = _open_tables if tournament.status == Phase.PLAYING else _close_tables
    return tend(tx, tournament) == _TABLES_AT_ONCE


def finish(tx: Transaction, seen: Tournament, awards: Awards) -> None:
    """Nothing happens if the tournament has changed since the awards were worked out."""
    tournament = known(tournaments.lock(tx.connection, seen.id))
    if tournament.version != seen.version:
        return
    if not tournament.round:
        call_off(tx, tournament)
        return
    for player_id in awards.unpaired:
        entries.strike_off(tx, tournament, player_id)
    tournaments.set_prizes(tx.connection, tournament.id, awards.prizes)
    _end(tx, tournament._replace(status=Phase.OVER), awards.prizes)


def call_off(tx: Transaction, tournament: Tournament) -> None:
    """Every entry goes back. Games that have begun are played out, and count for no prize."""
    entrants = tournaments.entrants_of(tx.connection, tournament.id)
    paid = {each.player_id: tournament.entry for each in entrants}
    _end(tx, tournament._replace(status=Phase.CANCELLED), paid)


def _to_pair(entrants: list[Entrant]) -> list[str]:
    """The absent are called again if nobody else is left, or one late minute could end it all."""
    active = [each.player_id for each in entrants if each.state == State.ACTIVE]
    absent = [each.player_id for each in entrants if each.state == State.ABSENT]
    return active if len(active) >= 2 else active + absent


def _open_tables(tx: Transaction, tournament: Tournament) -> int:
    waiting = boards.unopened(tx.connection, tournament, _TABLES_AT_ONCE)
    for board in waiting:
        found = (
            tournaments.entrant(tx.connection, tournament.id, each) for each in board.player_ids
        )
        ready = [each for each in found if each and each.state == State.ACTIVE]
        if len(ready) == 2:
            boards.change(
                tx.connection, tournament.id, board, game_id=_invite(tx, tournament, ready)
            )
        else:
            result = results.by_forfeit(board, [each.player_id for each in ready])
            boards.change(tx.connection, tournament.id, board, result=result)
    return len(waiting)


def _close_tables(tx: Transaction, tournament: Tournament) -> int:
    waiting = boards.undealt_games(tx.connection, tournament.id, _TABLES_AT_ONCE)
    for game_id in waiting:
        table = games.lock(tx.connection, game_id)
        if table and table.status == Status.OPEN:
            offers.lapse(tx, table, Lapse.CANCELLED)
    return len(waiting)


def _invite(tx: Transaction, tournament: Tournament, pair: list[Entrant]) -> str:
    """The first is the creator, whose seed comes first. Both see the commitment before they sit."""
    table = Game(
        id=tx.runtime.new_id(),
        kind=Kind.TOURNAMENT,
        status=Status.OPEN,
        version=0,
        stake=0,
        rules=tournament.rules,
        secret=tx.runtime.new_secret(),
        created_ms=tx.now_ms,
        changed_ms=tx.now_ms,
        due_ms=tx.now_ms + tournament.sit_ms,
        tournament_id=tournament.id,
        seats=tuple(
            Seat(
                number,
                each.player_id,
                name=each.name,
                is_bot=bool(each.is_bot),
                is_creator=number == 0,
                reserve_ms=clocks.RESERVE_MS,
            )
            for number, each in enumerate(pair)
        ),
    )
    games.add(tx.connection, table)
    tx.changed.append(table)
    return table.id


def _end(tx: Transaction, tournament: Tournament, paid: dict[str, int]) -> None:
    if tournament.entry:
        amounts = {player_id: Amount(each) for player_id, each in paid.items()}
        award = transfers.award(tournament.id, Amount(tournament.entry), amounts)
        tx.touched += ledger.post(tx.connection, award, tx.now_ms)
    tournaments.save(tx.connection, tournament._replace(ended_ms=tx.now_ms))
