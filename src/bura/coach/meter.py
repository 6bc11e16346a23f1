"""The claim meter: would a claim be true now?"""

from dataclasses import asdict, dataclass
from typing import Any

from bura.coach.estimates import CLAIM_ACTION, win_chances
from bura.coach.match_estimates import MatchEstimate
from bura.coach.scope import require_known
from bura.coach.tracker import my_pile
from bura.kernel.claims import claim_chance
from bura.kernel.sight import unfinished_sight
from bura.rules import UnsupportedRules, View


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
    """The meter for a seat, on or off turn.

    Raises `ValueError` once the deal is over, and `UnsupportedRules` where nobody claims.
    """
    require_known(view.rules)
    sight = unfinished_sight(view)
    if not sight.game.has_claim:
        raise UnsupportedRules("the claim meter", view.rules)
    pile = my_pile(sight)
    likely = pile.settled_claim
    by_count = claim_chance(view) if likely is None else likely
    if by_count in (0, 1):
        likely = by_count
    elif CLAIM_ACTION in view.legal and view.rules.is_classic:
        likely = win_chances(view)[CLAIM_ACTION]
    elif CLAIM_ACTION in view.legal:
        estimate = MatchEstimate(view)
        likely = estimate.truth_of_claim(estimate.chances[CLAIM_ACTION])
    return ClaimMeter(pile.points, pile.face_down, view.rules.target, pile.most, by_count, likely)
