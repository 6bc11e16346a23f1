"""The deal told in sentences, from the person's view alone."""

from collections.abc import Iterator

from bura.cli.terminal.names import PERSON, Names, hand_size_in_words
from bura.rules import Card, EventKind, Rules, View
from bura.rules.cards import format_cards

# What "you" do, and what the computer does.
_DEEDS = {
    EventKind.LEAD: ("lead {cards}", "leads {cards}"),
    EventKind.BEAT: ("beat with {cards}", "beats with {cards}"),
    EventKind.DISCARD: ("discard {cards}", "discards {count} face down"),
    EventKind.MOLODKA: (
        "have Molodka! The lead goes back, and you lead {cards}",
        "has Molodka! Your lead comes back to you, and it leads {cards}",
    ),
    EventKind.CLAIM: ("claim", "claims"),
    EventKind.PASS: ("pass", "passes"),
    EventKind.TAKE: ("take the trick", "takes the trick"),
    EventKind.BURA: ("have Bura! {size} trumps: {cards}", "has Bura! {size} trumps: {cards}"),
    EventKind.GIVE_UP: ("give up {cards}", "gives up its hand face down"),
    EventKind.MOSCOW: ("have Moscow! Three aces: {cards}", "has Moscow! Three aces: {cards}"),
    EventKind.RAISE: ("raise to {value}. {call}", "raises to {value}. {call}"),
    EventKind.ACCEPT: ("accept", "accepts"),
    EventKind.FOLD: ("fold", "folds"),
}
_IF_DISCARDS_ARE_OPEN = {
    EventKind.DISCARD: ("discard {cards}", "discards {cards}"),
    EventKind.GIVE_UP: ("give up {cards}", "gives up {cards}"),
}
_IF_MORE_SEATS = {
    EventKind.MOLODKA: (
        "have Molodka! The trick's cards go back, and you lead {cards}",
        "has Molodka! The trick's cards go back, and it leads {cards}",
    ),
}
_CALLS = {2: "Davi", 3: "Se", 4: "Chari", 5: "Panji", 6: "Shashi"}


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def tell(view: View, told: int, names: Names) -> Iterator[str]:
    """After those told, a sentence for each deed, and one for each run of the person's draws."""
    rules, deeds = view.rules, _deeds(view.rules)
    drawn: list[Card] = []
    value = 1 + sum(event.kind is EventKind.RAISE for event in view.history[:told])
    for kind, seat, cards in view.history[told:]:
        value += kind is EventKind.RAISE
        if kind is EventKind.DRAW and seat == PERSON:
            drawn += filter(None, cards)
        elif kind in deeds:
            if drawn:
                yield f"You draw {format_cards(drawn)}."
                drawn = []
            # Two longer tricks would otherwise run together.
            if kind is EventKind.LEAD and seat != PERSON and rules.seats > 2:
                yield ""
            deed = deeds[kind][seat != PERSON].format(
                cards=format_cards(filter(None, cards)),
                count=count_cards(len(cards)),
                size=hand_size_in_words(rules).title(),
                value=value,
                call=_CALLS.get(value),
            )
            yield f"{names.seats[seat]} {deed}."
    if drawn:
        yield f"You draw {format_cards(drawn)}."


def _deeds(rules: Rules) -> dict[EventKind, tuple[str, str]]:
    return {
        **_DEEDS,
        **(_IF_DISCARDS_ARE_OPEN if rules.discards == "open" else {}),
        **(_IF_MORE_SEATS if rules.seats > 2 else {}),
    }
