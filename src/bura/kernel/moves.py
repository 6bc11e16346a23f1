"""Actions as small numbers, and which of them are legal.

A move is `kind + slots`, where bit i of `slots` picks the hand's i-th card in the pack's order.
The three actions without cards take the numbers that pick no slot.

A menu is the legal moves in one integer. The claim, if legal, comes last.

bit   47 .. 43  ...  12 .. 8   7 ............... 4   3 .. 0
      move 7    ...  move 0    size less the claim   size
"""

from itertools import combinations, product

import numpy as np

from bura.kernel.bits import HAND_SIZE, beaten_by, count, split, suit_of, to_bits, to_cards
from bura.kernel.compilable import inlined
from bura.rules import Action, ActionKind

LEAD, BEAT, DISCARD = 0, 8, 16
PASS, MOLODKA, CLAIM = 0, 8, 16
SLOTS = 7
MOVES = 24
LONGEST_MENU = 8

_WITH_CARDS = {LEAD: ActionKind.LEAD, BEAT: ActionKind.BEAT, DISCARD: ActionKind.DISCARD}
_WITHOUT_CARDS = {PASS: ActionKind.PASS, MOLODKA: ActionKind.MOLODKA, CLAIM: ActionKind.CLAIM}
_KINDS = {kind: move for move, kind in (*_WITH_CARDS.items(), *_WITHOUT_CARDS.items())}


def to_action(move: int, hand: int) -> Action:
    if move in _WITHOUT_CARDS:
        return Action(_WITHOUT_CARDS[move])
    return Action(_WITH_CARDS[move & ~SLOTS], to_cards(cards_of(move, hand)))


def to_move(action: Action, hand: int) -> int:
    return _KINDS[action.kind] + slots_of(to_bits(action.cards), split(hand))


@inlined
def cards_of(move: int, hand: int) -> int:
    first, second, third = split(hand)
    return first & -(move & 1) | second & -(move >> 1 & 1) | third & -(move >> 2 & 1)


@inlined
def slots_of(cards: int, hand: tuple[int, int, int]) -> int:
    return (cards & hand[0] != 0) + 2 * (cards & hand[1] != 0) + 4 * (cards & hand[2] != 0)


@inlined
def menu_size(menu: int) -> int:
    return menu & 15


@inlined
def menu_size_without_claim(menu: int) -> int:
    return menu >> 4 & 15


@inlined
def offers_claim(menu: int) -> bool:
    return menu_size(menu) != menu_size_without_claim(menu)


@inlined
def menu_move(menu: int, index: int) -> int:
    return menu >> 8 + 5 * index & 31


def _menu(moves: list[int], may_claim: bool) -> int:
    listed = [*moves, CLAIM] if may_claim else moves
    return len(listed) | len(moves) << 4 | sum(move << 8 + 5 * i for i, move in enumerate(listed))


def _lead_menu(held: int, first_pair: int, second_pair: int) -> int:
    """The two flags say which neighbours in the hand share a suit."""
    suits = (0, 1 - first_pair, 2 - first_pair - second_pair)
    leads = [
        LEAD + sum(1 << slot for slot in slots)
        for size in range(1, held + 1)
        for slots in combinations(range(held), size)
        if suits[slots[0]] == suits[slots[-1]]
    ]
    return _menu(leads or [PASS], may_claim=True)


def _answer_menu(held: int, led: int, has_molodka: int, *powers: int) -> int:
    """A card's power is how many of the led cards it beats.

    A lead is of one suit, so a card that beats one led card beats all the lower ones. A pairing
    then exists if the weakest card beats one, the next two, and the strongest three.
    """
    beats, discards = [], []
    for slots in combinations(range(held), led):
        picked = sum(1 << slot for slot in slots)
        discards.append(DISCARD + picked)
        if all(power > i for i, power in enumerate(sorted(powers[slot] for slot in slots))):
            beats.append(BEAT + picked)
    molodka = [MOLODKA] if has_molodka and led < HAND_SIZE else []
    return _menu(beats + discards + molodka, may_claim=bool(has_molodka))


_COUNTS, _FLAG = range(HAND_SIZE + 1), range(2)
_LEAD_MENUS = np.array([_lead_menu(*key) for key in product(_COUNTS, _FLAG, _FLAG)])
_ANSWER_MENUS = np.array(
    [_answer_menu(*key) for key in product(_COUNTS, _COUNTS, _FLAG, _COUNTS, _COUNTS, _COUNTS)]
)


@inlined
def lead_menu(hand: int) -> int:
    first, second, third = split(hand)
    pairs = 2 * (suit_of(first) & second != 0) + (suit_of(second) & third != 0)
    return int(_LEAD_MENUS[4 * count(hand) + pairs & 15])


@inlined
def answer_menu(hand: int, table: int, trumps: int) -> int:
    first, second, third = split(hand)
    has_molodka = suit_of(first) & third & ~trumps != 0
    key = 512 * count(hand) + 128 * count(table) + 64 * has_molodka
    key += 16 * count(table & beaten_by(first, trumps))
    key += 4 * count(table & beaten_by(second, trumps))
    key += count(table & beaten_by(third, trumps))
    # The mask changes nothing, but spares the compiled code a test for a negative index.
    return int(_ANSWER_MENUS[key & 2047])


@inlined
def legal_menu(hand: int, table: int, trumps: int) -> int:
    return answer_menu(hand, table, trumps) if table else lead_menu(hand)
