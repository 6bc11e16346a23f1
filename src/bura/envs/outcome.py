"""What a match is worth to a learner."""

from bura.rules import Match


def rewards(match: Match) -> list[float]:
    """By seat. Each stakes 1, and the winners share it all. A draw, or no result yet, gives 0."""
    seats, winners = match.rules.seats, match.winners
    if not winners:
        return [0.0] * seats
    return [seats / len(winners) - 1 if seat in winners else -1.0 for seat in range(seats)]
