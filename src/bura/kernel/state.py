"""The course of a deal. A state is a tuple of integers, so compiled code keeps it in registers."""

from typing import Any, NamedTuple

from bura.kernel.bits import (
    HAND_SIZE,
    PACK_SIZE,
    TARGET,
    Ints,
    count,
    is_bura,
    is_moscow,
    points,
    suit_of,
)
from bura.kernel.compilable import compilable, inlined
from bura.kernel.deck import DEALT, draw, trump_card
from bura.kernel.moves import (
    BEAT,
    CLAIM,
    MOLODKA,
    PASS,
    SLOTS,
    answer_menu,
    cards_of,
    menu_move,
)

# How a deal ended, in the order of `Reason`.
PLAYING, TRUE_CLAIM, FALSE_CLAIM, BURA, MOSCOW, EXHAUSTED = range(6)


class Setup(NamedTuple):
    """What never changes during a deal."""

    deck: Ints
    trumps: int
    bura_ends_deal: int


class Side(NamedTuple):
    hand: int
    face_up: int
    face_down: int


class State(NamedTuple):
    """Once the deal is over, the mover is the seat that claimed, passed or won by a combination."""

    mover: Side
    waiter: Side
    turn: int  # the mover's seat
    table: int
    returned: int  # the lead that the Molodka now on the table sent back
    drawn: int  # cards dealt or drawn so far
    tricks: int
    ending: int


@inlined
def to_setup(deck: Ints, bura_ends_deal: int) -> Setup:
    return Setup(deck, suit_of(trump_card(deck)), bura_ends_deal)


@inlined
def start(setup: Setup, log: Any) -> State:
    """Deal the cards. `log` is None, or takes each seat's `TRICK` records, seat by seat."""
    mover = Side(draw(setup.deck, 0, HAND_SIZE), 0, 0)
    waiter = Side(draw(setup.deck, 1, HAND_SIZE), 0, 0)
    return _settle(State(mover, waiter, 0, 0, 0, DEALT, 0, PLAYING), setup, log)


@inlined
def after(state: State, move: int, setup: Setup, log: Any) -> State:
    """The state that a legal move leads to."""
    if move == CLAIM:
        is_true = points(state.mover.face_up | state.mover.face_down) >= TARGET
        return _end(state, TRUE_CLAIM if is_true else FALSE_CLAIM)
    if move == PASS:
        return _end(state, EXHAUSTED)
    if move == MOLODKA:
        return _lead(state, state.mover.hand)
    cards = cards_of(move, state.mover.hand)
    if state.table == 0:
        return _lead(state, cards)
    beats = int(move & BEAT != 0)
    return _settle(_refill(_take(state, cards, beats, beats, log), setup), setup, log)


@inlined
def half_points(state: State, seat: int) -> int:
    """A finished deal's worth to a seat: 2 for a win, 1 for a draw and 0 for a loss."""
    if state.ending == EXHAUSTED:
        return 1
    return 2 * ((state.turn == seat) != (state.ending == FALSE_CLAIM))


@inlined
def _end(state: State, ending: int) -> State:
    mover, waiter, turn, table, returned, drawn, tricks, _ = state
    return State(mover, waiter, turn, table, returned, drawn, tricks, ending)


@inlined
def _swap(state: State) -> State:
    mover, waiter, turn, table, returned, drawn, tricks, ending = state
    return State(waiter, mover, 1 - turn, table, returned, drawn, tricks, ending)


@inlined
def _holding(side: Side, hand: int) -> Side:
    return Side(hand, side.face_up, side.face_down)


@inlined
def _lead(state: State, cards: int) -> State:
    """Lead the cards. Any lead that is on the table goes back to its hand."""
    leader = _holding(state.mover, state.mover.hand ^ cards)
    defender = _holding(state.waiter, state.waiter.hand | state.table)
    turn = 1 - state.turn
    return State(defender, leader, turn, cards, state.table, state.drawn, state.tricks, PLAYING)


@inlined
def _take(state: State, answer: int, is_face_up: int, mover_takes: int, log: Any) -> State:
    """Answer the lead, and give the trick and the turn to the taker."""
    _record(state, answer, is_face_up, mover_takes, log)
    defender = _holding(state.mover, state.mover.hand ^ answer)
    taker, loser = _ordered(state.waiter, defender, mover_takes)
    shown = answer & -is_face_up
    taker = Side(taker.hand, taker.face_up | state.table | shown, taker.face_down | answer ^ shown)
    turn = state.turn ^ 1 ^ mover_takes
    return State(taker, loser, turn, 0, 0, state.drawn, state.tricks + 1, PLAYING)


@inlined
def _ordered(first: Side, second: Side, swap: int) -> tuple[Side, Side]:
    """Swap by masks: who takes a trick is too random for the processor to predict a branch."""
    hand = (first.hand ^ second.hand) & -swap
    up = (first.face_up ^ second.face_up) & -swap
    down = (first.face_down ^ second.face_down) & -swap
    return (
        Side(first.hand ^ hand, first.face_up ^ up, first.face_down ^ down),
        Side(second.hand ^ hand, second.face_up ^ up, second.face_down ^ down),
    )


@inlined
def _record(state: State, answer: int, is_face_up: int, mover_takes: int, log: Any) -> None:
    if log is not None:
        for seat in range(2):
            i_led = seat != state.turn
            trick = log[seat, state.tricks]
            trick.i_led = i_led
            trick.i_took = i_led != mover_takes
            trick.lead = state.table
            trick.answer = answer if is_face_up or not i_led else 0
            trick.is_face_up = is_face_up
            trick.returned = state.returned


@inlined
def _refill(state: State, setup: Setup) -> State:
    # Between tricks both hands are the same size, and the stock is even.
    each = min(HAND_SIZE - count(state.mover.hand), (PACK_SIZE - state.drawn) >> 1)
    mover = _holding(state.mover, state.mover.hand | draw(setup.deck, state.drawn, each))
    waiter = _holding(state.waiter, state.waiter.hand | draw(setup.deck, state.drawn + 1, each))
    return State(mover, waiter, state.turn, 0, 0, state.drawn + 2 * each, state.tricks, PLAYING)


@inlined
def _settle(state: State, setup: Setup, log: Any) -> State:
    while state.ending == PLAYING and _has_combination(state, setup.trumps):
        state = _play_combination(state, setup, log)
    return state


@inlined
def _has_combination(state: State, trumps: int) -> bool:
    mine, theirs = state.mover.hand, state.waiter.hand
    return is_moscow(mine) | is_moscow(theirs) | is_bura(mine, trumps) | is_bura(theirs, trumps)


@compilable
def _play_combination(state: State, setup: Setup, log: Any) -> State:
    if is_moscow(state.mover.hand):
        return _end(state, MOSCOW)
    if is_moscow(state.waiter.hand):
        return _end(_swap(state), MOSCOW)
    if not is_bura(state.mover.hand, setup.trumps):
        state = _swap(state)
    state = _lead(state, state.mover.hand)
    answer = state.mover.hand
    is_face_up = is_bura(answer, setup.trumps)
    beats = menu_move(answer_menu(answer, state.table, setup.trumps), 0) == BEAT + SLOTS
    state = _take(state, answer, int(is_face_up), int(beats), log)
    return _end(state, BURA) if setup.bura_ends_deal else _refill(state, setup)
