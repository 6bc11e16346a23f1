"""An operator's say over any tournament, whose name everybody sees."""

import secrets

from bura.cardroom.people.moderation import log
from bura.cardroom.tournaments import organising, rounds
from bura.cardroom.tournaments.tournament import known, unfinished
from bura.cardroom.transaction import Transaction
from bura.store import tournaments


def rename(tx: Transaction, operator_id: str | None, tournament_id: str, typed: str) -> None:
    """With no name given, a plain one is drawn."""
    old = known(tournaments.lock(tx.connection, tournament_id))
    organising.rename(tx, old, typed.strip() or f"Bura {secrets.randbelow(9_000) + 1_000}")
    log(tx, operator_id, "rename_tournament", old.id, old.name)


def cancel(tx: Transaction, operator_id: str | None, tournament_id: str) -> None:
    tournament = unfinished(tournaments.lock(tx.connection, tournament_id))
    rounds.call_off(tx, tournament)
    log(tx, operator_id, "cancel_tournament", tournament.id, tournament.name)
