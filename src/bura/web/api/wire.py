"""Games and players as JSON. Only a seat's `GameView` comes in, so no hidden card can go out."""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import json
from typing_extensions import TypedDict

from bura.cardroom import GameView
from bura.cardroom.games.views import Person
from bura.cardroom.people.players import Profile
from bura.rules import Action, ActionKind, Card, Event, Rules, View
from bura.rules.cards import Cards, format_cards
from bura.rules.events import UNSEEN
from bura.rules.legality import objections
from bura.rules.view import situation_of

_cards_text = lru_cache(maxsize=1 << 13)(format_cards)


class RulesJson(TypedDict):
    name: str
    bura_wins: str


class EventJson(TypedDict):
    kind: str
    seat: int
    cards: list[str]


class ResultJson(TypedDict):
    winner: int | None
    reason: str
    points: tuple[int, ...]


class ViewJson(TypedDict):
    seat: int
    rules: RulesJson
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


class OutcomeJson(TypedDict):
    winner: int | None
    reason: str
    payout: str


class ProofJson(TypedDict):
    server_seed: str
    seeds: tuple[str, str]
    deck: list[str]


class PersonJson(TypedDict):
    name: str | None
    is_bot: bool


class ClockJson(TypedDict):
    move_ms: int
    reserve_ms: tuple[int, int]
    left_ms: int | None


class GameJson(TypedDict):
    id: str
    version: int
    kind: str
    status: str
    role: str
    seat: int | None
    stake: str
    rules: RulesJson
    commitment: str
    bot: str | None
    creator: PersonJson
    creator_seat: int | None
    players: list[PersonJson] | None
    invited: str | None
    expires_in_ms: int | None
    clock: ClockJson | None
    rematch_of: str | None
    rematch: str | None
    assisted: bool
    view: ViewJson | None
    outcome: OutcomeJson | None
    proof: ProofJson | None


class ProfileJson(TypedDict):
    id: str
    balance: str
    held: str
    commitment: str
    can_refill: bool
    unfinished: tuple[str, ...]
    challenges: tuple[str, ...]
    name: str | None
    is_bot: bool
    rating: int | None


def dumps(value: object) -> str:
    return json.encode(value).decode()


def game_json(game: GameView) -> GameJson:
    outcome, proof, clock = game.outcome, game.proof, game.clock
    view = view_json(game.view) if game.view else None
    if view and game.seat is None:
        view["hand"] = [UNSEEN] * game.unseen_in_hand
    return {
        "id": game.id,
        "version": game.version,
        "kind": game.kind,
        "status": game.status,
        "role": game.role,
        "seat": game.seat,
        "stake": str(game.stake),
        "rules": rules_json(game.rules),
        "commitment": game.commitment,
        "bot": game.bot,
        "creator": person_json(game.creator),
        "creator_seat": game.creator_seat,
        "players": [*map(person_json, game.players)] if game.players else None,
        "invited": game.invited,
        "expires_in_ms": game.expires_in_ms,
        "clock": None
        if clock is None
        else {"move_ms": clock.move_ms, "reserve_ms": clock.reserve_ms, "left_ms": clock.left_ms},
        "rematch_of": game.rematch_of,
        "rematch": game.rematch,
        "assisted": game.assisted,
        "view": view,
        "outcome": None
        if outcome is None
        else {"winner": outcome.winner, "reason": outcome.reason, "payout": str(outcome.payout)},
        "proof": None
        if proof is None
        else {"server_seed": proof.server_seed, "seeds": proof.seeds, "deck": proof.deck.split()},
    }


def profile_json(profile: Profile) -> ProfileJson:
    return {
        "id": profile.id,
        "balance": str(profile.balance),
        "held": str(profile.held),
        "commitment": profile.commitment,
        "can_refill": profile.can_refill,
        "unfinished": profile.unfinished,
        "challenges": profile.challenges,
        "name": profile.name,
        "is_bot": profile.is_bot,
        "rating": profile.rating,
    }


def person_json(person: Person) -> PersonJson:
    return {"name": person.name, "is_bot": person.is_bot}


def rules_json(rules: Rules) -> RulesJson:
    return {"name": rules.name, "bura_wins": rules.bura_wins}


def view_json(view: View) -> ViewJson:
    result = view.result
    return {
        "seat": view.seat,
        "rules": rules_json(view.rules),
        "target": view.rules.target,
        "hand": _names(view.hand),
        "trump_card": str(view.trump_card),
        "stock": view.stock,
        "table": _names(view.table),
        "turn": view.turn,
        "points": view.points,
        "face_down": view.face_down,
        "legal": [_action_text(action.kind, action.cards) for action in view.legal],
        "objections": _objections(view) if view.legal else {},
        "history": [*map(_event_json, view.history)],
        "result": None
        if result is None
        else {"winner": result.winner, "reason": result.reason, "points": result.points},
        "hands": None if view.hands is None else [_names(hand) for hand in view.hands],
        "piles": None if view.piles is None else [_names(pile) for pile in view.piles],
    }


def _objections(view: View) -> dict[str, str]:
    """By each selection that cannot be led or cannot beat, so that pages need no rules."""
    return {_cards_text(cards): why for cards, why in objections(situation_of(view)).items()}


@lru_cache(maxsize=1 << 13)
def _action_text(kind: ActionKind, cards: Cards) -> str:
    return str(Action(kind, cards))


@cache  # a pack has only so many events, and every message repeats its deal's
def _event_json(event: Event) -> EventJson:
    return {"kind": event.kind.value, "seat": event.seat, "cards": _names(event.cards)}


@cache
def _name(card: Card | None) -> str:
    return str(card) if card else UNSEEN


def _names(cards: Iterable[Card | None]) -> list[str]:
    return [*map(_name, cards)]
