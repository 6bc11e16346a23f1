"""The log: one JSON object a line, on stderr."""

import json
import logging
import traceback
from datetime import UTC, datetime

_FACTS = ("method", "route", "status", "ms", "game", "reason")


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


def start_logging(level: str) -> None:
    """Libraries stay at warnings, because below that they print addresses and whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bura").setLevel(level.upper())
