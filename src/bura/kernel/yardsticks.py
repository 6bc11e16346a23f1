"""The two yardsticks' cards, for compiled code. Both look only at what the mover can see."""

from bura.kernel.bits import RANKS, count, points, rank_of
from bura.kernel.chance import below
from bura.kernel.compilable import inlined
from bura.kernel.game import MOST_HELD
from bura.kernel.moves import (
    BEAT,
    CLAIM,
    MAY_CLAIM,
    MOLODKA,
    SLOTS,
    cards_of,
    first_move,
    later_moves,
    legal_menu,
    menu_move,
    menu_plays,
)
from bura.kernel.state import Setup, State


@inlined
def novice_move(state: State, setup: Setup, bits: int) -> int:
    """Each move is as likely as from `novice`, though drawn from other random bits."""
    menu = legal_menu(setup.game, state.hands[0], state.table, setup.trumps)
    if _claims(state, setup, menu):
        return CLAIM
    return menu_move(menu, below(bits, menu_plays(menu)))


@inlined
def steady_move(state: State, setup: Setup) -> int:
    game, hand = setup.game, state.hands[0]
    menu = legal_menu(game, hand, state.table, setup.trumps)
    if _claims(state, setup, menu):
        return CLAIM
    partner_holds = game.seats > game.sides and (state.holder - state.turn) % game.sides == 0
    best, least = 0, 1 << 62
    for _ in range(menu_plays(menu)):
        move, menu = first_move(menu), later_moves(menu)
        if move == MOLODKA:
            return move
        cost = _steady_cost(move, cards_of(move, hand, game.hand_size), setup.trumps)
        # Among equals the first is kept, and a menu lists them in the pack's order.
        if cost < least and not (partner_holds and move & BEAT):
            best, least = move, cost
    return best


@inlined
def _claims(state: State, setup: Setup, menu: int) -> bool:
    return menu & MAY_CLAIM != 0 and points(state.piles[0] & ~state.face_down) >= setup.game.target


@inlined
def _steady_cost(move: int, cards: int, trumps: int) -> int:
    """Steady's preferences as the digits of one number, the weightiest first."""
    cost = (move & ~SLOTS) - count(cards)
    cost = cost * (MOST_HELD + 1) + count(cards & trumps)
    cost = (cost * 64 + points(cards)) * MOST_HELD * RANKS
    while cards:
        cost, cards = cost + rank_of(cards), cards & cards - 1
    return cost
