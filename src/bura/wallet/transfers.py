"""Every way that money moves. A transfer's entries sum to zero, so none is made or lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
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
    RELEASE = "release"
    SETTLE = "settle"
    TOURNAMENT = "tournament"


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


def hold(game_id: str, owner: str, stake: Amount, number: int = 0) -> Transfer:
    """`number` is how often the owner has had a stake in this game released."""
    entries = (Entry(owner, Pocket.FREE, -stake), Entry(owner, Pocket.HELD, stake))
    again = f":{number}" if number else ""
    return Transfer(f"hold:{game_id}:{owner}{again}", Purpose.HOLD, game_id, entries)


def release(game_id: str, owner: str, stake: Amount, number: int) -> Transfer:
    """Undo the hold of that number, for somebody who leaves before the deal."""
    entries = (Entry(owner, Pocket.HELD, -stake), Entry(owner, Pocket.FREE, stake))
    return Transfer(f"release:{game_id}:{owner}:{number}", Purpose.RELEASE, game_id, entries)


def settle(game_id: str, owners: Sequence[str], stake: Amount, winners: Sequence[int]) -> Transfer:
    """Release every seat's stake, and pay it out. The house may own several seats."""
    released: Counter[str] = Counter()
    paid: Counter[str] = Counter()
    for owner, payout in zip(owners, payouts(len(owners), stake, winners), strict=True):
        released[owner] += stake.hundredths
        paid[owner] += payout.hundredths
    entries = (
        *(Entry(owner, Pocket.HELD, -Amount(held)) for owner, held in released.items()),
        *(Entry(owner, Pocket.FREE, Amount(won)) for owner, won in paid.items() if won),
    )
    return Transfer(f"settle:{game_id}", Purpose.SETTLE, game_id, entries)


def payouts(seats: int, stake: Amount, winners: Sequence[int]) -> list[Amount]:
    """By seat. The winners share all the stakes, and the lowest gets any odd hundredth."""
    if not winners:
        return [stake] * seats
    share, odd = divmod(seats * stake.hundredths, len(winners))
    return [
        Amount(share + odd * (seat == min(winners))) if seat in winners else NOTHING
        for seat in range(seats)
    ]


def enter(tournament_id: str, player_id: str, entry: Amount, number: int) -> Transfer:
    """`number` is how often the player has had this entry refunded."""
    entries = (Entry(player_id, Pocket.FREE, -entry), Entry(player_id, Pocket.HELD, entry))
    return _of_tournament(tournament_id, f"enter:{player_id}:{number}", entries)


def refund(tournament_id: str, player_id: str, entry: Amount, number: int) -> Transfer:
    entries = (Entry(player_id, Pocket.HELD, -entry), Entry(player_id, Pocket.FREE, entry))
    return _of_tournament(tournament_id, f"refund:{player_id}:{number}", entries)


def award(tournament_id: str, entry: Amount, paid: Mapping[str, Amount]) -> Transfer:
    """Release every entrant's entry, and pay each their prize or their entry back."""
    entries = (
        *(Entry(owner, Pocket.HELD, -entry) for owner in paid),
        *(Entry(owner, Pocket.FREE, won) for owner, won in paid.items() if won != NOTHING),
    )
    return _of_tournament(tournament_id, "award", entries)


def tournament_of(transfer_id: str) -> str:
    return transfer_id.partition(":")[2].partition(":")[0]


def _of_tournament(tournament_id: str, what: str, entries: tuple[Entry, ...]) -> Transfer:
    return Transfer(f"tournament:{tournament_id}:{what}", Purpose.TOURNAMENT, None, entries)
