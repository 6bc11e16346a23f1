"""Keeping order. Here is only what other parts need: who is an operator, and the log of acts."""

from bura.cardroom.texts import one_line
from bura.cardroom.transaction import Transaction
from bura.store import accounts, moderation
from bura.store.moderation import Act


def is_operator(tx: Transaction, player_id: str) -> bool:
    return moderation.is_operator(tx.connection, player_id)


def log(tx: Transaction, operator_id: str | None, act: str, subject: str, detail: str = "") -> None:
    """Note an act in its own transaction. An `operator_id` of None is the command line."""
    operator = accounts.get(tx.connection, operator_id) if operator_id else None
    name = operator.name if operator else None
    done = Act(operator_id, name, act, subject, one_line(detail), tx.now_ms)
    moderation.add_act(tx.connection, done)
