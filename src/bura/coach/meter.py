"""The claim meter: would a claim be true now?"""

from dataclasses import asdict, dataclass
from typing import Any

from bura.coach.estimates import CLAIM_ACTION, win_chances
from bura.coach.tracker import pile_bounds
from bura.kernel.claims import claim_chance
from bura.kernel.sight import unfinished_sight
from bura.rules import View


@dataclass(frozen=True, slots=True)
class ClaimMeter:
    """`by_count` treats every unseen card alike. `likely` knows that players discard cheap ones."""

    points: int  # that the seat is sure of
    face_down: int  # cards in its pile that it has not seen
    target: int
    most: int  # its total, were those the dearest of the unseen cards
    by_count: float
    likely: float | None  # None if it takes judgement, and the seat may not claim now

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def claim_meter(view: View) -> ClaimMeter:
    """The meter for a seat, on or off turn. Raises `ValueError` once the deal is over."""
    least, face_down, most = pile_bounds(unfinished_sight(view))
    by_count = claim_chance(view)
    likely: float | None
    if by_count in (0, 1):
        likely = by_count
    else:
        likely = win_chances(view)[CLAIM_ACTION] if CLAIM_ACTION in view.legal else None
    return ClaimMeter(least, face_down, view.rules.target, most, by_count, likely)
