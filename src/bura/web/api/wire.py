"""Games and players as JSON. Only a seat's `GameView` comes in, so no hidden card can go out."""

from typing import cast

from msgspec import json
from typing_extensions import TypedDict

from bura.cardroom import GameView
from bura.cardroom.games.views import Clock, Outcome, Person, Proof, Sitter
from bura.cardroom.people.players import Profile
from bura.rules.events import UNSEEN
from bura.web.api.wire_views import (
    ResultJson,
    RulesJson,
    ViewJson,
    result_json,
    rules_json,
    view_json,
)


class DealJson(TypedDict):
    number: int
    leader: int
    result: ResultJson | None  # None if the game was given up during it
    value: int
    score: tuple[int, ...]
    is_crawford: bool


class SeriesJson(TypedDict):
    wins: tuple[int, ...]
    draws: int


class OutcomeJson(TypedDict):
    winner: int | None
    reason: str
    forfeited_by: int | None
    payout: str
    winners: tuple[int, ...]
    score: tuple[int, ...]
    deals: list[DealJson]


class ProofJson(TypedDict):
    server_seed: str
    seeds: tuple[str, ...]
    deck: list[str]
    decks: list[list[str]]


class PersonJson(TypedDict):
    name: str | None
    is_bot: bool


class SitterJson(PersonJson):
    is_computer: bool
    is_creator: bool
    is_invited: bool


class ClockJson(TypedDict):
    move_ms: int
    reserve_ms: tuple[int, ...]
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
    seats: list[SitterJson | None] | None
    invited: str | None
    expires_in_ms: int | None
    clock: ClockJson | None
    rematch_of: str | None
    rematch: str | None
    series: SeriesJson | None
    next_deal_in_ms: int | None
    assisted: bool
    unrated: bool
    tournament: str | None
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
    is_provisional: bool
    plays: tuple[str, ...] | None


def dumps(value: object) -> str:
    return json.encode(value).decode()


def game_json(game: GameView) -> GameJson:
    series = game.series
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
        "seats": [*map(_sitter_json, game.seats)] if game.seats else None,
        "invited": game.invited,
        "expires_in_ms": game.expires_in_ms,
        "clock": clock_json(game.clock),
        "rematch_of": game.rematch_of,
        "rematch": game.rematch,
        "series": {"wins": series.wins, "draws": series.draws} if series else None,
        "next_deal_in_ms": game.next_deal_in_ms,
        "assisted": game.assisted,
        "unrated": game.unrated,
        "tournament": game.tournament,
        "view": view,
        "outcome": _outcome_json(game.outcome) if game.outcome else None,
        "proof": _proof_json(game.proof) if game.proof else None,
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
        "is_provisional": profile.is_provisional,
        "plays": profile.plays,
    }


def clock_json(clock: Clock | None) -> ClockJson | None:
    if clock is None:
        return None
    return {"move_ms": clock.move_ms, "reserve_ms": clock.reserve_ms, "left_ms": clock.left_ms}


def person_json(person: Person) -> PersonJson:
    return {"name": person.name, "is_bot": person.is_bot}


def _sitter_json(sitter: Sitter | None) -> SitterJson | None:
    return None if sitter is None else cast(SitterJson, sitter._asdict())


def _outcome_json(outcome: Outcome) -> OutcomeJson:
    return {
        "winner": outcome.winner,
        "reason": outcome.reason,
        "forfeited_by": outcome.forfeited_by,
        "payout": str(outcome.payout),
        "winners": outcome.winners,
        "score": outcome.score,
        "deals": [
            {
                "number": deal.number,
                "leader": deal.leader,
                "result": result_json(deal.result),
                "value": deal.value,
                "score": deal.score,
                "is_crawford": deal.is_crawford,
            }
            for deal in outcome.deals
        ],
    }


def _proof_json(proof: Proof) -> ProofJson:
    decks = [deck.split() for deck in proof.decks]
    first = decks[0] if decks else []
    return {"server_seed": proof.server_seed, "seeds": proof.seeds, "deck": first, "decks": decks}
