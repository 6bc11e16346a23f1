"""What follows from a stored game: who sits where, whose turn it is, and who has won."""

from collections.abc import Collection
from enum import StrEnum

from bura.cardroom.games.deals import match_of, present_deal, read_rules
from bura.cardroom.refusal import Refusal
from bura.records.ending import Ending
from bura.store.games import Game, Seat
from bura.wallet.transfers import HOUSE


class Kind(StrEnum):
    """Whom the creator asked for."""

    COMPUTER = "computer"
    FRIEND = "friend"  # whoever has the link, or one invited player
    ANYONE = "anyone"  # from the lobby
    TOURNAMENT = "tournament"  # nobody: a round's pairing invited both


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"
    CANCELLED = "cancelled"


class Lapse(StrEnum):
    """The ways that an offer ends without a game."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"


def creator_of(game: Game) -> Seat:
    return next(seat for seat in game.seats if seat.is_creator)


def invited_to(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if seat.seed is None]


def has_chosen_seats(game: Game) -> bool:
    """At a table of three or four people choose where to sit. Two have their seats drawn."""
    return read_rules(game.rules).seats > 2


def empty_seats(game: Game) -> list[int]:
    """Those that are neither taken nor kept for somebody."""
    spoken_for = {seat.number for seat in game.seats}
    return [number for number in range(read_rules(game.rules).seats) if number not in spoken_for]


def reservations(game: Game, now_ms: int) -> list[str]:
    """The players for whom pairing keeps a seat, one entry for each seat."""
    return (game.reserved_for or "").split() if (game.reserved_until_ms or 0) > now_ms else []


def is_unplayed(game: Game) -> bool:
    """Whether it is an offer still, or has only just been dealt."""
    return not game.actions and present_deal(game).number == 1


def player_ids(game: Game) -> list[str]:
    """The people who sit at the game, or are invited to it."""
    return [seat.player_id for seat in game.seats if seat.player_id]


def owners(game: Game) -> tuple[str, ...]:
    """Whose money is on the table: by seat once it is dealt, each a player's id or the house."""
    return tuple(seat.player_id or HOUSE for seat in game.seats if seat.seed is not None)


def place_of(game: Game, player_id: str) -> Seat | None:
    """The seat that the player has, or is invited to."""
    for seat in game.seats:
        if seat.player_id == player_id:
            return seat
    return None


def seat_of(game: Game, player_id: str) -> int | None:
    """With two seats it is None until the deal, when they are drawn."""
    seat = place_of(game, player_id)
    return seat.number if seat and (game.deck or has_chosen_seats(game)) else None


def winners_of(game: Game) -> tuple[int, ...]:
    return tuple(seat.number for seat in game.seats if seat.has_won)


def forfeiter_of(game: Game) -> int | None:
    """The seat that resigned or ran out of time."""
    if game.reason not in tuple(Ending):
        return None
    if game.forfeited_by is None:  # stored when every game had one loser
        return next(seat.number for seat in game.seats if not seat.has_won)
    return game.forfeited_by


def secret_of(game: Game) -> bytes:
    return bytes.fromhex(game.secret)


def seeds_of(game: Game) -> tuple[str, ...]:
    """As `bura.fair` takes them: the creator's first with two seats, and by seat with more."""
    count = read_rules(game.rules).seats
    given = {seat.number: seat.seed or "" for seat in game.seats}
    seeds = tuple(given.get(number, "") for number in range(count))
    return seeds[::-1] if count == 2 and creator_of(game).number else seeds


def is_computers_turn(game: Game) -> bool:
    turn = match_of(game).turn if game.status == Status.PLAYING else None
    return turn is not None and game.seats[turn].bot is not None


def is_between_deals(game: Game) -> bool:
    return game.status == Status.PLAYING and match_of(game).turn is None


def ended(game: Game, winners: Collection[int], reason: str) -> Game:
    seats = tuple(seat._replace(has_won=seat.number in winners) for seat in game.seats)
    return game._replace(reason=reason, seats=seats)


def ended_by_rules(game: Game) -> Game:
    """The game with its winners, if its match is decided."""
    match = match_of(game) if game.deck else None
    if match is None or (winners := match.winners) is None:
        return game
    return ended(game, winners, match.results[-1].reason)


def visible(game: Game | None, player_id: str) -> Game:
    """Anybody with the link may watch people. A game against the computer alone is private."""
    if game is None or (game.kind == Kind.COMPUTER and player_id not in player_ids(game)):
        raise Refusal("no_such_game")
    return game


def seated(game: Game | None, player_id: str) -> tuple[Game, int]:
    """The game and the player's seat in it."""
    game = visible(game, player_id)
    if game.deck is None:
        raise Refusal("not_dealt")
    seat = seat_of(game, player_id)
    if seat is None:
        raise Refusal("not_seated")
    return game, seat
