"""A game as a socket's message: whole, or only what has changed since the reader's last.

A change is the difference between two views that the reader may see, so it can hold no more.
"""

from itertools import count
from operator import attrgetter
from typing import Any

from bura.cardroom import GameView
from bura.cardroom.games.views import Moment
from bura.rules.events import UNSEEN
from bura.web.api.wire import clock_json, dumps, game_json
from bura.web.api.wire_views import view_change

_Json = dict[str, Any]

# If any of these differs, as at the end, the game is sent whole.
_the_rest = attrgetter(*(name for name in GameView._fields if name not in Moment._fields))
_serials = count()


class Frame:
    """One version as one reader, or every spectator, sees it. Each text is made once."""

    __slots__ = ("_moment", "_serial", "_texts", "_whole", "version")

    def __init__(self, whole: GameView, moment: Moment) -> None:
        self.version = moment.version
        self._whole = whole
        self._moment = moment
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
        old, new = earlier._moment if earlier and self._follows(earlier) else None, self._moment
        if not (old and old.view and new.view):
            return {"type": "game", **self._json()}
        view, events = view_change(old.view, new.view)
        if old.unseen_in_hand != new.unseen_in_hand:
            view["hand"] = [UNSEEN] * new.unseen_in_hand
        fields: _Json = {"clock": clock_json(new.clock)} if new.clock else {}
        if old.next_deal_in_ms != new.next_deal_in_ms:
            fields["next_deal_in_ms"] = new.next_deal_in_ms
        return self._change(old.version, fields, view, events)

    def resuming(self, since: int, events_held: int) -> _Json:
        """For a reader of whom only a version is known: all but the events that they hold."""
        fields: _Json = self._json()
        view = fields.pop("view")
        return self._change(since, fields, view, view.pop("history")[events_held:])

    def _follows(self, earlier: "Frame") -> bool:
        return earlier._whole is self._whole or _the_rest(earlier._whole) == _the_rest(self._whole)

    def _json(self) -> _Json:
        return dict(game_json(self._whole._replace(**self._moment._asdict())))

    def _change(self, since: int, fields: _Json, view: _Json, events: object) -> _Json:
        return {
            "type": "change",
            "from": since,
            "version": self.version,
            "game": fields,
            "view": view,
            "events": events,
        }
