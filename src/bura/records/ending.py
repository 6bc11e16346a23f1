"""How a site's record states the end of a game, for those who write one and those who check it."""

from collections.abc import Sequence
from enum import StrEnum

from bura.records.formats import format_of
from bura.rules.cards import total_points
from bura.rules.match import Match


class Ending(StrEnum):
    """The ways that a table, rather than the rules, ends a game."""

    RESIGNED = "resigned"
    TIMEOUT = "timeout"


def result_fields(match: Match, winners: Sequence[int], ended: str) -> dict[str, str]:
    """`ended` is an `Ending`, or else the reason of the last deal's result."""
    seats = " ".join(map(str, winners))
    result = f"seats {seats} win" if len(winners) > 1 else f"seat {seats} wins"
    fields = {"Result": result if winners else "draw", "Ended": str(ended)}
    if match.rules.to == 1:
        piles = match.abandoned_view(0).piles or ()
        fields["Points"] = " ".join(str(total_points(pile)) for pile in piles)
    if format_of(match.rules, match.deals[0].opening.leader) != 1:
        fields["Score"] = " ".join(map(str, match.score))
    return fields
