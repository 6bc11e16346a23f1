"""A deal that neither the site nor a player can steer: commitments, seeds and the shuffle."""

import hashlib
import hmac
import re
from collections.abc import Sequence

from bura.rules import Card, Rules
from bura.rules.house import STANDARD

__all__ = [
    "HOUSE_SEED",
    "SECRET_BYTES",
    "action_seed",
    "bot_seed",
    "commitment",
    "creator_seat",
    "deck",
    "first_leader",
    "is_seed",
    "shuffle",
]

SECRET_BYTES = 32
HOUSE_SEED = "house"

# No colon, so that two different lists of seeds never make the same message.
_SEED = re.compile(r"[A-Za-z0-9_-]{1,64}")


def is_seed(text: str) -> bool:
    return _SEED.fullmatch(text) is not None


def commitment(server_seed: bytes) -> str:
    """What the site shows before it has any player's seed: the secret's SHA-256, in hex."""
    return hashlib.sha256(server_seed).hexdigest()


def deck(secret: bytes, seeds: Sequence[str], rules: Rules, number: int) -> list[Card]:
    """The cards of the game's deal of that number, counted from 1, top card first.

    `seeds` has every seat's: the creator's first with two seats, and in seat order with more.
    """
    if len(seeds) != rules.seats:
        raise ValueError(f"{rules} needs {rules.seats} seeds, not {len(seeds)}")
    if number < 1:
        raise ValueError(f"deals are counted from 1, not {number}")
    prefix = _joined(seeds) if number == 1 else f"{_joined(seeds)}:{number:d}"
    return sorted(rules.pack, key=lambda card: _digest(secret, f"{prefix}:{card}"))


def shuffle(server_seed: bytes, seed0: str, seed1: str, rules: Rules = STANDARD) -> list[Card]:
    """The first deck of a game of two. `seed0` is the seed of the player who created it."""
    return deck(server_seed, (seed0, seed1), rules, 1)


def creator_seat(server_seed: bytes, seed0: str, seed1: str) -> int:
    """Where the creator of a game between two people sits. A rematch swaps the seats instead."""
    return _digest(server_seed, f"{_joined((seed0, seed1))}:seat")[0] % 2


def first_leader(secret: bytes, seeds: Sequence[str]) -> int:
    """Seat 0, unless three or four seats hold more than one person."""
    if len(seeds) == 2 or sum(seed != HOUSE_SEED for seed in seeds) <= 1:
        return 0
    return int.from_bytes(_digest(secret, f"{_joined(seeds)}:lead"), "big") % len(seeds)


def action_seed(secret: bytes, seeds: Sequence[str], action_index: int) -> int:
    """A computer's seed for the game's action of that index, from 0, over all seats and deals."""
    return int.from_bytes(_digest(secret, f"{_joined(seeds)}:bot:{action_index}")[:8], "big")


def bot_seed(server_seed: bytes, seed0: str, seed1: str, action_index: int) -> int:
    """`action_seed`, for a game of two."""
    return action_seed(server_seed, (seed0, seed1), action_index)


def _joined(seeds: Sequence[str]) -> str:
    if isinstance(seeds, str) or not all(map(is_seed, seeds)):
        raise ValueError("a seed is 1 to 64 of A-Z, a-z, 0-9, _ and -")
    return ":".join(seeds)


def _digest(secret: bytes, message: str) -> bytes:
    return hmac.digest(secret, message.encode(), "sha256")
