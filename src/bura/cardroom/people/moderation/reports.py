"""Players' reports about an account, which wait until an operator resolves them."""

from bura.cardroom.people import names, tokens
from bura.cardroom.people.moderation import log, operators
from bura.cardroom.refusal import Refusal
from bura.cardroom.texts import one_line
from bura.cardroom.transaction import Transaction
from bura.store import locks, reports
from bura.store.reports import Report

LONGEST = 500
# Of those that wait.
MOST_BY_ONE = 10
MOST_ABOUT_ONE = 50
MOST_IN_ALL = 1_000


def make(tx: Transaction, reporter_id: str, name: str, typed: str) -> None:
    text = one_line(typed)
    if not 1 <= len(text) <= LONGEST:
        raise Refusal("bad_report", longest=LONGEST)
    tokens.lock_caller(tx, reporter_id)
    _take_turn(tx)
    player_id = names.find(tx, name).player_id
    if player_id == reporter_id:
        raise Refusal("own_report")
    if reports.count(tx.connection, by=reporter_id, about=player_id):
        raise Refusal("already_reported")
    if reports.count(tx.connection, by=reporter_id) >= MOST_BY_ONE:
        raise Refusal("too_many_reports", count=MOST_BY_ONE)
    if reports.count(tx.connection, about=player_id) >= MOST_ABOUT_ONE:
        raise Refusal("too_many_reports", because="reported_enough", count=MOST_ABOUT_ONE)
    if reports.count(tx.connection) >= MOST_IN_ALL:
        raise Refusal("too_many_reports", because="queue_full", count=MOST_IN_ALL)
    reports.add(tx.connection, reporter_id, player_id, text, tx.now_ms)


def queue(tx: Transaction) -> dict[str, list[Report]]:
    """By the name of the account that they are about, the longest waiting first."""
    grouped: dict[str, list[Report]] = {}
    for report in reports.waiting(tx.connection):
        grouped.setdefault(report.player, []).append(report)
    return grouped


def resolve(tx: Transaction, operator_id: str | None, name: str, up_to: int | None = None) -> int:
    """Move those about an account to the log. `up_to` spares any that came after the last seen."""
    _take_turn(tx)
    player_id = operators.find_subject(tx, name).player_id
    waiting = reports.waiting(tx.connection, about=player_id)
    seen = [report for report in waiting if up_to is None or report.number <= up_to]
    if not seen:
        raise Refusal("no_such_report")
    for report in seen:
        reports.remove(tx.connection, report.number)
        log(tx, operator_id, "resolve_report", player_id, report.text)
    return len(seen)


def _take_turn(tx: Transaction) -> None:
    # Or many at once would all find room, and two operators would both log one.
    locks.take(tx.connection, "reports")
