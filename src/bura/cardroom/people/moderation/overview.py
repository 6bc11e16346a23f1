"""What an operator may look at. Nothing here reads a game, so nothing here can show a card."""

from typing import NamedTuple

from bura.cardroom.people import names
from bura.cardroom.people.moderation import operators
from bura.cardroom.transaction import Transaction
from bura.store import moderation, reports
from bura.store.moderation import Entry, Member
from bura.store.reports import Report

LOG_PAGE = 50


class Dossier(NamedTuple):
    member: Member
    running_games: int
    reports: list[Report]
    log: list[Entry]


def search(tx: Transaction, typed: str, most: int) -> list[Member]:
    """Accounts with that in their names, or the one that had it. With no text, the newest."""
    found = moderation.members_like(tx.connection, names.key_of(typed), most)
    holder = names.holder(tx, typed)
    if holder and all(each.player_id != holder.player_id for each in found):
        return [moderation.member(tx.connection, holder.player_id), *found[: most - 1]]
    return found


def all_operators(tx: Transaction) -> list[Member]:
    return moderation.all_operators(tx.connection)


def banned(tx: Transaction, most: int) -> list[Member]:
    return moderation.banned(tx.connection, most)


def dossier(tx: Transaction, name: str) -> Dossier:
    player_id = operators.find_subject(tx, name).player_id
    return Dossier(
        moderation.member(tx.connection, player_id),
        moderation.count_running(tx.connection, player_id),
        reports.waiting(tx.connection, about=player_id),
        moderation.entries(tx.connection, LOG_PAGE, subject=player_id),
    )


def log_page(tx: Transaction, most: int, before: int | None = None) -> list[Entry]:
    """The latest first."""
    return moderation.entries(tx.connection, most, before)
