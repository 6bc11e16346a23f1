"""A game, once it is over."""

from dataclasses import dataclass

from bura.records import Record
from bura.wallet import Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedGame:
    """A game whose deals have been checked."""

    id: str
    seat: int
    winner: int | None  # a side, or None for a draw or a win that sides share
    reason: str  # a result's reason, or `resigned` or `timeout`
    stake: Amount
    payout: Amount
    record: Record
    score: tuple[int, ...] = ()  # by side, in a match
    winners: tuple[int, ...] = ()  # seats; none in a draw

    def __post_init__(self) -> None:
        # An older site, or an older caller, names only the side.
        if not self.winners and self.winner is not None:
            object.__setattr__(self, "winners", self.record.rules.seats_of(self.winner))

    def __str__(self) -> str:
        verb = "won" if self.seat in self.winners else "lost" if self.winners else "drew"
        side = self.record.rules.side_of(self.seat)
        mine_first = self.score[side:] + self.score[:side]
        how = f"{'-'.join(map(str, mine_first))}, {self.reason}" if self.score else self.reason
        return f"{verb} game {self.id} ({how}): {self.payout - self.stake} rials"
