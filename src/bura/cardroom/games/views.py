"""A game as one person may know it. Nothing else about a game leaves the cardroom."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bura import fair
from bura.cardroom.games import clocks
from bura.cardroom.games.game import (
    Status,
    deal_of,
    owners,
    read_rules,
    seat_of,
    seeds_of,
    winner_of,
)
from bura.rules import Rules, View
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.amount import NOTHING


class Role(StrEnum):
    CREATOR = "creator"
    OPPONENT = "opponent"
    INVITED = "invited"
    SPECTATOR = "spectator"


class Person(NamedTuple):
    name: str | None  # None for a guest, and for the computer
    is_bot: bool


class Clock(NamedTuple):
    move_ms: int
    reserve_ms: tuple[int, int]
    left_ms: int | None  # all that the seat on turn has, move and reserve together


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str
    payout: Amount  # what this person was paid: both stakes, their own, or nothing


@dataclass(frozen=True, slots=True)
class Proof:
    """What a player needs to check the deal."""

    server_seed: str
    seeds: tuple[str, str]  # the creator's first
    deck: str


class GameView(NamedTuple):
    id: str
    version: int
    kind: str
    status: str
    role: Role
    seat: int | None  # None for a spectator, and until the deal
    stake: Amount
    rules: Rules
    commitment: str
    bot: str | None
    creator: Person
    creator_seat: int | None
    players: tuple[Person, Person] | None  # by seat
    invited: str | None
    created_ms: int
    expires_in_ms: int | None
    clock: Clock | None
    rematch_of: str | None
    rematch: str | None
    assisted: bool
    view: View | None  # a spectator's is drawn from seat 0, without the hand
    unseen_in_hand: int  # how many cards that hand holds
    outcome: Outcome | None
    proof: Proof | None


def view_of(game: Game, player_id: str, now_ms: int) -> GameView:
    seat, is_open = seat_of(game, player_id), game.status == Status.OPEN
    left_ms = None if game.due_ms is None else max(0, game.due_ms - now_ms)
    reserves = clocks.reserves(game)
    view, unseen_in_hand = _cards_seen(game, seat) if game.deck else (None, 0)
    return GameView(
        id=game.id,
        version=game.version,
        kind=game.kind,
        status=game.status,
        role=role_of(game, player_id),
        seat=seat,
        stake=Amount(game.stake),
        rules=read_rules(game.rules),
        commitment=fair.commitment(bytes.fromhex(game.secret)),
        bot=game.bot,
        creator=creator_of(game),
        creator_seat=game.creator_seat,
        players=players_of(game) if game.deck else None,
        invited=game.opponent_name if is_open else None,
        created_ms=game.created_ms,
        expires_in_ms=left_ms if is_open else None,
        clock=Clock(clocks.MOVE_MS, reserves, None if is_open else left_ms) if reserves else None,
        rematch_of=game.rematch_of,
        rematch=game.rematch_id,
        assisted=bool(game.is_assisted),
        view=view,
        unseen_in_hand=unseen_in_hand,
        outcome=_outcome(game, player_id) if game.reason else None,
        proof=Proof(game.secret, seeds_of(game)[1:], game.deck or "") if game.reason else None,
    )


def creator_of(game: Game) -> Person:
    return Person(game.creator_name, bool(game.creator_is_bot))


def players_of(game: Game) -> tuple[Person, Person]:
    creator, opponent = creator_of(game), Person(game.opponent_name, bool(game.opponent_is_bot))
    return (opponent, creator) if game.creator_seat else (creator, opponent)


def role_of(game: Game, player_id: str) -> Role:
    if player_id == game.creator_id:
        return Role.CREATOR
    if player_id == game.opponent_id:
        return Role.OPPONENT if game.deck else Role.INVITED
    return Role.SPECTATOR


def _cards_seen(game: Game, seat: int | None) -> tuple[View, int]:
    deal, is_over = deal_of(game), game.status == Status.OVER
    if seat is None:
        return deal.spectators_view(is_abandoned=is_over), len(deal.view(0).hand)
    return deal.abandoned_view(seat) if is_over else deal.view(seat), 0


def _outcome(game: Game, player_id: str) -> Outcome:
    has_staked = player_id in owners(game)
    paid = (
        transfers.payout(player_id, Amount(game.stake), winner_of(game)) if has_staked else NOTHING
    )
    return Outcome(game.winner, game.reason or "", paid)
