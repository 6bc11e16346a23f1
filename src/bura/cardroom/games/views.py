"""A game as one person may know it. Nothing else about a game leaves the cardroom."""

from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from bura import fair
from bura.cardroom.games import clocks
from bura.cardroom.games.deals import deals_of, match_of, read_rules
from bura.cardroom.games.game import (
    Status,
    creator_of,
    forfeiter_of,
    has_chosen_seats,
    invited_to,
    is_between_deals,
    owners,
    seat_of,
    secret_of,
    seeds_of,
    winners_of,
)
from bura.rules import Rules, View
from bura.rules.match import DealSummary
from bura.store.games import IN_PLAY, Game, Seat
from bura.wallet import Amount, transfers
from bura.wallet.amount import NOTHING

_all_but_play = itemgetter(*(n for n, name in enumerate(Game._fields) if name not in IN_PLAY))


class Role(StrEnum):
    CREATOR = "creator"
    OPPONENT = "opponent"
    INVITED = "invited"
    SPECTATOR = "spectator"


class Person(NamedTuple):
    name: str | None  # None for a guest, and for the computer
    is_bot: bool


class Sitter(NamedTuple):
    name: str | None
    is_bot: bool
    is_computer: bool
    is_creator: bool
    is_invited: bool  # the seat is kept for them, and they have not staked


class Clock(NamedTuple):
    move_ms: int
    reserve_ms: tuple[int, ...]
    left_ms: int | None  # all that the seat on turn has, move and reserve together


class Series(NamedTuple):
    """The running score of a chain of rematches, with this game once it is over."""

    wins: tuple[int, ...]  # by seat
    draws: int


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # a side; None unless there is just one
    winners: tuple[int, ...]  # seats
    reason: str
    forfeited_by: int | None  # the seat that resigned or ran out of time
    payout: Amount  # what this person was paid: their share of the stakes, their own, or nothing
    deals: tuple[DealSummary, ...]

    @property
    def score(self) -> tuple[int, ...]:
        return self.deals[-1].score if self.deals else ()


@dataclass(frozen=True, slots=True)
class Proof:
    """What a player needs to check the deals."""

    server_seed: str
    seeds: tuple[str, ...]
    decks: tuple[str, ...]


class GameView(NamedTuple):
    id: str
    version: int
    kind: str
    status: str
    role: Role
    seat: int | None  # None for a spectator, and with two seats until the deal
    stake: Amount
    rules: Rules
    commitment: str
    bot: str | None
    creator: Person
    creator_seat: int | None
    players: tuple[Person, ...] | None  # by seat; at a tournament's open table, the creator first
    seats: tuple[Sitter | None, ...] | None  # at a table of three or four, from before the deal
    invited: str | None
    created_ms: int
    expires_in_ms: int | None
    clock: Clock | None
    rematch_of: str | None
    rematch: str | None
    series: Series | None
    next_deal_in_ms: int | None
    assisted: bool
    unrated: bool  # by its players' choice
    tournament: str | None
    view: View | None  # a spectator's is drawn from seat 0, without the hand
    unseen_in_hand: int  # how many cards that hand holds
    outcome: Outcome | None
    proof: Proof | None

    @property
    def moment(self) -> "Moment":
        return Moment(
            self.version, self.clock, self.next_deal_in_ms, self.view, self.unseen_in_hand
        )

    def is_computer(self, seat: int) -> bool:
        if self.seats is None:
            return self.bot is not None and seat != self.creator_seat
        return any(each and each.is_computer for each in self.seats[seat : seat + 1])


class Moment(NamedTuple):
    """The fields of a `GameView` that play changes."""

    version: int
    clock: Clock | None
    next_deal_in_ms: int | None
    view: View | None
    unseen_in_hand: int


def view_of(game: Game, player_id: str, now_ms: int) -> GameView:
    seat, is_open = seat_of(game, player_id), game.status == Status.OPEN
    left_ms, is_pause = _left_ms(game, now_ms), is_between_deals(game)
    reserves, creator, is_large = clocks.reserves(game), creator_of(game), has_chosen_seats(game)
    turn_left_ms = None if is_open or is_pause else left_ms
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
        commitment=fair.commitment(secret_of(game)),
        bot=bot_of(game),
        creator=person_at(creator),
        creator_seat=creator.number if game.deck or game.rematch_of or is_large else None,
        players=players_of(game) if game.deck or (is_open and game.tournament_id) else None,
        seats=_sitters(game) if is_large else None,
        invited=next((each.name for each in invited_to(game)), None) if is_open else None,
        created_ms=game.created_ms,
        expires_in_ms=left_ms if is_open else None,
        clock=Clock(clocks.MOVE_MS, reserves, turn_left_ms) if reserves else None,
        rematch_of=game.rematch_of,
        rematch=game.rematch_id,
        series=series_of(game) if game.rematch_of and game.status != Status.CANCELLED else None,
        next_deal_in_ms=left_ms if is_pause else None,
        assisted=bool(game.is_assisted),
        unrated=not game.is_rated,
        tournament=game.tournament_id,
        view=view,
        unseen_in_hand=unseen_in_hand,
        outcome=_outcome(game, player_id) if game.reason else None,
        proof=_proof(game) if game.reason else None,
    )


def differs_only_in_play(game: Game, earlier: Game) -> bool:
    """If so, a `Moment` is all that a view of the earlier one lacks."""
    return game.status == Status.PLAYING and _all_but_play(game) == _all_but_play(earlier)


def moment_of(game: Game, earlier: GameView, now_ms: int) -> Moment:
    """For the person who has that view, of a version that differs only in play."""
    left_ms, (view, unseen_in_hand) = _left_ms(game, now_ms), _cards_seen(game, earlier.seat)
    is_pause, clock = view.turn is None, earlier.clock
    if clock:
        clock = Clock(clock.move_ms, clock.reserve_ms, None if is_pause else left_ms)
    return Moment(game.version, clock, left_ms if is_pause else None, view, unseen_in_hand)


def events_at(game: Game, version: int) -> int | None:
    """How long the present deal's history was at that version. None if it is not of this deal."""
    actions = game.actions.splitlines()
    missed = max(0, game.version - version - (forfeiter_of(game) is not None))
    if not game.deck or version > game.version or missed > len(actions):
        return None
    then = game._replace(actions="\n".join(actions[: len(actions) - missed]))
    return len(match_of(then).spectators_view().history)


def person_at(seat: Seat) -> Person:
    return Person(seat.name, bool(seat.is_bot))


def players_of(game: Game) -> tuple[Person, ...]:
    return tuple(map(person_at, game.seats))


def bot_of(game: Game) -> str | None:
    return next((seat.bot for seat in game.seats if seat.bot), None)


def role_of(game: Game, player_id: str) -> Role:
    for seat in game.seats:
        if seat.player_id == player_id:
            if seat.seed is None:
                return Role.INVITED
            return Role.CREATOR if seat.is_creator else Role.OPPONENT
    return Role.SPECTATOR


def series_of(game: Game) -> Series:
    is_drawn = game.status == Status.OVER and not winners_of(game)
    wins = tuple(seat.series_wins + seat.has_won for seat in game.seats)
    return Series(wins, game.series_draws + is_drawn)


def _left_ms(game: Game, now_ms: int) -> int | None:
    return None if game.due_ms is None else max(0, game.due_ms - now_ms)


def _sitters(game: Game) -> tuple[Sitter | None, ...]:
    sitters = {
        seat.number: Sitter(*person_at(seat), bool(seat.bot), bool(seat.is_creator), not seat.seed)
        for seat in game.seats
    }
    return tuple(map(sitters.get, range(read_rules(game.rules).seats)))


def _cards_seen(game: Game, seat: int | None) -> tuple[View, int]:
    match, is_over = match_of(game), game.status == Status.OVER
    if seat is None:
        return match.spectators_view(is_abandoned=is_over), len(match.view(0).hand)
    return match.abandoned_view(seat) if is_over else match.view(seat), 0


def _outcome(game: Game, player_id: str) -> Outcome:
    staked, winners = owners(game), winners_of(game)
    paid = dict(
        zip(staked, transfers.payouts(len(staked), Amount(game.stake), winners), strict=True)
    )
    deals = tuple(each.summary() for each in deals_of(game)) if game.deck else ()
    winner = read_rules(game.rules).sole_side(winners)
    payout = paid.get(player_id, NOTHING)
    return Outcome(winner, winners, game.reason or "", forfeiter_of(game), payout, deals)


def _proof(game: Game) -> Proof:
    if game.deck is None:  # the others' seeds served nothing, and may hold words of their own
        return Proof(game.secret, seeds_of(game._replace(seats=(creator_of(game),))), ())
    return Proof(game.secret, seeds_of(game), (*(each.deck for each in game.earlier), game.deck))
