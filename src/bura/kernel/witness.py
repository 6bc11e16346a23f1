"""What each seat witnesses of a deal, a record for each trick. A log of None keeps nothing."""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import PACK_SIZE
from bura.kernel.compilable import inlined
from bura.kernel.game import MOST_SEATS, NOBODY, Game

MOST_TRICKS = PACK_SIZE // 2


class Trick(NamedTuple):
    """A trick as one seat saw it, with the seats counted from that one. Bura counts as a lead."""

    leader: int = NOBODY
    taker: int = NOBODY
    lead: int = 0
    # By seat: the cards known to be in the trick. A Molodka must be answered with the whole hand,
    # so those that it sent back count at once.
    parts: tuple[int, ...] = (0,) * MOST_SEATS
    played: int = 0  # a bit for each seat that has laid its cards
    contenders: int = 0  # a bit for each that led or beat
    returned: int = 0  # the face-up cards that Molodka sent back


TRICK = np.dtype(
    [(name, np.int64, MOST_SEATS if name == "parts" else ()) for name in Trick._fields]
)


@inlined
def to_trick(record: Any) -> Trick:
    """Compiled code can loop over records, but cannot return one."""
    parts = record.parts[0], record.parts[1], record.parts[2], record.parts[3]
    leader, taker, lead = record.leader, record.taker, record.lead
    return Trick(leader, taker, lead, parts, record.played, record.contenders, record.returned)


@inlined
def see_new_trick(log: Any, game: Game, index: int) -> None:
    if log is not None:
        for witness in range(game.seats):
            trick = log[witness, index]
            trick.leader = trick.taker = NOBODY
            trick.lead = trick.played = trick.contenders = trick.returned = 0
            for seat in range(MOST_SEATS):
                trick.parts[seat] = 0


@inlined
def see_play(log: Any, game: Game, index: int, seat: int, cards: int, contends: int) -> None:
    if log is not None:
        for witness in range(game.seats):
            trick, player = log[witness, index], _counted_from(witness, seat, game)
            if not trick.played:
                trick.leader, trick.lead = player, cards
            if contends or player == 0 or not game.hides_discards:
                trick.parts[player] = cards
            trick.played |= 1 << player
            trick.contenders |= contends << player


@inlined
def see_return(log: Any, game: Game, index: int, face_up: int) -> None:
    if log is not None:
        for witness in range(game.seats):
            trick = log[witness, index]
            trick.played, trick.contenders, trick.returned = 0, 0, face_up
            trick.parts[0] &= face_up


@inlined
def see_take(log: Any, game: Game, index: int, taker: int) -> None:
    if log is not None:
        for witness in range(game.seats):
            log[witness, index].taker = _counted_from(witness, taker, game)
        see_new_trick(log, game, index + 1)


@inlined
def _counted_from(witness: int, seat: int, game: Game) -> int:
    return seat - witness + (game.seats if seat < witness else 0)
