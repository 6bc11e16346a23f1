"""How a site's record states the end of a game, for those who write one and those who check it."""

from enum import StrEnum

from bura.rules.cards import total_points
from bura.rules.deal import Deal


class Ending(StrEnum):
    """The ways that a table, rather than the rules, ends a game."""

    RESIGNED = "resigned"
    TIMEOUT = "timeout"


def result_fields(deal: Deal, winner: int | None, ended: str) -> dict[str, str]:
    piles = deal.abandoned_view(0).piles or ()
    return {
        "Result": "draw" if winner is None else f"seat {winner} wins",
        "Ended": str(ended),
        "Points": " ".join(str(total_points(pile)) for pile in piles),
    }
