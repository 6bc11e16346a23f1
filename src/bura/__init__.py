"""Bura, and the card games of its family: their rules, bots and a card table."""

from importlib import import_module
from types import ModuleType

from bura.records import Record
from bura.rules import (
    Action,
    Card,
    Deal,
    IllegalAction,
    Match,
    NotationError,
    RecordError,
    Result,
    Rules,
    UnsupportedRules,
    View,
)

__all__ = [
    "Action",
    "Card",
    "Deal",
    "IllegalAction",
    "Match",
    "NotationError",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "UnsupportedRules",
    "View",
]


def __getattr__(name: str) -> ModuleType:
    """Load `bura.bots` and its like on first use, so that `import bura` stays light."""
    if name in ("bots", "client", "coach", "envs", "fair", "kernel", "wallet"):
        return import_module(f"bura.{name}")
    raise AttributeError(f"module 'bura' has no attribute {name!r}")
