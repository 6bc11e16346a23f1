"""The site's JSON as the values that a bot knows."""

from collections.abc import Iterable
from typing import Any

from bura.rules import Action, Card, Event, EventKind, Offer, Rules, View
from bura.rules.cards import Cards
from bura.rules.events import UNSEEN
from bura.wallet import Amount

Json = dict[str, Any]


def read_amount(text: str) -> Amount:
    return Amount(int(text.replace(".", "")))  # the site always writes two decimals


def read_rules(rules: Json) -> Rules:
    """Raises `NotationError` for house rules that this release does not know."""
    options = (f"{option}={choice}" for option, choice in rules.items() if option != "name")
    return Rules.parse(" ".join((rules["name"], *options)))


def read_view(view: Json) -> View:
    """The view of a deal that is still being played. An older site sends nothing of matches."""
    offer = view.get("offer")
    return View(
        seat=view["seat"],
        rules=read_rules(view["rules"]),
        hand=_cards(view["hand"]),
        trump_card=Card.parse(view["trump_card"]),
        stock=view["stock"],
        table=_cards(view["table"]),
        turn=view["turn"],
        points=tuple(view["points"]),
        face_down=tuple(view["face_down"]),
        legal=tuple(map(Action.parse, view["legal"])),
        history=tuple(map(_event, view["history"])),
        result=None,
        hands=None,
        piles=None,
        trick=tuple(map(_event, view.get("trick", ()))),
        leader=view.get("leader", 0),
        deal_number=view.get("deal_number", 1),
        score=tuple(view.get("score", (0, 0))),
        score_before=tuple(view.get("score_before", (0, 0))),
        value=view.get("value", 1),
        offer=offer and Offer(offer["seat"], offer["value"], offer["interrupted"]),
        last_raiser=view.get("last_raiser"),
        is_crawford=view.get("is_crawford", False),
    )


def _cards(names: Iterable[str]) -> Cards:
    return tuple(map(Card.parse, names))


def _event(event: Json) -> Event:
    cards = tuple(None if name == UNSEEN else Card.parse(name) for name in event["cards"])
    return Event(EventKind(event["kind"]), event["seat"], cards)
