"""Drawing the worlds that agree with a view.

A world is a deck together with what the other seat discarded. It agrees with a view if playing it
gives that view, so at no time does it hide a Bura or a Moscow in their hand.

We run their hand backwards from the present: put back what they played, and take out a random card
for each draw. Every world is reached by one path, all paths are equally likely, and those that
pass through a combination are thrown away.
"""

from typing import NamedTuple

import numpy as np

from bura.kernel.bits import (
    HAND_SIZE,
    PACK_SIZE,
    Ints,
    count,
    is_bura,
    is_moscow,
    lowest,
    split,
    suit_of,
    to_bits,
    to_cards,
)
from bura.kernel.chance import below, random_bits, to_key
from bura.kernel.compilable import compilable
from bura.kernel.compiler import compiled
from bura.kernel.deck import DEALT, DECK_LENGTH, accumulate, from_deck
from bura.kernel.sight import (
    MOST_TRICKS,
    Sight,
    Tally,
    for_compiled_code,
    tally,
    their_hand,
    their_part,
    they_hide_trump_card,
    unfinished_sight,
)
from bura.kernel.state import PLAYING, Side, State
from bura.rules import Action, ActionKind, Deal, EventKind, View

_MOST_TRIES = 1_000_000
_DRAW_COUNTERS = 64  # the shuffle uses the counters below this
_ACTIONS = frozenset(map(str, ActionKind))


class World(NamedTuple):
    """Room for one world, used again for the next."""

    deck: Ints  # single cards from entry 2 on, as `accumulate` takes them, with none for my own
    parts: Ints  # what they put into each trick
    pool: Ints

    @staticmethod
    def empty() -> "World":
        return World(*(np.zeros(size, np.int64) for size in (DECK_LENGTH, MOST_TRICKS, PACK_SIZE)))


def sample_worlds(view: View, samples: int, seed: int = 1) -> list[Deal]:
    """That many deals that give this view, each drawn evenly from all that do.

    For a match they are the present deal alone, with the view's seats and leader, and no raises.
    """
    if samples < 0:
        raise ValueError(f"the number of samples is 0 or more, not {samples}")
    sight, world, key = for_compiled_code(unfinished_sight(view)), World.empty(), to_key(seed)
    deals, cards_alone = [], view.as_single_deal()
    for number in range(samples):
        _sample(sight, world, key, number)
        deals.append(_replay(cards_alone, world, view.leader))
    return deals


@compiled
def _sample(sight: Sight, world: World, key: int, number: int) -> None:
    sample_state(sight, tally(sight), world, random_bits(key, number))


@compilable
def sample_state(sight: Sight, known: Tally, world: World, key: int) -> State:
    """Fill in a world, and give its present state."""
    for attempt in range(_MOST_TRIES):
        attempt_key = random_bits(key, attempt)
        _shuffle_pool(sight, known, world.pool, attempt_key)
        hand, my_face_down, agrees = _run_backwards(sight, world, attempt_key)
        if agrees:
            me = Side(sight.hand, known.my_face_up, known.my_known | my_face_down)
            they = Side(hand & ~sight.table, known.their_face_up, known.their_face_down)
            mover, waiter = (me, they) if sight.is_my_turn else (they, me)
            turn = sight.seat if sight.is_my_turn else 1 - sight.seat
            drawn, tricks = PACK_SIZE - sight.stock, len(sight.tricks)
            return State(mover, waiter, turn, sight.table, sight.returned, drawn, tricks, PLAYING)
    raise ValueError("no deal gives this view")


@compilable
def _shuffle_pool(sight: Sight, known: Tally, pool: Ints, key: int) -> None:
    """The unseen cards in random order: for their hand, their discards backwards, the stock."""
    unseen, size = known.unseen, count(known.unseen)
    for index in range(size):
        place = below(random_bits(key, index), index + 1)
        pool[index] = pool[place]
        pool[place] = lowest(unseen)
        unseen &= unseen - 1
    if they_hide_trump_card(sight, known):
        # They drew it last, so it is in their hand or among what they have discarded since.
        places, stock = their_hand(sight)[1], PACK_SIZE - DEALT
        for trick in sight.tricks:
            places += their_part(trick)[1] if stock <= 0 else 0
            stock -= 2 * count(trick.lead)
        place = below(random_bits(key, size), places)
        pool[size] = pool[place]
        pool[place] = sight.trump_card


@compilable
def _run_backwards(sight: Sight, world: World, key: int) -> tuple[int, int, bool]:
    """Their hand, their unseen discards, and whether they never held a hidden combination."""
    shown, used = their_hand(sight)
    hand = present = shown | _union(world.pool, 0, used)
    if _hides_combination(hand, shown, sight):
        return 0, 0, False
    for position in range(PACK_SIZE):
        world.deck[2 + position] = 0
    position, discards = DEALT, 0
    for trick in sight.tricks:
        position += 2 * count(trick.lead)
    for index in range(len(sight.tricks) - 1, -1, -1):
        trick = sight.tricks[index]
        end, position = min(position, PACK_SIZE), position - 2 * count(trick.lead)
        hand = _put_back(hand, position + trick.i_took, end, sight.trump_card, world.deck, key)
        shown, hidden = their_part(trick)
        world.parts[index] = shown | _union(world.pool, used, hidden)
        hand, discards = hand | world.parts[index], discards | world.parts[index] ^ shown
        used += hidden
        if _hides_combination(hand, shown, sight):
            return 0, 0, False
    _put_back(hand, 1 - sight.seat, DEALT, sight.trump_card, world.deck, key)
    for index in range(sight.stock - 1):
        world.deck[DECK_LENGTH - sight.stock + index] = world.pool[used + index]
    world.deck[DECK_LENGTH - 1] = sight.trump_card
    return present, discards, True


@compilable
def _put_back(hand: int, first: int, end: int, trump_card: int, deck: Ints, key: int) -> int:
    """Undo draws: move random cards from the hand to every second place of the deck."""
    for position in range(first, end, 2):
        free = hand & ~trump_card
        index = below(random_bits(key, _DRAW_COUNTERS + position), count(free))
        card = trump_card if position == PACK_SIZE - 1 else split(free)[index]
        deck[2 + position] = card
        hand ^= card
    return hand


@compilable
def _union(pool: Ints, first: int, size: int) -> int:
    cards = 0
    for index in range(first, first + size):
        cards |= pool[index]
    return cards


@compilable
def _hides_combination(hand: int, shown: int, sight: Sight) -> bool:
    return hand != shown and (is_moscow(hand) or is_bura(hand, suit_of(sight.trump_card)))


def _replay(view: View, world: World, leader: int) -> Deal:
    """Add the seat's own cards to the world's deck, and play the view's actions on it."""
    deck, actions = world.deck.copy(), []
    position, tricks = DEALT, 0
    for kind, seat, cards in view.history:
        if kind is EventKind.DEAL and seat == view.seat:
            deck[2 + seat : 2 + 2 * HAND_SIZE : 2] = split(to_bits(cards))
        elif kind is EventKind.DRAW:
            deck[2 + position] |= to_bits(cards)
            position += 1
        elif kind is EventKind.TAKE:
            tricks += 1
        elif kind is EventKind.MOLODKA:
            actions.append(Action(ActionKind.MOLODKA))
        elif kind in _ACTIONS:
            played = to_bits(cards) or world.parts[tricks]
            actions.append(Action(ActionKind(kind), to_cards(int(played))))
    accumulate(deck)
    deal = Deal.from_deck(from_deck(deck), view.rules, leader)
    for action in actions:
        deal = deal.play(action)
    return deal
