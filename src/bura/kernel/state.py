"""The course of a deal. A state is a tuple of integers, so compiled code keeps it in registers.

It has room for four seats. Where the rules are constants, the compiler drops what goes unused.
"""

from typing import Any, NamedTuple

from bura.kernel.bits import ACES, Ints, can_beat, count, points, suit_of
from bura.kernel.compilable import inlined
from bura.kernel.deck import dealt, draw, trump_card
from bura.kernel.game import NOBODY, Game
from bura.kernel.moves import BEAT, CLAIM, MOLODKA, PASS, cards_of
from bura.kernel.witness import see_new_trick, see_play, see_return, see_take
from bura.rules.play import ACES_IN_MOSCOW

# How a deal ended, in the order of `Reason`.
PLAYING, TRUE_CLAIM, FALSE_CLAIM, BURA, MOSCOW, EXHAUSTED, REACHED, COUNTED, FOLDED = range(9)

Four = tuple[int, int, int, int]


class Setup(NamedTuple):
    """What never changes during a deal."""

    game: Game
    deck: Ints
    trumps: int


class State(NamedTuple):
    """Once the deal is over, the mover is the seat that claimed, passed, took or laid out."""

    hands: Four  # by seat from the mover's on. Cards stay in them until their trick is taken.
    piles: Four  # by side from the mover's on
    turn: int  # the mover's seat
    table: int  # the cards to beat
    laid: int  # all the cards of the trick
    holder: int  # the seat that laid those to beat
    face_down: int  # in the trick and in the piles
    last_taker: int
    drawn: int  # cards dealt or drawn so far
    tricks: int
    ending: int


@inlined
def to_setup(game: Game, deck: Ints) -> Setup:
    return Setup(game, deck, suit_of(trump_card(game, deck)))


@inlined
def start(setup: Setup, leader: int, log: Any) -> State:
    """Deal the cards. `log` is None, or takes each seat's `TRICK` records, seat by seat."""
    see_new_trick(log, setup.game, 0)
    nothing = (0, 0, 0, 0)
    hands = _drawing(setup, nothing, 0, setup.game.hand_size)
    state = State(hands, nothing, leader, 0, 0, leader, 0, NOBODY, dealt(setup.game), 0, PLAYING)
    return _settle_combinations(state, setup, log)


@inlined
def after(state: State, move: int, setup: Setup, log: Any) -> State:
    """The state that a legal move leads to. A call is not a move of the deal."""
    game = setup.game
    if move == CLAIM:
        return ended(state, TRUE_CLAIM if points(state.piles[0]) >= game.target else FALSE_CLAIM)
    if move == PASS:
        return ended(state, EXHAUSTED)
    if move == MOLODKA:
        return _passed_on(game, _lead(game, _given_back(game, state, log), state.hands[0], log), 1)
    cards = cards_of(move, state.hands[0], game.hand_size)
    if state.table == 0:
        return _passed_on(game, _lead(game, state, cards, log), 1)
    beats = int(move & BEAT != 0)
    answered = _answer(game, state, cards, beats, beats, log)
    if game.seats > 2 and answered.hands[1] & answered.laid == 0:
        return _passed_on(game, answered, 1)
    taken = _take(game, answered, log)
    ending = PLAYING if game.has_claim else _ending_by_points(game, taken)
    if ending != PLAYING:
        return ended(taken, ending)
    return _settle_combinations(_refill(taken, setup), setup, log)


@inlined
def winner(game: Game, state: State) -> int:
    """The side that won a deal which was played to its end, or `NOBODY`."""
    if state.ending == EXHAUSTED:
        return NOBODY
    if state.ending != COUNTED:
        return (state.turn + (state.ending == FALSE_CLAIM)) % game.sides
    best, most = NOBODY, -1
    for side in range(game.sides):
        total = points(state.piles[side])
        if total >= most:
            best, most = (state.turn + side) % game.sides if total > most else NOBODY, total
    return best


@inlined
def is_combination(game: Game, hand: int, trumps: int) -> bool:
    return _is_moscow(game, hand) | _is_bura(game, hand, trumps)


@inlined
def ended(state: State, ending: int) -> State:
    hands, piles, turn, table, laid, holder, down, taker, drawn, tricks, _ = state
    return State(hands, piles, turn, table, laid, holder, down, taker, drawn, tricks, ending)


@inlined
def rotated(four: Four, size: int, steps: int) -> Four:
    """The first `size` of the four, from the one at `steps` on."""
    first, second, third, fourth = four
    if size == 2:
        # By masks: who takes a trick is too random for the processor to predict a branch.
        swap = (first ^ second) & -(steps & 1)
        return first ^ swap, second ^ swap, 0, 0
    for _ in range(steps % size):
        if size == 3:
            first, second, third = second, third, first
        else:
            first, second, third, fourth = second, third, fourth, first
    return first, second, third, fourth


@inlined
def _passed_on(game: Game, state: State, steps: int) -> State:
    hands, piles, turn, table, laid, holder, down, taker, drawn, tricks, _ = state
    hands, piles = rotated(hands, game.seats, steps), rotated(piles, game.sides, steps)
    turn = (turn + steps) % game.seats
    return State(hands, piles, turn, table, laid, holder, down, taker, drawn, tricks, PLAYING)


@inlined
def _with_trick(state: State, table: int, laid: int, holder: int, down: int) -> State:
    hands, piles, turn, _, _, _, _, taker, drawn, tricks, _ = state
    return State(hands, piles, turn, table, laid, holder, down, taker, drawn, tricks, PLAYING)


@inlined
def _lead(game: Game, state: State, cards: int, log: Any) -> State:
    see_play(log, game, state.tricks, state.turn, cards, 1)
    return _with_trick(state, cards, cards, state.turn, state.face_down)


@inlined
def _given_back(game: Game, state: State, log: Any) -> State:
    see_return(log, game, state.tricks, state.laid & ~state.face_down)
    return _with_trick(state, 0, 0, state.turn, state.face_down & ~state.laid)


@inlined
def _answer(game: Game, state: State, cards: int, shows: int, beats: int, log: Any) -> State:
    see_play(log, game, state.tricks, state.turn, cards, shows)
    table, holder = (cards, state.turn) if beats else (state.table, state.holder)
    face_down = state.face_down | cards & -(game.hides_discards & ~shows)
    return _with_trick(state, table, state.laid | cards, holder, face_down)


@inlined
def _take(game: Game, state: State, log: Any) -> State:
    see_take(log, game, state.tricks, state.holder)
    state, laid = _passed_on(game, state, state.holder - state.turn), state.laid
    first, second, third, fourth = state.hands
    hands = first & ~laid, second & ~laid, third & ~laid, fourth & ~laid
    piles = state.piles[0] | laid, state.piles[1], state.piles[2], 0
    taker, down, tricks = state.turn, state.face_down, state.tricks + 1
    return State(hands, piles, taker, 0, 0, taker, down, taker, state.drawn, tricks, PLAYING)


@inlined
def _ending_by_points(game: Game, state: State) -> int:
    if game.ends_at_target and points(state.piles[0]) >= game.target:
        return REACHED
    if state.hands[0] == 0 and state.drawn == game.pack_size:
        return EXHAUSTED if game.ends_at_target else COUNTED
    return PLAYING


@inlined
def _refill(state: State, setup: Setup) -> State:
    # Between tricks all hands are the same size, and the stock divides evenly among them.
    game, (hands, piles, turn, _, _, _, down, taker, drawn, tricks, _) = setup.game, state
    each = min(game.hand_size - count(hands[0]), (game.pack_size - drawn) // game.seats)
    hands, drawn = _drawing(setup, hands, drawn, each), drawn + game.seats * each
    return State(hands, piles, turn, 0, 0, turn, down, taker, drawn, tricks, PLAYING)


@inlined
def _drawing(setup: Setup, hands: Four, position: int, each: int) -> Four:
    game, deck = setup.game, setup.deck
    return (
        hands[0] | draw(game, deck, position, each),
        hands[1] | draw(game, deck, position + 1, each),
        hands[2] | draw(game, deck, position + 2, each) if game.seats > 2 else 0,
        hands[3] | draw(game, deck, position + 3, each) if game.seats > 3 else 0,
    )


@inlined
def _is_moscow(game: Game, hand: int) -> bool:
    return (game.has_moscow != 0) & (count(hand & ACES) >= ACES_IN_MOSCOW)


@inlined
def _is_bura(game: Game, hand: int, trumps: int) -> bool:
    return (game.has_bura != 0) & (count(hand & trumps) == game.hand_size)


@inlined
def _settle_combinations(state: State, setup: Setup, log: Any) -> State:
    while state.ending == PLAYING and _has_combination(setup.game, state.hands, setup.trumps):
        state = _play_combination(state, setup, log)
    return state


@inlined
def _has_combination(game: Game, hands: Four, trumps: int) -> bool:
    found = is_combination(game, hands[0], trumps) | is_combination(game, hands[1], trumps)
    if game.seats > 2:
        found |= is_combination(game, hands[2], trumps) | is_combination(game, hands[3], trumps)
    return found


@inlined
def _play_combination(state: State, setup: Setup, log: Any) -> State:
    game, trumps = setup.game, setup.trumps
    for _ in range(game.seats):
        if _is_moscow(game, state.hands[0]):
            return ended(state, MOSCOW)
        state = _passed_on(game, state, 1)
    while not _is_bura(game, state.hands[0], trumps):
        state = _passed_on(game, state, 1)
    state = _lead(game, state, state.hands[0], log)
    for _ in range(game.seats - 1):
        state = _passed_on(game, state, 1)
        hand = state.hands[0]
        shows = _is_bura(game, hand, trumps)
        beats = shows and can_beat(hand, state.table, trumps)
        state = _answer(game, state, hand, int(shows), int(beats), log)
    state = _take(game, state, log)
    return ended(state, BURA) if game.bura_ends_deal else _refill(state, setup)
