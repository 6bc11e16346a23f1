"""A game as a socket's message: whole, or only what has changed since the reader's last.

A change is the difference between two views that the reader may see, so it can hold no more.
"""

from itertools import count
from typing import Any

from bura.cardroom import GameView
from bura.web.api.wire import dumps, game_json

_Json = dict[str, Any]
_serials = count()


class Frame:
    """One version as one reader, or every spectator, sees it. Each text is made once."""

    __slots__ = ("_fields", "_serial", "_texts", "_view", "version")

    def __init__(self, game: GameView) -> None:
        self._fields: _Json = game_json(game)  # type: ignore[assignment]
        self._view: _Json | None = self._fields.pop("view")
        self.version: int = self._fields.pop("version")
        # Versions will not do as keys: a clock or a name can change within one.
        self._serial = next(_serials)
        self._texts: dict[int | None, str] = {}

    def text(self, earlier: "Frame | None") -> str:
        """For a reader who holds that frame. With none, the whole game."""
        held = earlier._serial if earlier else None
        if (text := self._texts.get(held)) is None:
            text = self._texts[held] = dumps(self.message(earlier))
        return text

    def message(self, earlier: "Frame | None") -> _Json:
        if earlier and earlier._view and self._view:
            fields = _differing(earlier._fields, self._fields)
            return self._change(earlier.version, fields, self._view, earlier._view)
        return {"type": "game", **self._fields, "version": self.version, "view": self._view}

    def resuming(self, since: int, events_held: int) -> _Json:
        """For a reader of whom only a version is known: all but the events that they hold."""
        assert self._view
        return self._change(
            since, self._fields, self._view, {"history": self._view["history"][:events_held]}
        )

    def _change(self, since: int, fields: _Json, view: _Json, earlier_view: _Json) -> _Json:
        differing, held = _differing(earlier_view, view), earlier_view["history"]
        events = []
        if "history" in differing and view["history"][: len(held)] == held:
            events = differing.pop("history")[len(held) :]
        return {
            "type": "change",
            "from": since,
            "version": self.version,
            "game": fields,
            "view": differing,
            "events": events,
        }


def _differing(old: _Json, new: _Json) -> _Json:
    return {name: value for name, value in new.items() if old.get(name, ...) != value}
