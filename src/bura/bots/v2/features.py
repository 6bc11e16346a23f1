"""What the networks see: a sight as bytes. Changing this changes every released network's play.

Suits are renamed, and the hand is sorted from weak to strong. A network's outputs are packed moves
whose slots count in that order, and are called choices here.
"""

from math import comb
from typing import Any

import numpy as np

from bura.bots.v2.recall import write_recall
from bura.bots.v2.score import goal_of, write_points, write_standing, write_stock
from bura.bots.v2.suits import TRUMPS, Order, plane, renamed, slot_of, slots_by_strength, suit_order
from bura.kernel.bits import (
    ACES,
    PACK_SIZE,
    RANKS,
    TENS,
    beaten_by,
    beaters_of,
    count,
    highest,
    lowest,
    lowest_index,
    points,
    rank_of,
    strongest,
    suit_of,
)
from bura.kernel.compilable import compilable, inlined
from bura.kernel.encoding import ONE, card_face, flag, gauge, one_of, share
from bura.kernel.game import MOST_HELD, NOBODY, Game
from bura.kernel.moves import (
    BEAT,
    CALL,
    CLAIM,
    DISCARD,
    FOLD,
    MAY_CLAIM,
    MAY_RAISE,
    SLOTS,
    cards_of,
    first_move,
    has_cards,
    later_moves,
    menu_size,
    packed,
)
from bura.kernel.sight import (
    Pile,
    Sight,
    Tally,
    holder_of,
    known_cards,
    known_points,
    menu_of,
    tally,
    trump_card_hider,
)

# Never a legal move. Its win chance is that of this deal alone, were it played to its end.
PLAY_OUT = FOLD + 1

_MOST_POINTS = 11
_SLOT_FEATURES = 22
_SELECTION_FEATURES = 5
_WAYS = np.array([[comb(n, k) for k in range(MOST_HELD + 1)] for n in range(PACK_SIZE + 1)])


@inlined
def choices_in(game: Game) -> int:
    return packed(PLAY_OUT, game.hand_size) + 1


@compilable
def observe(sight: Sight, out: Any, moves: Any, is_open: Any) -> int:
    """Write the features, the move that each choice stands for, and which choices to weigh."""
    game, known = sight.game, tally(sight)
    if trump_card_hider(sight) > 0:  # it is then as much of a threat as any card not seen
        known = Tally(known.mine, known.theirs, known.third, known.unseen | sight.trump_card)
    order = suit_order(suit_of(sight.trump_card), sight.table, sight.hand, known.unseen)
    at = _write_choices(out, sight, known, order, moves, is_open)
    at = _write_hand(out, at, sight, known, order)
    at = _write_trick(out, at, sight, order)
    at_stake = points(known_cards(sight.trick))
    at = _write_pile(out, at, game, known.mine, known.unseen, at_stake)
    at = _write_pile(out, at, game, known.theirs, known.unseen, at_stake)
    if game.sides > 2:
        at = _write_pile(out, at, game, known.third, known.unseen, at_stake)
    at = _write_unseen(out, at, sight, known, order)
    at = write_standing(out, at, game, sight.standing, len(sight.tricks))
    at = write_recall(out, at, sight, known.unseen, order)
    held, unseen = min(count(sight.hand), count(known.unseen)), renamed(known.unseen, order)
    out[at] = _risk(renamed(sight.table, order), unseen, held) if sight.table else 0
    return at + 1


@compilable
def _write_choices(
    out: Any, sight: Sight, known: Tally, order: Order, moves: Any, is_open: Any
) -> int:
    game, menu, hand = sight.game, menu_of(sight), renamed(sight.hand, order)
    for _ in range(menu_size(menu)):
        move = first_move(menu)
        choice = packed(move, game.hand_size)
        if has_cards(move):
            cards = renamed(cards_of(move, sight.hand, game.hand_size), order)
            slots = slots_by_strength(cards, hand)
            choice = packed(move & ~SLOTS, game.hand_size) + slots
            at = _SELECTION_FEATURES * (slots - 1)
            _write_selection(out, at, sight, known, cards, move, renamed(known.unseen, order))
        moves[choice], is_open[choice] = move, _is_sensible(move, sight, known, menu)
        menu = later_moves(menu)
    if not game.scores_penalties:
        moves[choices_in(game) - 1] = PLAY_OUT
    at = _SELECTION_FEATURES * ((1 << game.hand_size) - 1)
    at = flag(out, at, is_open[packed(BEAT, game.hand_size)])
    return flag(out, at, is_open[packed(CLAIM, game.hand_size)])


@inlined
def _is_sensible(move: int, sight: Sight, known: Tally, menu: int) -> bool:
    """Never a claim that must fail, or a card in place of a sure claim.

    A raise comes before a sure claim, since it costs nothing and some will accept it.
    """
    game, least = sight.game, known_points(known.mine)
    if move == CLAIM and least >= game.target:
        return menu & MAY_RAISE == 0
    if move == CLAIM:
        return least + _MOST_POINTS * known.mine.unknown >= game.target
    return move >= CALL or menu & MAY_CLAIM == 0 or least < game.target


@inlined
def _write_selection(
    out: Any, at: int, sight: Sight, known: Tally, cards: int, move: int, unseen: int
) -> None:
    """What some cards would bring to the trick, and how likely a hand is to beat them."""
    gain = points(cards) + points(known_cards(sight.trick) & ~sight.hand)
    mine, theirs = known_points(known.mine), known_points(known.theirs)
    share(out, at, points(cards), 12)
    flag(out, at + 1, theirs + gain >= goal_of(sight.game, theirs))
    if move < DISCARD:
        flag(out, at + 2, 1)
        flag(out, at + 3, mine + gain >= goal_of(sight.game, mine))
        out[at + 4] = _risk(cards, unseen, min(count(sight.hand), count(unseen)))


@compilable
def _risk(cards: int, unseen: int, held: int) -> int:
    """A bound on the share of hands that beat them: the rarest of the counts that it takes."""
    hands = fewest = _WAYS[count(unseen), held]
    for needed in range(1, count(cards) + 1):
        card = strongest(cards, TRUMPS)
        cards, beaters, enough = cards ^ card, count(unseen & beaters_of(card, TRUMPS)), 0
        for drawn in range(needed, held + 1):
            enough += _WAYS[beaters, drawn] * _WAYS[count(unseen) - beaters, held - drawn]
        fewest = min(fewest, enough)
    return int(2 * ONE * fewest // hands)


@compilable
def _write_hand(out: Any, first: int, sight: Sight, known: Tally, order: Order) -> int:
    game, hand, table = sight.game, renamed(sight.hand, order), renamed(sight.table, order)
    unseen, rest = renamed(known.unseen, order), hand
    while rest:
        card, rest = lowest(rest), rest & rest - 1
        rivals = unseen & suit_of(card)
        higher = rivals & -card
        at = card_face(out, first + _SLOT_FEATURES * slot_of(card, hand), card, TRUMPS)
        at = one_of(out, at, lowest_index(card) // RANKS - 1, 3)
        at = share(out, at, points(card), 8)
        at = share(out, at, count(higher), 4)
        at = flag(out, at, higher == 0)
        at = share(out, at, points(higher), 16)
        at = share(out, at, count(rivals), 8)
        at = share(out, at, points(rivals ^ higher), 12)
        at = share(out, at, count(hand & suit_of(card)) - 1, 2)
        at = flag(out, at, card == highest(hand & suit_of(card)))
        share(out, at, count(table & beaten_by(card, TRUMPS)), max(count(table), 1))
    at = plane(out, first + _SLOT_FEATURES * game.hand_size, hand)
    at = gauge(out, at, count(hand & TRUMPS), 1, game.hand_size)
    for suit in range(1, 4):
        at = gauge(out, at, count(hand & TRUMPS << RANKS * suit), 1, game.hand_size)
    at = gauge(out, at, game.hand_size - count(hand), 1, game.hand_size - 1)
    at = share(out, at, count(hand & ACES), 1)
    return share(out, at, points(hand), 16)


@compilable
def _write_trick(out: Any, at: int, sight: Sight, order: Order) -> int:
    game, trick, table = sight.game, sight.trick, renamed(sight.table, order)
    at = one_of(out, at, count(table), game.hand_size + 1)
    at = card_face(out, at, strongest(table, TRUMPS), TRUMPS)
    at = share(out, at, count(table & TRUMPS), 2)
    at = gauge(out, at, points(known_cards(trick) & ~sight.hand), 7, 6)
    at = flag(out, at, trick.returned)
    at = one_of(out, at, sight.turn, game.seats)
    at = one_of(out, at, holder_of(sight), game.seats)
    for seat in range(1, game.seats):
        at = flag(out, at, trick.played >> seat & 1)
    return at


@compilable
def _write_pile(out: Any, at: int, game: Game, pile: Pile, unseen: int, at_stake: int) -> int:
    at = write_points(out, at, game, known_points(pile), at_stake)
    at = flag(out, at, pile.face_up)
    if game.ends_at_target:  # nothing lies face down
        return at
    at = gauge(out, at, pile.unknown, 1, 6)
    at = share(out, at, pile.unknown, 8)
    at = share(out, at, points(unseen) * pile.unknown, 12 * count(unseen))
    at = gauge(out, at, count(pile.known_down), 1, 4)
    at = gauge(out, at, points(pile.known_down), 5, 4)
    return flag(out, at, points(pile.face_up) >= game.target)


@compilable
def _write_unseen(out: Any, at: int, sight: Sight, known: Tally, order: Order) -> int:
    game, unseen, turned = sight.game, renamed(known.unseen, order), sight.trump_card
    at = plane(out, at, unseen)
    at = share(out, at, 4 * count(unseen & TRUMPS), count(unseen))
    at = gauge(out, at, count(unseen & TRUMPS), 1, 4)
    at = share(out, at, 8 * count(unseen & ACES), count(unseen))
    at = share(out, at, 8 * count(unseen & TENS), count(unseen))
    at = share(out, at, points(unseen), 3 * count(unseen))
    at = write_stock(out, at, game, sight.stock)
    hider = trump_card_hider(sight)
    is_out = sight.stock > 0 or hider != NOBODY
    at = one_of(out, at, hider - 1, game.seats - 1)
    at = share(out, at, rank_of(turned) + 1 if is_out else 0, RANKS)
    return flag(out, at, is_out and turned & (ACES | TENS) != 0)
