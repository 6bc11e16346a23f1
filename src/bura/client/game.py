"""A game, once it is over."""

from dataclasses import dataclass

from bura.records import Record
from bura.wallet import Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedGame:
    """A game whose deals have been checked."""

    id: str
    seat: int
    winner: int | None  # a seat, or None for a draw
    reason: str  # a result's reason, or `resigned` or `timeout`
    stake: Amount
    payout: Amount
    record: Record
    score: tuple[int, ...] = ()  # by side, in a match

    def __str__(self) -> str:
        verb = "drew" if self.winner is None else "won" if self.winner == self.seat else "lost"
        mine_first = self.score[self.seat :] + self.score[: self.seat]
        how = f"{'-'.join(map(str, mine_first))}, {self.reason}" if self.score else self.reason
        return f"{verb} game {self.id} ({how}): {self.payout - self.stake} rials"
