"""Every way that money moves. A transfer's entries sum to zero, so none is made or lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bura.wallet.amount import NOTHING, Amount

GRANT = Amount(100_000_000_00)

# Owners that are not players, and may go below zero.
HOUSE = "house"  # puts up the computer's stakes
MINT = "mint"  # issues the grants


class Pocket(StrEnum):
    FREE = "free"
    HELD = "held"


class Purpose(StrEnum):
    GRANT = "grant"
    HOLD = "hold"
    SETTLE = "settle"


class Entry(NamedTuple):
    owner: str
    pocket: Pocket
    amount: Amount


@dataclass(frozen=True, slots=True)
class Transfer:
    """The ledger takes each `id` once, so nothing can be held or paid twice."""

    id: str
    purpose: Purpose
    game_id: str | None
    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        if sum(entry.amount.hundredths for entry in self.entries):
            raise ValueError(f"the entries of transfer {self.id} do not sum to zero")


def grant(player_id: str, number: int) -> Transfer:
    """A player's first play money (number 0), or a refill."""
    entries = (Entry(MINT, Pocket.FREE, -GRANT), Entry(player_id, Pocket.FREE, GRANT))
    return Transfer(f"grant:{player_id}:{number}", Purpose.GRANT, None, entries)


def hold(game_id: str, owner: str, stake: Amount) -> Transfer:
    entries = (Entry(owner, Pocket.FREE, -stake), Entry(owner, Pocket.HELD, stake))
    return Transfer(f"hold:{game_id}:{owner}", Purpose.HOLD, game_id, entries)


def settle(game_id: str, owners: Sequence[str], stake: Amount, winner: str | None) -> Transfer:
    """Release the owners' stakes: all to the winner, or with no winner each to its owner."""
    released = [Entry(owner, Pocket.HELD, -stake) for owner in owners]
    paid = [Entry(owner, Pocket.FREE, payout(owner, stake, winner)) for owner in owners]
    entries = (*released, *(entry for entry in paid if entry.amount != NOTHING))
    return Transfer(f"settle:{game_id}", Purpose.SETTLE, game_id, entries)


def payout(owner: str, stake: Amount, winner: str | None) -> Amount:
    if winner is None:
        return stake
    return stake + stake if owner == winner else NOTHING
