"""Check that the ledger balances and agrees with every game."""

from collections.abc import Iterator
from dataclasses import dataclass

from bura.cardroom.games.game import Lapse, Status, deal_of, owners, settlement
from bura.records.ending import Ending
from bura.store import Connection, games, ledger
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.transfers import Entry

_GAMES_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Audit:
    games: int
    entries: int
    faults: list[str]


def audit(connection: Connection) -> Audit:
    """Audit one snapshot, so the site may keep running."""
    faults = [
        *(
            f"transfer {id_} does not sum to zero"
            for id_ in ledger.unbalanced_transfers(connection)
        ),
        *(
            f"transfer {id_} is neither a game's nor a grant"
            for id_ in ledger.stray_transfers(connection, transfers.GRANT)
        ),
        *(
            f"the balance of player {id_} is not the sum of their entries"
            for id_ in ledger.players_out_of_step(connection)
        ),
    ]
    count, last_id = 0, ""
    while page := games.page(connection, last_id, _GAMES_AT_ONCE):
        entries = ledger.entries_of_games(connection, [game.id for game in page])
        for game in page:
            faults += (f"game {game.id} {fault}" for fault in _faults(game, entries[game.id]))
        count, last_id = count + len(page), page[-1].id
    return Audit(count, ledger.count_entries(connection), faults)


def _faults(game: Game, entries: set[tuple[str, Entry]]) -> Iterator[str]:
    try:
        agrees = _has_its_result(game) if game.deck else _is_sound_offer(game)
    except ValueError as error:
        yield f"cannot be played again: {error}"
        return
    if not agrees:
        yield "has a result that its actions do not give"
        return
    if not game.reason and game.due_ms is None:
        yield "has no deadline, so its stakes could be held for ever"
    owed = [transfers.hold(game.id, owner, Amount(game.stake)) for owner in owners(game)]
    if game.reason:
        owed.append(settlement(game))
    if entries != {(transfer.id, entry) for transfer in owed for entry in transfer.entries}:
        yield "does not agree with its ledger entries"


def _has_its_result(game: Game) -> bool:
    stored = (game.status, game.winner, game.reason)
    if result := deal_of(game).result:
        return stored == (Status.OVER, result.winner, result.reason)
    if game.status == Status.OVER:
        return game.reason in tuple(Ending) and game.winner in (0, 1)
    return stored == (Status.PLAYING, None, None)


def _is_sound_offer(game: Game) -> bool:
    reasons = {Status.OPEN.value: (None,), Status.CANCELLED.value: tuple(Lapse)}
    return game.winner is None and game.reason in reasons.get(game.status, ())
