"""Judgement on finished play: whether a record is honest."""

from bura.coach.verification import verify

__all__ = ["verify"]
