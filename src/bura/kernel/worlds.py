"""Drawing the worlds that agree with a view.

A world is a deck together with what the other seats discarded. It agrees with a view if playing it
gives that view, so at no time does it hide a Bura or a Moscow in a hand.

We run each other hand backwards from the present: put back what it played, and take out a random
card for each draw. Every world is reached by one path, all paths are equally likely, and those
that pass through a combination are thrown away.
"""

from typing import NamedTuple

import numpy as np

from bura.kernel.bits import PACK_SIZE, Ints, count, lowest, nth, suit_of, to_bits, to_cards
from bura.kernel.chance import below, random_bits, to_key
from bura.kernel.compilable import compilable
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, TOP, accumulate, dealt, from_deck
from bura.kernel.game import MOST_SEATS, NOBODY, Game
from bura.kernel.sight import (
    Sight,
    Tally,
    for_compiled_code,
    hand_of,
    holder_of,
    part_of,
    side_of,
    tally,
    trick_at,
    trump_card_hider,
    unfinished_sight,
)
from bura.kernel.state import PLAYING, State, is_combination, rotated
from bura.kernel.witness import MOST_TRICKS
from bura.rules import Action, ActionKind, Deal, EventKind, View

_MOST_TRIES = 1_000_000
_DRAW_COUNTERS = 64  # the shuffle uses the counters below this
_PLAYS = (EventKind.LEAD, EventKind.BEAT, EventKind.DISCARD)


class World(NamedTuple):
    """Room for one world, used again for the next. Seats are counted from the sight's."""

    deck: Ints  # single cards from `TOP` on, as `accumulate` takes them, with none for my own
    hands: Ints  # by seat, as the present trick began
    parts: Ints  # by seat and trick: what it laid, the present trick included
    pool: Ints

    @staticmethod
    def empty() -> "World":
        shapes = (DECK_LENGTH, MOST_SEATS, (MOST_SEATS, MOST_TRICKS + 1), PACK_SIZE)
        return World(*(np.zeros(shape, np.int64) for shape in shapes))


def sample_worlds(view: View, samples: int, seed: int = 1) -> list[Deal]:
    """That many deals that give this view, each drawn evenly from all that do.

    For a match they are the present deal alone, with the view's seats and leader, and no raises.
    """
    if samples < 0:
        raise ValueError(f"the number of samples is 0 or more, not {samples}")
    sight, world, key = for_compiled_code(unfinished_sight(view)), World.empty(), to_key(seed)
    deals = []
    for number in range(samples):
        deck, actions = _story(view, sight.game, world, _sample(sight, world, key, number))
        deal = Deal.from_deck(from_deck(sight.game, deck), view.rules.single_deal, view.leader)
        for action in actions:
            deal = deal.play(action)
        deals.append(deal)
    return deals


@compiled
def _sample(sight: Sight, world: World, key: int, number: int) -> int:
    """Gives a key for whatever else is left to chance."""
    sample_state(sight, tally(sight), world, random_bits(key, number))
    return int(random_bits(key, ~number))


@compilable
def sample_state(sight: Sight, known: Tally, world: World, key: int) -> State:
    """Fill in a world, and give its present state, in which the sight's seat is seat 0."""
    for attempt in range(_MOST_TRIES):
        attempt_key = random_bits(key, attempt)
        if _place_cards(sight, known, world, attempt_key):
            return _present_state(sight, world)
    raise ValueError("no deal gives this view")


@compilable
def _place_cards(sight: Sight, known: Tally, world: World, key: int) -> bool:
    game, hider = sight.game, trump_card_hider(sight)
    _shuffle_pool(sight, known, hider, world.pool, key)
    for position in range(game.pack_size):
        world.deck[TOP + position] = 0
    used = 0
    for step in range(game.seats - 1):
        # The pool has the trump card among its first, so whoever drew it takes from it first.
        seat = 1 + (max(hider - 1, 0) + step) % (game.seats - 1)
        used = _run_backwards(sight, seat, world, used, key)
        if used < 0:
            return False
    for index in range(sight.stock - 1):
        world.deck[TOP + game.pack_size - sight.stock + index] = world.pool[used + index]
    world.deck[TOP + game.pack_size - 1] = sight.trump_card
    return True


@compilable
def _shuffle_pool(sight: Sight, known: Tally, hider: int, pool: Ints, key: int) -> None:
    """The unseen cards in random order: each hand and its discards backwards, then the stock."""
    game, unseen, size = sight.game, known.unseen, count(known.unseen)
    for index in range(size):
        place = below(random_bits(key, index), index + 1)
        pool[index] = pool[place]
        pool[place] = lowest(unseen)
        unseen &= unseen - 1
    if hider != NOBODY:
        # It was drawn last, so it is in that hand or among what has been discarded from it since.
        places, stock = hand_of(sight, hider)[1], game.pack_size - dealt(game)
        for trick in sight.tricks:
            places += part_of(trick, hider)[1] if stock <= 0 else 0
            stock -= game.seats * count(trick.lead)
        place = below(random_bits(key, size), places)
        pool[size] = pool[place]
        pool[place] = sight.trump_card


@compilable
def _run_backwards(sight: Sight, seat: int, world: World, used: int, key: int) -> int:
    """How much of the pool is then used, or -1 if the seat would have held a combination."""
    game, trumps = sight.game, suit_of(sight.trump_card)
    shown, hidden = hand_of(sight, seat)
    hand = world.hands[seat] = shown | _union(world.pool, used, hidden)
    laid = 0
    if sight.trick.played >> seat & 1:
        laid = shown | _union(world.pool, used, part_of(sight.trick, seat)[1])
    world.parts[seat, len(sight.tricks)] = laid
    used += hidden
    if hidden and is_combination(game, hand, trumps):
        return -1
    position = dealt(game)
    for trick in sight.tricks:
        position += game.seats * count(trick.lead)
    for index in range(len(sight.tricks) - 1, -1, -1):
        trick = sight.tricks[index]
        end, position = min(position, game.pack_size), position - game.seats * count(trick.lead)
        hand = _put_back(sight, hand, position + (seat - trick.taker) % game.seats, end, world, key)
        shown, hidden = part_of(trick, seat)
        world.parts[seat, index] = shown | _union(world.pool, used, hidden)
        hand, used = hand | world.parts[seat, index], used + hidden
        if hand != shown and is_combination(game, hand, trumps):
            return -1
    _put_back(sight, hand, (seat - sight.standing.leader) % game.seats, dealt(game), world, key)
    return used


@compilable
def _put_back(sight: Sight, hand: int, first: int, end: int, world: World, key: int) -> int:
    """Undo draws: move random cards from the hand to that seat's places in the deck."""
    for position in range(first, end, sight.game.seats):
        free = hand & ~sight.trump_card
        index = below(random_bits(key, _DRAW_COUNTERS + position), count(free))
        card = sight.trump_card if position == sight.game.pack_size - 1 else nth(free, index)
        world.deck[TOP + position] = card
        hand ^= card
    return hand


@compilable
def _union(pool: Ints, first: int, size: int) -> int:
    cards = 0
    for index in range(first, first + size):
        cards |= pool[index]
    return cards


@compilable
def _present_state(sight: Sight, world: World) -> State:
    game, tricks = sight.game, len(sight.tricks)
    mine = theirs = third = face_down = laid = 0
    last_taker = NOBODY
    for index in range(tricks + 1):
        trick, laid = trick_at(sight, index), 0
        world.parts[0, index] = trick.parts[0] if trick.played & 1 else 0
        for seat in range(game.seats):
            laid |= world.parts[seat, index]
            if game.hides_discards and not trick.contenders >> seat & 1:
                face_down |= world.parts[seat, index]
        if index < tricks:
            last_taker, side = trick.taker, side_of(game, trick.taker)
            mine |= laid if side == 0 else 0
            theirs |= laid if side == 1 else 0
            third |= laid if side == 2 else 0
    hands = sight.hand | world.parts[0, tricks], world.hands[1], world.hands[2], world.hands[3]
    return State(
        rotated(hands, game.seats, sight.turn),
        rotated((mine, theirs, third, 0), game.sides, sight.turn),
        sight.turn,
        sight.table,
        laid,
        holder_of(sight) if sight.table else sight.turn,
        face_down,
        last_taker,
        game.pack_size - sight.stock,
        tricks,
        PLAYING,
    )


def _story(view: View, game: Game, world: World, key: int) -> tuple[Ints, list[Action]]:
    """Add the seat's own cards to the world's deck, and name the cards of each action so far."""
    deck, actions, position, tricks = world.deck.copy(), [], dealt(game), 0
    for kind, seat, cards in view.history:
        other = (seat - view.seat) % game.seats
        if kind is EventKind.DEAL and other == 0:
            first = TOP + (seat - view.leader) % game.seats
            deck[first : TOP + dealt(game) : game.seats] = [to_bits([card]) for card in cards]
        elif kind is EventKind.DRAW:
            deck[TOP + position] |= to_bits(cards)
            position += 1
        elif kind is EventKind.TAKE:
            tricks += 1
        elif kind is EventKind.MOLODKA:
            actions.append(Action(ActionKind.MOLODKA))
        elif kind in _PLAYS:
            # A discard that Molodka sent back may have been any part of the hand.
            laid = to_bits(cards) or int(world.parts[other, tricks] or world.hands[other])
            played = list(to_cards(laid))
            if len(played) > len(cards):
                np.random.default_rng([key % 2**63, len(actions)]).shuffle(played)
            actions.append(Action(ActionKind(kind), tuple(played[: len(cards)])))
    accumulate(game, deck)
    return deck, actions
