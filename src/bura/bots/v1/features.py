"""What the networks see: a sight as bytes. Changing this changes every released network's play.

Suits are renamed so that trumps come first, and the hand is sorted from weak to strong. A
network's outputs are moves whose slots count in that order, and are called choices here.
"""

from typing import Any

from bura.bots.v1.recall import RECALL_FEATURES, write_recall
from bura.bots.v1.terms import (
    CHOICES,
    HAND_SIZE,
    TARGET,
    by_strength,
    split,
    suit_order,
    they_hide_trump_card,
)
from bura.kernel.bits import (
    ACES,
    PACK_SIZE,
    RANKS,
    TENS,
    beaten_by,
    beaters_of,
    count,
    highest,
    points,
    rank_of,
    suit_of,
)
from bura.kernel.compilable import compilable
from bura.kernel.encoding import card_face, flag, gauge, one_of, share
from bura.kernel.moves import (
    CLAIM,
    MAY_CLAIM,
    SLOTS,
    cards_of,
    legal_menu,
    menu_move,
    menu_size,
    packed,
)
from bura.kernel.sight import Sight, Tally, known_points, tally

POSITION_FEATURES = 225  # these come first, and say nothing of the order of play
FEATURES = POSITION_FEATURES + RECALL_FEATURES

_MOST_POINTS = 11


@compilable
def observe(sight: Sight, out: Any, moves: Any, is_open: Any) -> None:
    """Write the features, the move that each choice stands for, and which choices to weigh."""
    known = tally(sight)
    trumps = suit_of(sight.trump_card)
    hand = by_strength(sight.hand, trumps)
    suits = suit_order(sight, known)
    _write_choices(sight, known, hand, moves, is_open)
    at = 0
    for choice in range(CHOICES):
        at = flag(out, at, is_open[choice])
    at = _write_hand(out, at, sight, known, hand)
    at = _write_lead_risks(out, at, sight, known, hand)
    at = _write_table(out, at, sight, known)
    at = _write_points(out, at, known)
    at = _write_unseen(out, at, sight, known, suits)
    if write_recall(out, at, sight, known, hand, suits) != FEATURES:
        raise AssertionError("the features do not fill their row")


@compilable
def _write_choices(
    sight: Sight, known: Tally, hand: tuple[int, int, int], moves: Any, is_open: Any
) -> None:
    """A claim that must be true is the only open choice, and one that cannot be is closed."""
    least = known_points(known.mine)
    most = least + _MOST_POINTS * known.mine.unknown
    menu = legal_menu(sight.game, sight.hand, sight.table, suit_of(sight.trump_card))
    must_claim = least >= TARGET and menu & MAY_CLAIM != 0
    for index in range(menu_size(menu)):
        move = menu_move(menu, index)
        cards = cards_of(move, sight.hand, HAND_SIZE)
        slots = (cards & hand[0] != 0) + 2 * (cards & hand[1] != 0) + 4 * (cards & hand[2] != 0)
        choice = packed(move & ~SLOTS, HAND_SIZE) + slots
        moves[choice] = move
        is_open[choice] = most >= TARGET if move == CLAIM else not must_claim


@compilable
def _write_hand(out: Any, at: int, sight: Sight, known: Tally, hand: tuple[int, int, int]) -> int:
    trumps = suit_of(sight.trump_card)
    mine, theirs = known_points(known.mine), known_points(known.theirs)
    for slot in range(HAND_SIZE):
        card = hand[slot]
        rivals = known.unseen & suit_of(card)
        higher = rivals & beaters_of(card, trumps)
        at_stake = points(sight.table | card)
        at = card_face(out, at, card, trumps)
        at = share(out, at, points(card), 8)
        at = share(out, at, count(higher), 4)
        at = flag(out, at, card != 0 and higher == 0)
        at = share(out, at, points(higher), 16)
        at = share(out, at, count(rivals), 8)
        at = flag(out, at, suit_of(card) & hand[(slot + 1) % HAND_SIZE])
        at = flag(out, at, suit_of(card) & sight.table)
        at = flag(out, at, beaten_by(card, trumps) & sight.table)
        at = flag(out, at, mine + at_stake >= TARGET)
        at = flag(out, at, theirs + at_stake >= TARGET)
    return at


@compilable
def _write_lead_risks(
    out: Any, at: int, sight: Sight, known: Tally, hand: tuple[int, int, int]
) -> int:
    """For each part of the hand that is of one suit, the chance that random cards beat it."""
    trumps = suit_of(sight.trump_card)
    pool = known.unseen | (sight.trump_card if they_hide_trump_card(sight) else 0)
    for slots in range(1, 1 << HAND_SIZE):
        lead = hand[0] & -(slots & 1) | hand[1] & -(slots >> 1 & 1) | hand[2] & -(slots >> 2)
        is_lead = lead != 0 and lead & ~suit_of(lead) == 0
        beating = _beating_hands(lead, pool, trumps) if is_lead else 0
        at = share(out, at, 2 * beating, _triples(count(pool)))
    return at


@compilable
def _beating_hands(lead: int, pool: int, trumps: int) -> int:
    """How many hands of three from the pool can beat the lead."""
    low, middle, high = split(lead)
    beat_low = count(pool & beaters_of(low, trumps))
    rest = count(pool) - beat_low
    if middle == 0:
        return _triples(count(pool)) - _triples(rest)
    only_low = beat_low - count(pool & beaters_of(middle, trumps))
    if high == 0:
        return (
            _triples(beat_low) - _triples(only_low) + (_pairs(beat_low) - _pairs(only_low)) * rest
        )
    beat_high = count(pool & beaters_of(high, trumps))
    return _triples(beat_low) - _triples(beat_low - beat_high) - beat_high * _pairs(only_low)


@compilable
def _pairs(cards: int) -> int:
    return cards * (cards - 1) // 2


@compilable
def _triples(cards: int) -> int:
    return cards * (cards - 1) * (cards - 2) // 6


@compilable
def _write_table(out: Any, at: int, sight: Sight, known: Tally) -> int:
    at = one_of(out, at, count(sight.table), HAND_SIZE + 1)
    at = card_face(out, at, highest(sight.table), suit_of(sight.trump_card))
    at = gauge(out, at, points(sight.table), 7, 4)
    return flag(out, at, sight.trick.returned)


@compilable
def _write_points(out: Any, at: int, known: Tally) -> int:
    at = gauge(out, at, known_points(known.mine), 2, 16)
    at = gauge(out, at, known.mine.unknown, 1, 6)
    at = share(out, at, known.mine.unknown, 8)
    at = gauge(out, at, known_points(known.theirs), 2, 16)
    at = flag(out, at, known_points(known.theirs) >= TARGET)
    at = gauge(out, at, points(known.theirs.face_up), 3, 10)
    at = flag(out, at, points(known.theirs.face_up) >= TARGET)
    at = gauge(out, at, count(known.theirs.known_down), 1, 5)
    return share(out, at, count(known.theirs.known_down), 8)


@compilable
def _write_unseen(
    out: Any, at: int, sight: Sight, known: Tally, suits: tuple[int, int, int, int]
) -> int:
    unseen, trumps = known.unseen, suit_of(sight.trump_card)
    for start in suits:
        for rank in range(RANKS):
            at = flag(out, at, unseen >> start + rank & 1)
    at = share(out, at, 4 * count(unseen & trumps), count(unseen))
    at = share(out, at, 8 * count(unseen & ACES), count(unseen))
    at = share(out, at, 8 * count(unseen & TENS), count(unseen))
    at = share(out, at, points(unseen), 3 * count(unseen))
    at = share(out, at, points(unseen) * known.mine.unknown, 12 * count(unseen))
    at = gauge(out, at, PACK_SIZE - 2 * HAND_SIZE - sight.stock, 5, 6)
    at = gauge(out, at, max(8 - sight.stock, 0), 2, 4)
    at = share(out, at, rank_of(sight.trump_card) if sight.stock <= 8 else 0, RANKS - 1)
    at = flag(out, at, they_hide_trump_card(sight))
    at = share(out, at, HAND_SIZE - count(sight.hand), 1)
    at = flag(out, at, sight.trump_card & (ACES | TENS))
    at = share(out, at, count(sight.hand & trumps), 1)
    at = share(out, at, count(sight.hand & ACES), 1)
    return flag(out, at, not sight.game.bura_ends_deal)
