"""What follows from a stored game: its deal, its seats and its money."""

from enum import StrEnum
from functools import lru_cache

from bura.cardroom.refusal import Refusal
from bura.rules import Deal, Rules
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.transfers import HOUSE, Transfer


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


read_rules = lru_cache(maxsize=16)(Rules.parse)


def deal_of(game: Game) -> Deal:
    return _replay(game.deck or "", game.rules, game.actions)


# A pure function of its arguments, so it is never stale. Each action finds the one before it.
@lru_cache(maxsize=1 << 14)
def _replay(deck: str, rules: str, actions: str) -> Deal:
    if not actions:
        return Deal.from_deck(deck, read_rules(rules))
    earlier, _, last = actions.rpartition("\n")
    return _replay(deck, rules, earlier).play(last)


def owners(game: Game) -> tuple[str, ...]:
    """Whose money is on the table: by seat once it is dealt, each a player's id or the house."""
    if game.deck is None:
        return (game.creator_id,)
    pair = (game.creator_id, game.opponent_id or HOUSE)
    return (pair[1], pair[0]) if game.creator_seat else pair


def seat_of(game: Game, player_id: str) -> int | None:
    seated = owners(game) if game.deck else ()
    return seated.index(player_id) if player_id in seated else None


def winner_of(game: Game) -> str | None:
    return None if game.winner is None else owners(game)[game.winner]


def is_computers_turn(game: Game) -> bool:
    return game.status == Status.PLAYING and game.bot is not None and deal_of(game).turn == 1


def seeds_of(game: Game) -> tuple[bytes, str, str]:
    """The secret and both seeds, as `bura.fair` takes them."""
    return bytes.fromhex(game.secret), game.creator_seed, game.opponent_seed or ""


def settlement(game: Game) -> Transfer:
    return transfers.settle(game.id, owners(game), Amount(game.stake), winner_of(game))


def visible(game: Game | None, player_id: str) -> Game:
    """Anybody with the link may watch two people. A game against the computer is private."""
    if game is None or (game.kind == Kind.COMPUTER and game.creator_id != player_id):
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
