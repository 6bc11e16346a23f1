"""Refusals about blocking and being blocked."""

MESSAGES: dict[str, tuple[int, str]] = {}
