"""Check each tournament's boards against their games, and its money against its standings."""

from collections import Counter
from collections.abc import Iterator

from bura.cardroom.games.game import player_ids
from bura.cardroom.tournaments import results, standings
from bura.cardroom.tournaments.tournament import HALF_POINTS, PLAYED, Phase
from bura.store import Connection, boards, games, ledger, tournaments
from bura.store.boards import Board
from bura.store.tournaments import Entrant, Tournament
from bura.wallet import Amount, transfers
from bura.wallet.transfers import Entry, Transfer

_GAMES_AT_ONCE = 500


def tournaments_faults(connection: Connection) -> Iterator[str]:
    entries = ledger.entries_of_tournaments(connection)
    for tournament in tournaments.found(connection):
        for fault in _faults(connection, tournament, entries.pop(tournament.id, set())):
            yield f"tournament {tournament.id} {fault}"
    yield from (f"the ledger names an unknown tournament, {id_}" for id_ in entries)


def _faults(
    connection: Connection, tournament: Tournament, entries: set[tuple[str, Entry]]
) -> Iterator[str]:
    entrants = tournaments.entrants_of(connection, tournament.id)
    played = boards.of_tournament(connection, tournament.id)
    seatings = Counter((board.round, each) for board in played for each in board.player_ids)
    if {number for number, _ in seatings} != set(range(1, tournament.round + 1)):
        yield "has lost a round"
    if max(seatings.values(), default=1) > 1:
        yield "has paired a player twice in one round"
    if not _agree_with_games(connection, played):
        yield "has a result that its games do not give"
        return
    if (tournament.ended_ms is None) != (tournament.status in (Phase.OPEN, Phase.PLAYING)):
        yield "has ended and not ended"
    due = {each.player_id: 0 for each in entrants}
    if tournament.status == Phase.OVER:
        due = standings.prizes(tournament.entry, standings.rank(entrants, played))
        if not all(board.result for board in played):
            yield "is over with a game undecided"
    if {each.player_id: each.prize for each in entrants} != due:
        yield "has prizes that its standings do not give"
    owed = _transfers(tournament, entrants, entries, due) if tournament.entry else ()
    if entries != {(transfer.id, entry) for transfer in owed for entry in transfer.entries}:
        yield "does not agree with its ledger entries"


def _agree_with_games(connection: Connection, played: list[Board]) -> bool:
    if any(board.result not in (None, *HALF_POINTS) for board in played):
        return False
    by_game = {board.game_id: board for board in played if board.game_id}
    ids = list(by_game)
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        for game in games.several(connection, ids[start : start + _GAMES_AT_ONCE]):
            board = by_game[game.id]
            if not set(player_ids(game)) <= set(board.player_ids):
                return False
            if board.result != (results.result_of(game, board) if game.reason else None):
                return False
    return all(board.game_id for board in played if board.result in PLAYED)


def _transfers(
    tournament: Tournament,
    entrants: list[Entrant],
    entries: set[tuple[str, Entry]],
    prizes: dict[str, int],
) -> Iterator[Transfer]:
    """Each entry that was held and refunded, then those that stayed, and what became of them."""
    id_, entry = tournament.id, Amount(tournament.entry)
    entered, stayed = {each for each, _ in entries}, {each.player_id for each in entrants}
    for owner in stayed | {each.owner for _, each in entries}:
        number = 0
        while (refund := transfers.refund(id_, owner, entry, number)).id in entered:
            yield from (transfers.enter(id_, owner, entry, number), refund)
            number += 1
        if owner in stayed:
            yield transfers.enter(id_, owner, entry, number)
    if tournament.status == Phase.OVER:
        yield transfers.award(id_, entry, {who: Amount(won) for who, won in prizes.items()})
    elif tournament.status == Phase.CANCELLED:
        yield transfers.award(id_, entry, dict.fromkeys(stayed, entry))
