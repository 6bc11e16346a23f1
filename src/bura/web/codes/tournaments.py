"""Refusals about tournaments."""

MESSAGES: dict[str, tuple[int, str]] = {}
