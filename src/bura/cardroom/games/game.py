"""What follows from a stored game: who sits where, whose turn it is, and who has won."""

from collections.abc import Collection
from enum import StrEnum

from bura.cardroom.games.deals import match_of, read_rules
from bura.cardroom.refusal import Refusal
from bura.store.games import Game, Seat
from bura.wallet.transfers import HOUSE


class Kind(StrEnum):
    """Whom the creator asked for."""

    COMPUTER = "computer"
    FRIEND = "friend"  # whoever has the link, or one invited player
    ANYONE = "anyone"  # from the lobby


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


def player_ids(game: Game) -> list[str]:
    """The people who sit at the game, or are invited to it."""
    return [seat.player_id for seat in game.seats if seat.player_id]


def owners(game: Game) -> tuple[str, ...]:
    """Whose money is on the table: by seat once it is dealt, each a player's id or the house."""
    return tuple(seat.player_id or HOUSE for seat in game.seats if seat.seed is not None)


def seat_of(game: Game, player_id: str) -> int | None:
    """None until the deal, when the seats are drawn."""
    for seat in game.seats if game.deck else ():
        if seat.player_id == player_id:
            return seat.number
    return None


def winners_of(game: Game) -> tuple[int, ...]:
    return tuple(seat.number for seat in game.seats if seat.has_won)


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
    """Anybody with the link may watch two people. A game against the computer is private."""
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
