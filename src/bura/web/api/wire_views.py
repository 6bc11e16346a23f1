"""Rules and views as JSON."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from bura.rules import Action, Card, Event, Result, Rules, View
from bura.rules.cards import Cards, format_cards
from bura.rules.events import UNSEEN
from bura.rules.legality import objections
from bura.rules.raising import RAISE, prospect
from bura.rules.view import situation_of

_cards_text = lru_cache(maxsize=1 << 13)(format_cards)


class RulesJson(TypedDict):
    """A single deal of `standard` has the first two alone, since old programs read every key."""

    name: str
    bura_wins: NotRequired[str]
    seats: NotRequired[int]
    discards: NotRequired[str]
    to: NotRequired[int]
    raises: NotRequired[str]


class FormJson(TypedDict):
    """What the rules make of the table, so that a page need not know them."""

    sides: tuple[int, ...]  # by seat
    hand_size: int
    deal_end: str
    has_open_discards: bool
    has_penalties: bool


class EventJson(TypedDict):
    kind: str
    seat: int
    cards: list[str]


class ResultJson(TypedDict):
    winner: int | None
    reason: str
    points: tuple[int, ...]


class ProspectJson(TypedDict):
    score: tuple[int, ...]
    ends_match: bool


class RaiseJson(TypedDict):
    """A raise that awaits its answer. The prospects are those of the side that must give it."""

    seat: int
    value: int
    interrupted: int
    if_folded: ProspectJson
    if_lost: ProspectJson


class ViewJson(TypedDict):
    seat: int
    rules: RulesJson
    form: FormJson
    target: int
    hand: list[str]
    trump_card: str
    stock: int
    table: list[str]
    turn: int | None
    points: tuple[int, ...]
    face_down: tuple[int, ...]
    legal: list[str]
    objections: dict[str, str]
    history: list[EventJson]
    result: ResultJson | None
    hands: list[list[str]] | None
    piles: list[list[str]] | None
    trick: list[EventJson]
    leader: int
    deal_number: int
    score: tuple[int, ...]
    score_before: tuple[int, ...]
    value: int
    offer: RaiseJson | None
    last_raiser: int | None
    is_crawford: bool


@cache
def rules_json(rules: Rules) -> RulesJson:
    options = {"bura_wins": rules.bura_wins} if rules.is_classic else rules.options
    return cast(RulesJson, {"name": rules.name, **options})


@cache
def _form_json(rules: Rules) -> FormJson:
    return {
        "sides": tuple(map(rules.side_of, range(rules.seats))),
        "hand_size": rules.hand_size,
        "deal_end": rules.preset.deal_end.value,
        "has_open_discards": rules.discards == "open",
        "has_penalties": rules.preset.scores_penalties,
    }


def result_json(result: Result | None) -> ResultJson | None:
    if result is None:
        return None
    return {"winner": result.winner, "reason": result.reason, "points": result.points}


def raise_json(view: View) -> RaiseJson | None:
    if (offer := view.offer) is None:
        return None

    def if_raiser_scores(value: int) -> ProspectJson:
        score, ends_match = prospect(view.score, view.rules.side_of(offer.seat), value, view.rules)
        return {"score": score, "ends_match": ends_match}

    return {
        "seat": offer.seat,
        "value": offer.value,
        "interrupted": offer.interrupted,
        "if_folded": if_raiser_scores(view.value),
        "if_lost": if_raiser_scores(offer.value),
    }


def places_json(places: Mapping[Card, str]) -> dict[str, str]:
    return {str(card): str(place) for card, place in places.items()}


def view_json(view: View) -> ViewJson:
    fields = {
        name: write(value) if write else value
        for (name, write), value in zip(_WRITERS.items(), _values(view), strict=True)
    }
    return cast(
        ViewJson,
        fields
        | {
            "rules": rules_json(view.rules),
            "form": _form_json(view.rules),
            "target": view.rules.target,
            "objections": _objections(view),
            "history": _events_json(view.history),
            "offer": raise_json(view),
        },
    )


def view_change(old: View, new: View) -> tuple[dict[str, object], list[EventJson]]:
    """The fields that differ between a seat's two views of one game, and the events to add."""
    fields: dict[str, object] = {}
    values = _values(new)
    for name, value in compress(zip(_WRITERS, values, strict=True), map(ne, _values(old), values)):
        write = _WRITERS[name]
        fields[name] = write(value) if write else value
    if old.legal or new.legal:
        fields["objections"] = _objections(new)
    if old.offer or new.offer:
        fields["offer"] = raise_json(new)
    if old.deal_number == new.deal_number:
        return fields, _events_json(new.history[len(old.history) :])
    return fields | {"history": _events_json(new.history)}, []


def _objections(view: View) -> dict[str, str]:
    """To each selection that cannot be led or beat, and to a raise, so pages need no rules."""
    if not view.legal:
        return {}
    refused = {} if view.offer else objections(situation_of(view))
    found: dict[str, str] = {_cards_text(cards): why for cards, why in refused.items()}
    if view.rules.raises and (why := view.objection(RAISE)):
        found["raise"] = why
    return found


def _actions_json(actions: Iterable[Action]) -> list[str]:
    return [*map(str, actions)]


def _events_json(events: Iterable[Event]) -> list[EventJson]:
    return [*map(_event_json, events)]


def _groups_json(groups: Iterable[Cards] | None) -> list[list[str]] | None:
    return None if groups is None else [*map(_names, groups)]


@lru_cache(maxsize=1 << 15)  # deals share most of their events
def _event_json(event: Event) -> EventJson:
    return {"kind": event.kind.value, "seat": event.seat, "cards": _names(event.cards)}


@cache
def _name(card: Card | None) -> str:
    return str(card) if card else UNSEEN


def _names(cards: Iterable[Card | None]) -> list[str]:
    return [*map(_name, cards)]


# The fields that are written from the view's own of that name alone. None leaves one as it is.
_WRITERS: dict[str, Callable[[Any], object] | None] = {
    **dict.fromkeys(("seat", "stock", "turn", "points", "face_down", "leader", "deal_number")),
    **dict.fromkeys(("score", "score_before", "value", "last_raiser", "is_crawford")),
    "hand": _names,
    "trump_card": _name,
    "table": _names,
    "legal": _actions_json,
    "result": result_json,
    "hands": _groups_json,
    "piles": _groups_json,
    "trick": _events_json,
}
_values = attrgetter(*_WRITERS)
