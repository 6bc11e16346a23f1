"""One check of what may be played, serving both "may I" and "do it"."""

from functools import lru_cache
from itertools import combinations, permutations, repeat
from typing import NamedTuple

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Cards, Suit
from bura.rules.errors import Objection


class Situation(NamedTuple):
    """All that legality depends on. The player to act knows every part of it."""

    hand: Cards
    table: Cards
    trump: Suit
    hand_size: int


def beats_all(answer: Cards, lead: Cards, trump: Suit) -> bool:
    """Whether some pairing gives each led card a better card of its own."""
    return any(
        all(map(Card.beats, pairing, lead, repeat(trump))) for pairing in permutations(answer)
    )


def objection(action: Action, situation: Situation) -> Objection | None:
    """Why the action is illegal, or None if it may be played."""
    hand, table, trump, hand_size = situation
    for card in action.cards:
        if card not in hand:
            return Objection.NOT_IN_HAND
    match action.kind:
        case ActionKind.LEAD if table:
            return Objection.MUST_ANSWER
        case ActionKind.LEAD if not _is_one_suit(action.cards):
            return Objection.MIXED_SUITS
        case ActionKind.BEAT | ActionKind.DISCARD | ActionKind.MOLODKA if not table:
            return Objection.NOTHING_TO_ANSWER
        case ActionKind.BEAT | ActionKind.DISCARD if len(action.cards) != len(table):
            return Objection.WRONG_COUNT
        case ActionKind.BEAT if not beats_all(action.cards, table, trump):
            return Objection.DOES_NOT_BEAT
        case ActionKind.MOLODKA if not _holds_molodka(situation):
            return Objection.NO_MOLODKA
        case ActionKind.MOLODKA if len(table) == hand_size:
            return Objection.LEAD_STANDS
        case ActionKind.CLAIM if table and not _holds_molodka(situation):
            return Objection.CANNOT_CLAIM
        case ActionKind.PASS if hand:
            return Objection.CANNOT_PASS
    return None


def objections(situation: Situation) -> dict[Action, Objection]:
    """Why each selection from the hand cannot be led, or cannot beat."""
    hand = situation.hand
    kind = ActionKind.BEAT if situation.table else ActionKind.LEAD
    return {
        action: refused
        for size in range(1, len(hand) + 1)
        for action in _selections(kind, hand, size)
        if (refused := objection(action, situation))
    }


_WITHOUT_CARDS = tuple(map(Action, (ActionKind.MOLODKA, ActionKind.CLAIM, ActionKind.PASS)))


@lru_cache(maxsize=1 << 15)
def _selections(kind: ActionKind, hand: Cards, size: int) -> tuple[Action, ...]:
    """Every way to play that many cards of the hand, legal or not."""
    return tuple(_action(kind, cards) for cards in combinations(hand, size))


_action = lru_cache(maxsize=1 << 15)(Action)  # hands share most of their selections


@lru_cache(maxsize=1 << 12)
def legal_actions(situation: Situation) -> tuple[Action, ...]:
    """Every legal action: by kind, then from few cards to many, then in the pack's order."""
    hand, table = situation.hand, situation.table
    kinds = (ActionKind.BEAT, ActionKind.DISCARD) if table else (ActionKind.LEAD,)
    sizes = (len(table),) if table else range(1, len(hand) + 1)
    with_cards = [
        action for kind in kinds for size in sizes for action in _selections(kind, hand, size)
    ]
    return tuple(
        action for action in (*with_cards, *_WITHOUT_CARDS) if not objection(action, situation)
    )


def _is_one_suit(cards: Cards) -> bool:
    return len({card.suit for card in cards}) == 1


def _holds_molodka(situation: Situation) -> bool:
    hand = situation.hand
    is_full = len(hand) == situation.hand_size
    return is_full and _is_one_suit(hand) and hand[0].suit != situation.trump
