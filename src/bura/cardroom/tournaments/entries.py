"""Entering a tournament and leaving it, with the entry that is held meanwhile."""

from bura.cardroom.games import offers
from bura.cardroom.games.game import Lapse, Status, place_of
from bura.cardroom.people import players, tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.tournaments.tournament import State, unfinished
from bura.cardroom.transaction import Transaction
from bura.store import boards, games, ledger, tournaments
from bura.store.tournaments import Tournament
from bura.wallet import Amount, transfers

MOST_ENTRANTS = 1_000
MOST_REFUNDS = 20  # how often one player may take one entry back


def join(tx: Transaction, player_id: str, tournament_id: str) -> None:
    """Enter, or come back. Somebody who is in already stays as they are."""
    tournament = unfinished(tournaments.lock(tx.connection, tournament_id))
    tokens.lock_caller(tx, player_id)
    tokens.require_account(tx, player_id)
    entrant = tournaments.entrant(tx.connection, tournament_id, player_id)
    if entrant and entrant.state == State.ACTIVE:
        return
    if entrant and entrant.state == State.EXPELLED:
        raise Refusal("expelled")
    if tournament.round == tournament.rounds:
        raise Refusal("entries_closed")
    if entrant:
        tournaments.set_state(tx.connection, tournament_id, [player_id], State.ACTIVE)
    elif tournaments.count_entrants(tx.connection, [tournament_id])[tournament_id] >= MOST_ENTRANTS:
        raise Refusal("tournament_full", count=MOST_ENTRANTS)
    else:
        _hold_entry(tx, tournament, player_id)
        tournaments.add_entrant(tx.connection, tournament, player_id, State.ACTIVE)
    tournaments.save(tx.connection, tournament)


def withdraw(tx: Transaction, player_id: str, tournament_id: str) -> None:
    tournament = unfinished(tournaments.lock(tx.connection, tournament_id))
    entrant = tournaments.entrant(tx.connection, tournament_id, player_id)
    if entrant is None or entrant.state == State.EXPELLED:
        raise Refusal("not_entered")
    take_out(tx, tournament, player_id, State.WITHDRAWN)


def take_out(tx: Transaction, tournament: Tournament, player_id: str, state: State) -> None:
    """One who was never paired has their entry back. Any other forfeits a table that waits."""
    if theirs := boards.of_player(tx.connection, tournament.id, player_id):
        game_id = theirs[-1].game_id
        table = games.lock(tx.connection, game_id) if game_id else None
        if table and table.status == Status.OPEN:
            offers.lapse(tx, table, Lapse.DECLINED, by=place_of(table, player_id))
        tournaments.set_state(tx.connection, tournament.id, [player_id], state)
    else:
        strike_off(tx, tournament, player_id)
    tournaments.save(tx.connection, tournament)


def strike_off(tx: Transaction, tournament: Tournament, player_id: str) -> None:
    if tournament.entry:
        number = _count_refunds(tx, tournament, player_id)
        refund = transfers.refund(tournament.id, player_id, Amount(tournament.entry), number)
        ledger.post(tx.connection, refund, tx.now_ms)
        tx.touched.append(player_id)
    tournaments.remove_entrants(tx.connection, tournament.id, [player_id])


def _hold_entry(tx: Transaction, tournament: Tournament, player_id: str) -> None:
    if not tournament.entry:
        return
    entry, refunds = Amount(tournament.entry), _count_refunds(tx, tournament, player_id)
    if refunds >= MOST_REFUNDS:
        raise Refusal("too_many_withdrawals", count=MOST_REFUNDS)
    players.require_balance(tx, player_id, entry)
    ledger.post(tx.connection, transfers.enter(tournament.id, player_id, entry, refunds), tx.now_ms)
    tx.touched.append(player_id)


def _count_refunds(tx: Transaction, tournament: Tournament, player_id: str) -> int:
    entry = Amount(tournament.entry)
    ids = [transfers.refund(tournament.id, player_id, entry, n).id for n in range(MOST_REFUNDS)]
    return ledger.count_transfers(tx.connection, ids)
