"""Check that the ledger balances and agrees with every game and tournament."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bura.cardroom.games import settlement
from bura.cardroom.games.deals import read_rules, whole_match
from bura.cardroom.games.game import Lapse, Status, forfeiter_of, owners, winners_of
from bura.cardroom.tournaments.audit import tournaments_faults
from bura.store import Connection, games, ledger
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.transfers import Entry, Transfer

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
    faults += tournaments_faults(connection)
    count, last_id = 0, ""
    while page := games.page(connection, last_id, _GAMES_AT_ONCE):
        entries = ledger.entries_of_games(connection, [game.id for game in page])
        for game in page:
            if game.opening and not game.reason:
                game = game._replace(earlier=games.earlier_deals(connection, game.id))
            faults += (f"game {game.id} {fault}" for fault in _faults(game, entries[game.id]))
        count, last_id = count + len(page), page[-1].id
    return Audit(count, ledger.count_entries(connection), faults)


def _faults(game: Game, entries: set[tuple[str, Entry]]) -> Iterator[str]:
    try:
        if not _has_its_seats(game):
            yield "has lost a seat"
            return
        agrees = _has_its_result(game) if game.deck else _is_sound_offer(game)
    except (ValueError, TypeError, KeyError) as error:
        yield f"cannot be played again: {error}"
        return
    if not agrees:
        yield "has a result that its actions do not give"
        return
    if not game.reason and game.due_ms is None:
        yield "has no deadline, so its stakes could be held for ever"
    owed = list(_stakes(game, entries))
    if game.reason:
        owed.append(settlement.transfer_of(game))
    if entries != {(transfer.id, entry) for transfer in owed for entry in transfer.entries}:
        yield "does not agree with its ledger entries"


def _stakes(game: Game, entries: set[tuple[str, Entry]]) -> Iterator[Transfer]:
    """Each stake that was put up and taken back before the deal, and then those that stayed."""
    entered, seats, stake = {id_ for id_, _ in entries}, Counter(owners(game)), Amount(game.stake)
    for owner in seats.keys() | {entry.owner for _, entry in entries}:
        number = 0
        while (release := transfers.release(game.id, owner, stake, number)).id in entered:
            yield from (transfers.hold(game.id, owner, stake, number), release)
            number += 1
        if seats[owner]:
            yield transfers.hold(game.id, owner, Amount(seats[owner] * game.stake), number)


def _has_its_seats(game: Game) -> bool:
    is_full = [seat.number for seat in game.seats] == [*range(read_rules(game.rules).seats)]
    return sum(seat.is_creator for seat in game.seats) == 1 and (is_full or not game.deck)


def _has_its_result(game: Game) -> bool:
    match, winners = whole_match(game), winners_of(game)
    stored = (game.status, winners, game.reason)
    if match.winners is not None:
        return stored == (Status.OVER, match.winners, match.results[-1].reason)
    if game.status == Status.OVER:
        if not winners or len(winners) == len(game.seats) or (seat := forfeiter_of(game)) is None:
            return False
        return winners == match.winners_without(seat)
    return stored == (Status.PLAYING, (), None)


def _is_sound_offer(game: Game) -> bool:
    reasons = {Status.OPEN.value: (None,), Status.CANCELLED.value: tuple(Lapse)}
    return not winners_of(game) and game.reason in reasons.get(game.status, ())
