"""The log: one JSON object a line, on stderr."""

import json
import logging
import traceback
from datetime import UTC, datetime

_FACTS = ("method", "route", "status", "ms", "game", "reason")
_QUIET_SECONDS = 10


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "message": record.getMessage().strip(),
            **{name: getattr(record, name) for name in _FACTS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Its kind and place only: an error's text can quote a hidden card or a secret.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["stack"] = [f"{each.filename}:{each.lineno} {each.name}" for each in frames]
            if record.name == "asyncio":  # its later lines repeat that text
                line["message"] = record.getMessage().partition("\n")[0]
        return json.dumps(line)


class NoRepeats(logging.Filter):
    """While the database is away every request fails alike, and would fill the log."""

    def __init__(self) -> None:
        super().__init__()
        self._began = 0.0
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or record.exc_info:
            return True
        if record.created - self._began > _QUIET_SECONDS:
            self._began, self._said = record.created, set()
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new


def start_logging(level: str) -> None:
    """Libraries stay at warnings, because below that they print addresses and whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(NoRepeats())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bura").setLevel(level.upper())
