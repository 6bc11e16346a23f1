"""The rule book: cards, actions, the deal, views and records. No I/O, clock or randomness."""

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Rank, Suit
from bura.rules.deal import Deal
from bura.rules.errors import IllegalAction, NotationError, Objection, RecordError
from bura.rules.events import Event, EventKind
from bura.rules.house import Rules
from bura.rules.record import Record
from bura.rules.result import Reason, Result
from bura.rules.view import View

__all__ = [
    "Action",
    "ActionKind",
    "Card",
    "Deal",
    "Event",
    "EventKind",
    "IllegalAction",
    "NotationError",
    "Objection",
    "Rank",
    "Reason",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "Suit",
    "View",
]
