"""What the critics see: every hand and pile, but not the order of the stock.

A critic teaches the policy, and measures luck once a game is over. It never chooses a move.
Changing this changes what the released weights mean.
"""

from typing import Any

from bura.bots.v2.score import write_points, write_standing, write_stock
from bura.bots.v2.suits import TRUMPS, plane, renamed, slot_of, suit_order
from bura.kernel.bits import (
    ACES,
    RANKS,
    TENS,
    beaten_by,
    can_beat,
    count,
    lowest,
    points,
    rank_of,
    strongest,
    suit_of,
)
from bura.kernel.compilable import compilable, inlined
from bura.kernel.deck import stock_of, trump_card
from bura.kernel.encoding import flag, gauge, one_of, share
from bura.kernel.game import NOBODY, Game
from bura.kernel.standing import Standing, seen_from
from bura.kernel.state import Setup, State

_SLOT_FEATURES = 7


@compilable
def describe(out: Any, state: State, standing: Standing, setup: Setup, learner_side: int) -> int:
    """The position from the mover's seat. `learner_side` is `NOBODY` in pure self-play."""
    game, kept = setup.game, ~state.laid
    order = suit_order(setup.trumps, state.table, state.hands[0], state.hands[1] & kept)
    hands = (
        renamed(state.hands[0], order),
        renamed(state.hands[1] & kept, order),
        renamed(state.hands[2] & kept, order) if game.seats > 2 else 0,
        renamed(state.hands[3] & kept, order) if game.seats > 3 else 0,
    )
    table, stock = (
        renamed(state.table, order),
        renamed(stock_of(game, setup.deck, state.drawn), order),
    )
    live, at = stock | hands[0] | hands[1] | hands[2] | hands[3], 0
    for seat in range(game.seats):
        after = hands[seat + 1 if seat + 1 < game.seats else 0]
        before = hands[seat - 1 if seat else game.seats - 1]
        at = _describe_hand(out, at, game, hands[seat], after, before, table, live)
        at = flag(out, at, state.hands[seat] & state.laid)
    for side in range(game.sides):
        at = _describe_pile(out, at, game, state.piles[side], state)
    at = one_of(out, at, count(table), game.hand_size + 1)
    at = share(out, at, count(table & TRUMPS), 2)
    at = share(out, at, rank_of(strongest(table, TRUMPS)) + 1 if table else 0, RANKS)
    at = gauge(out, at, points(state.laid), 7, 6)
    at = one_of(out, at, (state.holder - state.turn) % game.seats - 1, game.seats - 1)
    at = _describe_stock(out, at, setup, stock)
    learner = NOBODY if learner_side == NOBODY else (learner_side - state.turn) % game.sides
    at = one_of(out, at, learner, game.sides)
    return write_standing(out, at, game, seen_from(game, standing, state.turn), state.tricks)


@inlined
def _describe_hand(
    out: Any, first: int, game: Game, hand: int, after: int, before: int, table: int, live: int
) -> int:
    """`after` and `before` are the neighbours' hands, and so all that are against this one."""
    rest, group = hand, 0
    while rest:
        card, rest = lowest(rest), rest & rest - 1
        suit = suit_of(card)
        higher = suit & -card & ~hand
        at = share(out, first + _SLOT_FEATURES * slot_of(card, hand), rank_of(card) + 1, 8)
        at = flag(out, at, card & TRUMPS)
        at = share(out, at, points(card), 8)
        at = flag(out, at, higher & (after | before))
        at = share(out, at, count(higher & live), 4)
        at = share(out, at, count(hand & suit) - 1, 2)
        flag(out, at, table & beaten_by(card, TRUMPS))
        if not card & TRUMPS and _worth(hand & suit) > _worth(group):
            group = hand & suit
    at = plane(out, first + _SLOT_FEATURES * game.hand_size, hand)
    at = gauge(out, at, count(hand & TRUMPS), 1, game.hand_size)
    at = gauge(out, at, count(group) - 1, 1, game.hand_size - 1)
    at = share(out, at, points(group), 12)
    at = flag(out, at, group != 0 and can_beat(after, group, TRUMPS))
    if game.seats > 2:
        at = flag(out, at, group != 0 and can_beat(before, group, TRUMPS))
    at = flag(out, at, table != 0 and can_beat(hand, table, TRUMPS))
    at = flag(out, at, count(hand & ACES) >= 2)
    return share(out, at, points(hand), 16)


@inlined
def _worth(cards: int) -> int:
    return 64 * count(cards) + points(cards)


@inlined
def _describe_pile(out: Any, at: int, game: Game, pile: int, state: State) -> int:
    at = write_points(out, at, game, points(pile), points(state.laid))
    at = flag(out, at, pile)
    if game.ends_at_target:  # nothing lies face down
        return at
    face_up, face_down = pile & ~state.face_down, pile & state.face_down
    at = share(out, at, count(face_down), 4)
    at = share(out, at, points(face_down), 10)
    if game.has_claim:
        at = gauge(out, at, points(face_up), 3, 10)
        at = flag(out, at, points(face_up) >= game.target)
        at = flag(out, at, points(face_up | state.table) >= game.target)
        at = gauge(out, at, count(face_down), 1, 5)
    return at


@inlined
def _describe_stock(out: Any, at: int, setup: Setup, stock: int) -> int:
    at = plane(out, at, stock)
    at = write_stock(out, at, setup.game, count(stock))
    at = share(out, at, count(stock & TRUMPS), 4)
    at = share(out, at, count(stock & (ACES | TENS)), 4)
    return share(out, at, rank_of(trump_card(setup.game, setup.deck)) + 1 if stock else 0, 8)
