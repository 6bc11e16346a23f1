"""The match around a deal: the score, raises, and what a result does to them."""

from typing import NamedTuple

from bura.kernel.bits import points
from bura.kernel.compilable import compilable, inlined
from bura.kernel.game import NOBODY, Game
from bura.kernel.moves import FOLD, MAY_ACCEPT, MAY_FOLD, MAY_RAISE, RAISE
from bura.kernel.state import FOLDED, Four, State, rotated, winner
from bura.rules.raising import HIGHEST_VALUE
from bura.rules.scoring import (
    MOST_DEALS,
    PENALTY_WITH_NOTHING,
    PENALTY_WITH_TARGET,
    PENALTY_WITH_TRICK,
    VALUE_AFTER_TIE,
)

WHOLE_GAME = 6  # in parts that any number of winning sides can share


class Standing(NamedTuple):
    """Every seat knows all of it."""

    score: Four  # by side, before this deal
    leader: int  # of the deal's first trick
    number: int = 1  # of the deal
    value: int = 1
    is_crawford: int = 0
    raiser: int = NOBODY  # the seat that made the deal's last offer
    is_offered: int = 0  # that offer, of one more than the value, awaits its answer
    raised_at: int = 0  # how many tricks had been taken then


@inlined
def first_standing(leader: int) -> Standing:
    return Standing((0, 0, 0, 0), leader, 1, 1, 0, NOBODY, 0, 0)


@inlined
def seen_from(game: Game, standing: Standing, seat: int) -> Standing:
    """With seats and sides counted from that seat's."""
    score, leader, number, value, is_crawford, raiser, is_offered, raised_at = standing
    score, leader = rotated(score, game.sides, seat), (leader - seat) % game.seats
    raiser = NOBODY if raiser == NOBODY else (raiser - seat) % game.seats
    return Standing(score, leader, number, value, is_crawford, raiser, is_offered, raised_at)


@inlined
def actor(game: Game, standing: Standing, turn: int) -> int:
    """The seat to act, given the one whose turn it is to play cards."""
    return (turn + 1) % game.seats if standing.is_offered and standing.raiser == turn else turn


@inlined
def calls_made(standing: Standing) -> int:
    """In this deal, with a counter-raise counted as two."""
    return 0 if standing.raiser == NOBODY else 2 * (standing.value - 1) + standing.is_offered


@inlined
def may_raise(game: Game, standing: Standing, side: int) -> bool:
    value = standing.value + standing.is_offered
    if not game.raises or standing.is_crawford or value >= HIGHEST_VALUE:
        return False
    made_last_offer = standing.raiser != NOBODY and standing.raiser % game.sides == side
    return not made_last_offer and standing.score[side] + value < game.to


@inlined
def with_calls(game: Game, standing: Standing, seat: int, menu: int) -> int:
    """The acting seat's whole menu, given that of its cards."""
    menu = MAY_ACCEPT | MAY_FOLD if standing.is_offered else menu
    return (
        menu | MAY_RAISE if game.raises and may_raise(game, standing, seat % game.sides) else menu
    )


@inlined
def after_call(standing: Standing, call: int, seat: int, tricks: int) -> Standing:
    score, leader, number, value, is_crawford, raiser, is_offered, raised_at = standing
    value += is_offered if call != FOLD else 0
    if call == RAISE:
        return Standing(score, leader, number, value, is_crawford, seat, 1, tricks)
    return Standing(score, leader, number, value, is_crawford, raiser, 0, raised_at)


@compilable
def gains(game: Game, standing: Standing, state: State) -> Four:
    """What a finished deal adds to each side's score."""
    value = standing.value
    if game.scores_penalties:
        first, second, third, _ = rotated(state.piles, game.sides, -state.turn)
        most = max(points(first), points(second), points(third))
        last = value * _penalty(game, third, most) if game.sides > 2 else 0
        return value * _penalty(game, first, most), value * _penalty(game, second, most), last, 0
    side = standing.raiser % game.sides if state.ending == FOLDED else winner(game, state)
    return value * (side == 0), value * (side == 1), value * (side == 2), 0


@inlined
def next_leader(game: Game, standing: Standing, state: State) -> int:
    return (standing.leader + 1) % game.seats if state.last_taker == NOBODY else state.last_taker


@inlined
def following(game: Game, standing: Standing, gained: Four, leader: int) -> Standing:
    """How the next deal would begin."""
    had = standing.score
    score = had[0] + gained[0], had[1] + gained[1], had[2] + gained[2], 0
    value = VALUE_AFTER_TIE if game.scores_penalties and score == had else 1
    # A side that is one short stays so until it wins, so the first such deal is easy to tell.
    is_crawford = game.raises != 0 and _best(had) < game.to - 1 and _best(score) == game.to - 1
    return Standing(score, leader, standing.number + 1, value, int(is_crawford), NOBODY, 0, 0)


@inlined
def is_decided(game: Game, standing: Standing) -> bool:
    """Whether the match ends instead of going on to that deal."""
    return standing.number > (1 if game.to == 1 else MOST_DEALS) or _best(standing.score) >= game.to


@compilable
def share_of(game: Game, score: Four, side: int) -> int:
    """That side's part of `WHOLE_GAME`, when the match ends at this score."""
    sign, sharing = -1 if game.scores_penalties else 1, 0
    for other in range(game.sides):
        if sign * score[other] > sign * score[side]:
            return 0
        sharing += score[other] == score[side]
    return WHOLE_GAME // sharing


@inlined
def _best(score: Four) -> int:
    return max(score[0], score[1], score[2])


@inlined
def _penalty(game: Game, pile: int, most: int) -> int:
    if points(pile) == most:
        return 0
    if points(pile) >= game.target:
        return PENALTY_WITH_TARGET
    return PENALTY_WITH_TRICK if pile else PENALTY_WITH_NOTHING
