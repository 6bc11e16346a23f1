"""One check of what may be played, serving both "may I" and "do it"."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bura.rules.actions import CALLS, KINDS_WITH_CARDS, Action, ActionKind
from bura.rules.cards import Cards, Suit
from bura.rules.errors import Objection
from bura.rules.house import Rules
from bura.rules.presets import DealEnd
from bura.rules.trick import beats_all


class Situation(NamedTuple):
    """All that legality depends on. The player to act knows every part of it."""

    hand: Cards
    table: Cards  # the cards to beat
    trump: Suit
    rules: Rules


def objection(action: Action, situation: Situation) -> Objection | None:
    """Why the action is illegal, or None if it may be played."""
    if action.kind in CALLS:
        return Objection.NO_RAISES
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
    return Objection.LEAD_STANDS if len(situation.table) == len(situation.hand) else None


def _to_claim(cards: Cards, situation: Situation) -> Objection | None:
    preset = situation.rules.preset
    if preset.deal_end is not DealEnd.CLAIM:
        return Objection.NO_CLAIMS
    if not situation.table:
        return None
    if not preset.molodka_claims:
        return Objection.MUST_ANSWER
    return None if _holds_molodka(situation) else Objection.CANNOT_CLAIM


def _to_pass(cards: Cards, situation: Situation) -> Objection | None:
    return Objection.CANNOT_PASS if situation.hand else None


_Check = Callable[[Cards, Situation], Objection | None]

_OBJECTION_TO: dict[ActionKind, _Check] = {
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


def _checks_but(*kinds: ActionKind) -> list[tuple[ActionKind, _Check, bool]]:
    checks = _OBJECTION_TO.items()
    return [(kind, check, kind in KINDS_WITH_CARDS) for kind, check in checks if kind not in kinds]


# The kinds left out would be refused whatever their cards.
_OPENINGS = _checks_but(ActionKind.BEAT, ActionKind.DISCARD, ActionKind.MOLODKA)
_ANSWERS = _checks_but(ActionKind.LEAD)

_action = lru_cache(maxsize=1 << 15)(Action)  # hands share most of their selections


def legal_actions(situation: Situation) -> tuple[Action, ...]:
    """Every legal action: by kind, then from few cards to many, then in the pack's order."""
    hand, table = situation.hand, situation.table
    sizes = (len(table),) if table else range(1, len(hand) + 1)
    selections = [cards for size in sizes for cards in combinations(hand, size)]
    legal = [
        _action(kind, cards)
        for kind, objection_to, has_cards in (_ANSWERS if table else _OPENINGS)
        for cards in (selections if has_cards else [()])
        if not objection_to(cards, situation)
    ]
    return tuple(legal)


def _is_one_suit(cards: Cards) -> bool:
    return cards[0].suit == cards[-1].suit  # they are in the pack's order


def _holds_molodka(situation: Situation) -> bool:
    # Where a hand of trumps is Bura, it has taken effect already.
    return len(situation.hand) == situation.rules.hand_size and _is_one_suit(situation.hand)
