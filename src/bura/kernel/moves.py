"""Actions as small numbers, and which of them are legal.

A move is `kind + slots`, where bit i of `slots` picks the hand's i-th card in the pack's order.
The three actions without cards take the numbers that pick no slot, and the calls come after.

A menu is the legal moves in one integer. Its flags pick from a list of all the moves that there
could be with that many cards in hand and on the table: by kind, then from few cards to many.

bit   53 .. 48   35 ... 33   32      31 .................. 0
      the list   the calls   claim   plays, Molodka and pass
"""

from itertools import combinations, product

import numpy as np

from bura.kernel.bits import (
    beaten_by,
    count,
    lowest,
    lowest_index,
    suit_of,
    to_bits,
    to_cards,
)
from bura.kernel.compilable import inlined
from bura.kernel.game import MOST_HELD, Game
from bura.rules import Action, ActionKind

LEAD, BEAT, DISCARD, CALL = (kind << MOST_HELD for kind in range(4))
PASS, MOLODKA, CLAIM = LEAD, BEAT, DISCARD
RAISE, ACCEPT, FOLD = CALL, CALL + 1, CALL + 2
SLOTS = (1 << MOST_HELD) - 1
NO_MOVE = -1
LONGEST_MENU = 36

MAY_CLAIM, MAY_RAISE, MAY_ACCEPT, MAY_FOLD = (1 << place for place in range(32, LONGEST_MENU))

_LIST_SHIFT = 48
_FLAGS = (1 << LONGEST_MENU) - 1
_COUNTS = MOST_HELD + 1
_WITH_CARDS = {LEAD: ActionKind.LEAD, BEAT: ActionKind.BEAT, DISCARD: ActionKind.DISCARD}
_WITHOUT_CARDS = {
    PASS: ActionKind.PASS,
    MOLODKA: ActionKind.MOLODKA,
    CLAIM: ActionKind.CLAIM,
    RAISE: ActionKind.RAISE,
    ACCEPT: ActionKind.ACCEPT,
    FOLD: ActionKind.FOLD,
}
_KINDS = {kind: move for move, kind in (*_WITH_CARDS.items(), *_WITHOUT_CARDS.items())}


def to_action(move: int, hand: int) -> Action:
    if move in _WITHOUT_CARDS:
        return Action(_WITHOUT_CARDS[move])
    return Action(_WITH_CARDS[move & ~SLOTS], to_cards(cards_of(move, hand, MOST_HELD)))


def to_move(action: Action, hand: int) -> int:
    return _KINDS[action.kind] + slots_of(to_bits(action.cards), hand)


@inlined
def has_cards(move: int) -> bool:
    return move & SLOTS != 0 and move < CALL


@inlined
def cards_of(move: int, hand: int, hand_size: int) -> int:
    cards = 0
    for slot in range(hand_size):
        cards |= lowest(hand) & -(move >> slot & 1)
        hand &= hand - 1
    return cards


@inlined
def slots_of(cards: int, hand: int) -> int:
    slots = 0
    while cards:
        slots |= 1 << count(hand & lowest(cards) - 1)
        cards &= cards - 1
    return slots


@inlined
def packed(move: int, hand_size: int) -> int:
    """The move's number with no room left for slots that a hand of that size lacks."""
    return (move >> MOST_HELD << hand_size) + (move & SLOTS)


@inlined
def unpacked(number: int, hand_size: int) -> int:
    return (number >> hand_size << MOST_HELD) + (number & (1 << hand_size) - 1)


def _selections(held: int, size: int) -> list[int]:
    return [sum(1 << slot for slot in slots) for slots in combinations(range(held), size)]


_LISTS = np.full((64, 64), NO_MOVE, np.int8)
_LISTS[:, 32:LONGEST_MENU] = CLAIM, RAISE, ACCEPT, FOLD
# By the cards held, and a flag for each two neighbours in the hand that share a suit.
_LEADS = np.zeros((8, 1 << MOST_HELD - 1), np.int64)
# By the list, a card of the table counted from the weakest, and the slots that beat that card.
_ANSWERS = np.zeros((64, MOST_HELD, 1 << MOST_HELD), np.int64)
_MOLODKAS = np.zeros(64, np.int64)


def _list_leads(held: int) -> None:
    leads = [slots for size in range(held) for slots in _selections(held, size + 1)] or [PASS]
    _LISTS[held * _COUNTS, : len(leads)] = leads
    for pairs in range(_LEADS.shape[1]):
        _LEADS[held, pairs] = held * _COUNTS << _LIST_SHIFT
        for place, slots in enumerate(leads):
            between = (1 << slots.bit_length() >> 1) - lowest(slots)
            _LEADS[held, pairs] |= (between & ~pairs == 0) << place


def _list_answers(held: int, led: int) -> None:
    """A pairing exists if no card fails to beat the weakest, at most one the next, and so on."""
    listed, selections = held * _COUNTS + led, _selections(held, led)
    answers = [*(kind + slots for kind in (BEAT, DISCARD) for slots in selections), MOLODKA]
    _LISTS[listed, : len(answers)] = answers
    _MOLODKAS[listed] = (led < held) << len(answers) - 1
    discards = (1 << len(selections)) - 1 << len(selections)
    _ANSWERS[listed] = listed << _LIST_SHIFT | discards | discards >> len(selections)
    for weaker, strong in product(range(led), range(1 << held)):
        short = (count(slots & ~strong) > weaker for slots in selections)
        _ANSWERS[listed, weaker, strong] ^= sum(fails << place for place, fails in enumerate(short))


for _held in range(_COUNTS):
    _list_leads(_held)
    for _led in range(1, _held + 1):
        _list_answers(_held, _led)

# By the list and a menu's first eight flags: the moves that they pick.
_SET_BITS_FIRST = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, stable=True)
_EARLY_MOVES = np.ascontiguousarray(_LISTS[:, _SET_BITS_FIRST])
_EVERY_BYTE = 0x0101010101


@inlined
def menu_size(menu: int) -> int:
    return count(menu & _FLAGS)


@inlined
def menu_plays(menu: int) -> int:
    """How many moves come before the claim and the calls."""
    return count(menu & MAY_CLAIM - 1)


@inlined
def menu_move(menu: int, index: int) -> int:
    if index < count(menu & 255):
        return int(_EARLY_MOVES[menu >> _LIST_SHIFT & 63, menu & 255, index & 7])
    for _ in range(index):
        menu = later_moves(menu)
    return first_move(menu)


@inlined
def first_move(menu: int) -> int:
    return int(_LISTS[menu >> _LIST_SHIFT & 63, lowest_index(menu) & 63])


@inlined
def later_moves(menu: int) -> int:
    """The menu without its first move."""
    return menu & menu - 1


@inlined
def offers(menu: int, move: int) -> bool:
    for _ in range(menu_size(menu)):
        if first_move(menu) == move:
            return True
        menu = later_moves(menu)
    return False


@inlined
def lead_menu(game: Game, hand: int) -> int:
    pairs, rest = 0, hand
    for slot in range(game.hand_size - 1):
        suit, rest = suit_of(rest), rest & rest - 1
        pairs |= (suit & rest != 0) << slot
    return int(_LEADS[count(hand) & 7, pairs & 15]) | MAY_CLAIM * game.has_claim


@inlined
def answer_menu(game: Game, hand: int, table: int, trumps: int) -> int:
    # Byte i of `strong` gathers the slots that beat the table's i-th weakest card.
    strong, rest = 0, hand
    for slot in range(game.hand_size):
        beaten = count(table & beaten_by(lowest(rest), trumps))
        strong |= (_EVERY_BYTE << slot) & (1 << (8 * beaten & 63)) - 1
        rest &= rest - 1
    listed, menu = count(hand) * _COUNTS + count(table) & 63, -1
    for weaker in range(game.hand_size):
        menu &= int(_ANSWERS[listed, weaker, strong >> 8 * weaker & SLOTS])
    has_molodka = count(hand & suit_of(hand)) == game.hand_size
    return menu | (int(_MOLODKAS[listed]) | MAY_CLAIM * game.molodka_claims) & -int(has_molodka)


@inlined
def legal_menu(game: Game, hand: int, table: int, trumps: int) -> int:
    """Without the calls, which belong to the match."""
    return answer_menu(game, hand, table, trumps) if table else lead_menu(game, hand)
