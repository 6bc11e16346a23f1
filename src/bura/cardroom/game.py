"""What follows from a stored game: its deal, its seats and its money."""

from enum import StrEnum
from functools import lru_cache

from bura.rules import Deal, Rules
from bura.store.games import Game
from bura.wallet import Amount, transfers
from bura.wallet.transfers import HOUSE, Transfer


class Status(StrEnum):
    PLAYING = "playing"
    OVER = "over"


def deal_of(game: Game) -> Deal:
    return _replay(game.deck or "", game.rules, game.actions)


# A pure function of its arguments, so it is never stale. Each action finds the one before it.
@lru_cache(maxsize=1 << 14)
def _replay(deck: str, rules: str, actions: str) -> Deal:
    if not actions:
        return Deal.from_deck(deck, Rules.parse(rules))
    earlier, _, last = actions.rpartition("\n")
    return _replay(deck, rules, earlier).play(last)


def owners(game: Game) -> tuple[str, str]:
    """Whose money is at each seat: a player's id, or the house."""
    pair = (game.creator_id, game.opponent_id or HOUSE)
    return (pair[1], pair[0]) if game.creator_seat else pair


def seat_of(game: Game, player_id: str) -> int | None:
    return owners(game).index(player_id) if player_id in owners(game) else None


def winner_of(game: Game) -> str | None:
    return None if game.winner is None else owners(game)[game.winner]


def is_computers_turn(game: Game) -> bool:
    return game.status == Status.PLAYING and game.bot is not None and deal_of(game).turn == 1


def seeds_of(game: Game) -> tuple[bytes, str, str]:
    """The secret and both seeds, as `bura.fair` takes them."""
    return bytes.fromhex(game.secret), game.creator_seed, game.opponent_seed or ""


def settlement(game: Game) -> Transfer:
    return transfers.settle(game.id, owners(game), Amount(game.stake), winner_of(game))
