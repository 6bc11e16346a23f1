"""A view as text, for OpenSpiel's strings and PettingZoo's rendering."""

from bura.kernel.bits import to_cards
from bura.kernel.sight import Pile, tally, to_sight
from bura.rules import View
from bura.rules.cards import format_cards
from bura.rules.events import UNSEEN


def position_text(view: View) -> str:
    """What the observation holds: where the known cards lie, but not how they came there."""
    sight, rules = to_sight(view), view.rules
    mine, theirs, third, _ = tally(sight)
    facts = {
        "hand": format_cards(view.hand),
        "table": format_cards(view.table),
        "trick": "; ".join(map(str, view.trick)) if rules.seats > 2 else "",
        "returned": _cards(sight.trick.returned),
        "my pile": _pile(mine._replace(face_up=mine.face_up | mine.known_down)),
        "their pile": _pile(theirs),
        "my discards": _cards(theirs.known_down),
        "third pile": _pile(third),
        "third discards": _cards(third.known_down),
        "match": _standing(view) if rules.to > 1 else "",
    }
    lines = [f"{name}: {cards}" for name, cards in facts.items() if cards]
    return "\n".join((f"{_heading(view)}, stock {view.stock}, {_status(view)}", *lines))


def history_text(view: View) -> str:
    """All that the seat has witnessed of the present deal, in order."""
    lines = [_heading(view), *map(str, view.history)]
    if view.result and view.rules.to > 1:
        lines.append(f"{_status(view)}, score {_score(view)}")
    return "\n".join(lines)


def _cards(cards: int) -> str:
    return format_cards(to_cards(cards))


def _pile(pile: Pile) -> str:
    return " ".join((*map(str, to_cards(pile.face_up)), *[UNSEEN] * pile.unknown))


def _heading(view: View) -> str:
    return f"seat {view.seat}, trump {view.trump_card}"


def _score(view: View) -> str:
    return "-".join(map(str, view.score))


def _standing(view: View) -> str:
    facts = [f"score {_score(view)} to {view.rules.to}", f"seat {view.leader} led first"]
    facts.append(f"worth {view.value}")
    if view.offer:
        facts.append(f"seat {view.offer.seat} offers {view.offer.value}")
    elif view.last_raiser is not None:
        facts.append(f"side {view.last_raiser} raised last")
    return ", ".join((*facts, "Crawford") if view.is_crawford else facts)


def _status(view: View) -> str:
    if view.result is None:
        return f"seat {view.turn} to act"
    if view.result.winner is None:
        return "drawn"
    winner = "seat" if view.rules.sides == view.rules.seats else "side"
    return f"{winner} {view.result.winner} wins ({view.result.reason})"
