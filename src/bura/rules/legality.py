"""One check of what may be played, serving both "may I" and "do it"."""

from functools import lru_cache
from itertools import combinations, permutations, repeat
from typing import NamedTuple

from bura.rules.actions import KINDS_WITH_CARDS, Action, ActionKind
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
    if len(lead) == 1:
        return answer[0].beats(lead[0], trump)
    return any(
        all(map(Card.beats, pairing, lead, repeat(trump))) for pairing in permutations(answer)
    )


def objection(action: Action, situation: Situation) -> Objection | None:
    """Why the action is illegal, or None if it may be played."""
    for card in action.cards:
        if card not in situation.hand:
            return Objection.NOT_IN_HAND
    return _OBJECTION_TO[action.kind](action.cards, situation)


def _to_lead(cards: Cards, situation: Situation) -> Objection | None:
    if situation.table:
        return Objection.MUST_ANSWER
    return None if _is_one_suit(cards) else Objection.MIXED_SUITS


def _to_discard(cards: Cards, situation: Situation) -> Objection | None:
    if not situation.table:
        return Objection.NOTHING_TO_ANSWER
    return None if len(cards) == len(situation.table) else Objection.WRONG_COUNT


def _to_beat(cards: Cards, situation: Situation) -> Objection | None:
    if refused := _to_discard(cards, situation):
        return refused
    return None if beats_all(cards, situation.table, situation.trump) else Objection.DOES_NOT_BEAT


def _to_molodka(cards: Cards, situation: Situation) -> Objection | None:
    if not situation.table:
        return Objection.NOTHING_TO_ANSWER
    if not _holds_molodka(situation):
        return Objection.NO_MOLODKA
    return Objection.LEAD_STANDS if len(situation.table) == situation.hand_size else None


def _to_claim(cards: Cards, situation: Situation) -> Objection | None:
    return Objection.CANNOT_CLAIM if situation.table and not _holds_molodka(situation) else None


def _to_pass(cards: Cards, situation: Situation) -> Objection | None:
    return Objection.CANNOT_PASS if situation.hand else None


_OBJECTION_TO = {
    ActionKind.LEAD: _to_lead,
    ActionKind.BEAT: _to_beat,
    ActionKind.DISCARD: _to_discard,
    ActionKind.MOLODKA: _to_molodka,
    ActionKind.CLAIM: _to_claim,
    ActionKind.PASS: _to_pass,
}


def objections(situation: Situation) -> dict[Cards, Objection]:
    """Why each selection from the hand cannot be led, or cannot beat."""
    hand = situation.hand
    objection_to = _to_beat if situation.table else _to_lead
    return {
        cards: refused
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        if (refused := objection_to(cards, situation))
    }


_action = lru_cache(maxsize=1 << 15)(Action)  # hands share most of their selections


def legal_actions(situation: Situation) -> tuple[Action, ...]:
    """Every legal action: by kind, then from few cards to many, then in the pack's order."""
    hand, table = situation.hand, situation.table
    sizes = (len(table),) if table else range(1, len(hand) + 1)
    selections = [cards for size in sizes for cards in combinations(hand, size)]
    return tuple(
        _action(kind, cards)
        for kind, objection_to in _OBJECTION_TO.items()
        for cards in (selections if kind in KINDS_WITH_CARDS else [()])
        if not objection_to(cards, situation)
    )


def _is_one_suit(cards: Cards) -> bool:
    return cards[0].suit == cards[-1].suit  # they are in the pack's order


def _holds_molodka(situation: Situation) -> bool:
    hand = situation.hand
    is_full = len(hand) == situation.hand_size
    return is_full and _is_one_suit(hand) and hand[0].suit != situation.trump
