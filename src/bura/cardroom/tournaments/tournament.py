"""The states of a tournament, of an entrant and of a board."""

from enum import StrEnum

from bura.cardroom.refusal import Refusal
from bura.store.tournaments import Tournament


class Phase(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"
    CANCELLED = "cancelled"


class State(StrEnum):
    ACTIVE = "active"
    ABSENT = "absent"  # did not sit down, and is left out until they come back
    WITHDRAWN = "withdrawn"
    EXPELLED = "expelled"  # banned or deleted, and so placed last


class Result(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    FIRST_BY_FORFEIT = "first_by_forfeit"
    SECOND_BY_FORFEIT = "second_by_forfeit"
    NEITHER = "neither"  # nobody sat down
    BYE = "bye"
    REST = "rest"  # the odd one out once everybody has had a bye


# For a board's first and second player. A win is two.
HALF_POINTS: dict[str, tuple[int, int]] = {
    Result.FIRST: (2, 0),
    Result.SECOND: (0, 2),
    Result.DRAW: (1, 1),
    Result.FIRST_BY_FORFEIT: (2, 0),
    Result.SECOND_BY_FORFEIT: (0, 2),
    Result.NEITHER: (0, 0),
    Result.BYE: (2, 0),
    Result.REST: (0, 0),
}
PLAYED = (Result.FIRST, Result.SECOND, Result.DRAW)


def known(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise Refusal("no_such_tournament")
    return tournament


def unfinished(tournament: Tournament | None) -> Tournament:
    if (found := known(tournament)).ended_ms is not None:
        raise Refusal("tournament_ended")
    return found
