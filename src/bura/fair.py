"""A deal that neither the site nor a player can steer: commitments, seeds and the shuffle."""

import hashlib
import hmac
import re

from bura.rules import Card, Rules
from bura.rules.presets import STANDARD

__all__ = [
    "HOUSE_SEED",
    "SECRET_BYTES",
    "bot_seed",
    "commitment",
    "creator_seat",
    "is_seed",
    "shuffle",
]

SECRET_BYTES = 32
HOUSE_SEED = "house"

# No colon, so that two different pairs of seeds never make the same message.
_SEED = re.compile(r"[A-Za-z0-9_-]{1,64}")


def is_seed(text: str) -> bool:
    return _SEED.fullmatch(text) is not None


def commitment(server_seed: bytes) -> str:
    """What the site shows before it has any player's seed: the secret's SHA-256, in hex."""
    return hashlib.sha256(server_seed).hexdigest()


def shuffle(server_seed: bytes, seed0: str, seed1: str, rules: Rules = STANDARD) -> list[Card]:
    """The deck, top card first. `seed0` is the seed of the player who created the game."""
    return sorted(rules.pack, key=lambda card: _digest(server_seed, seed0, seed1, str(card)))


def creator_seat(server_seed: bytes, seed0: str, seed1: str) -> int:
    """Where the creator of a game between two people sits. A rematch swaps the seats instead."""
    return _digest(server_seed, seed0, seed1, "seat")[0] % 2


def bot_seed(server_seed: bytes, seed0: str, seed1: str, action_index: int) -> int:
    """The computer's seed for the game's action of that index, counting both seats' from 0."""
    return int.from_bytes(_digest(server_seed, seed0, seed1, f"bot:{action_index}")[:8], "big")


def _digest(server_seed: bytes, seed0: str, seed1: str, subject: str) -> bytes:
    if not (is_seed(seed0) and is_seed(seed1)):
        raise ValueError("a seed is 1 to 64 of A-Z, a-z, 0-9, _ and -")
    return hmac.digest(server_seed, f"{seed0}:{seed1}:{subject}".encode(), "sha256")
