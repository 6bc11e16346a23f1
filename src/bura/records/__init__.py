"""Records: a game as text that people can save, mail and type."""

from bura.records.record import Record

__all__ = ["Record"]
