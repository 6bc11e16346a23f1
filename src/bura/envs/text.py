"""A view as text, for OpenSpiel's strings and PettingZoo's rendering."""

from bura.kernel.bits import to_cards
from bura.kernel.sight import tally, to_sight
from bura.rules import View
from bura.rules.cards import format_cards
from bura.rules.events import UNSEEN


def position_text(view: View) -> str:
    """What the observation holds: where the known cards lie, but not how they came there."""
    sight = to_sight(view)
    known = tally(sight)
    my_pile = to_cards(known.my_face_up | known.my_known)
    facts = {
        "hand": format_cards(view.hand),
        "table": format_cards(view.table),
        "returned": format_cards(to_cards(sight.returned)),
        "my pile": " ".join((*map(str, my_pile), *[UNSEEN] * known.my_unknown_count)),
        "their pile": format_cards(to_cards(known.their_face_up)),
        "my discards": format_cards(to_cards(known.their_face_down)),
    }
    lines = [f"{name}: {cards}" for name, cards in facts.items() if cards]
    return "\n".join((f"{_heading(view)}, stock {view.stock}, {_status(view)}", *lines))


def history_text(view: View) -> str:
    """All that the seat has witnessed, in order."""
    return "\n".join((_heading(view), *map(str, view.history)))


def _heading(view: View) -> str:
    return f"seat {view.seat}, trump {view.trump_card}"


def _status(view: View) -> str:
    if view.result is None:
        return f"seat {view.turn} to act"
    if view.result.winner is None:
        return "drawn"
    return f"seat {view.result.winner} wins ({view.result.reason})"
