"""The two yardstick players, for compiled code. Both look at the mover's own side only."""

from bura.kernel.bits import RANKS, TARGET, count, points, rank_of, split
from bura.kernel.chance import below
from bura.kernel.compilable import compilable, inlined
from bura.kernel.moves import (
    CLAIM,
    MOLODKA,
    SLOTS,
    cards_of,
    legal_menu,
    menu_move,
    menu_size_without_claim,
    offers_claim,
)
from bura.kernel.state import State


@inlined
def novice_move(state: State, trumps: int, bits: int) -> int:
    """Each move is as likely as from `novice`, though drawn from other random bits."""
    menu = legal_menu(state.mover.hand, state.table, trumps)
    if offers_claim(menu) and points(state.mover.face_up) >= TARGET:
        return CLAIM
    return menu_move(menu, below(bits, menu_size_without_claim(menu)))


@compilable
def steady_move(state: State, trumps: int) -> int:
    menu = legal_menu(state.mover.hand, state.table, trumps)
    if offers_claim(menu) and points(state.mover.face_up) >= TARGET:
        return CLAIM
    best, least = 0, 1 << 62
    for index in range(menu_size_without_claim(menu)):
        move = menu_move(menu, index)
        if move == MOLODKA:
            return move
        cost = _steady_cost(move, cards_of(move, state.mover.hand), trumps)
        # Among equals the first is kept, and a menu lists them in the pack's order.
        if cost < least:
            best, least = move, cost
    return best


@inlined
def _steady_cost(move: int, cards: int, trumps: int) -> int:
    """Steady's preferences as the digits of one number, the weightiest first."""
    ranks = 0
    for card in split(cards):
        ranks += rank_of(card) if card else 0
    cost = (move & ~SLOTS) - count(cards)
    cost = cost * 4 + count(cards & trumps)
    return (cost * 64 + points(cards)) * 4 * RANKS + ranks
