"""The rule book: cards, actions, deals, matches and views. No I/O, clock or randomness."""

from importlib import import_module
from typing import Any

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Rank, Suit
from bura.rules.deal import Deal
from bura.rules.errors import IllegalAction, NotationError, Objection, RecordError, UnsupportedRules
from bura.rules.events import Event, EventKind
from bura.rules.house import Rules
from bura.rules.match import Match
from bura.rules.raising import Offer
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
    "Match",
    "NotationError",
    "Objection",
    "Offer",
    "Rank",
    "Reason",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "Suit",
    "UnsupportedRules",
    "View",
]


def __getattr__(name: str) -> Any:
    """`Record` was released here. It is looked up late, since `records` imports this package."""
    if name == "Record":
        return import_module("bura.records").Record
    raise AttributeError(f"module 'bura.rules' has no attribute {name!r}")
