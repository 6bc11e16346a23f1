"""The deal told in sentences, from the person's view alone."""

from collections.abc import Iterator
from dataclasses import replace

from bura.cli.terminal.game import COMPUTER, PERSON
from bura.rules import Card, Event, EventKind, Reason, Result, View
from bura.rules.cards import format_cards, total_points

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
    EventKind.BURA: ("have Bura! Three trumps: {cards}", "has Bura! Three trumps: {cards}"),
    EventKind.GIVE_UP: ("give up {cards}", "gives up its hand face down"),
    EventKind.MOSCOW: ("have Moscow! Three aces: {cards}", "has Moscow! Three aces: {cards}"),
    EventKind.RAISE: ("raise to {value}. {call}", "raises to {value}. {call}"),
    EventKind.ACCEPT: ("accept", "accepts"),
    EventKind.FOLD: ("fold", "folds"),
}
_CALLS = {2: "Davi", 3: "Se", 4: "Chari", 5: "Panji", 6: "Shashi"}


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def tell(history: tuple[Event, ...], told: int, opponent: str) -> Iterator[str]:
    """After those told, a sentence for each deed, and one for each run of the person's draws."""
    drawn: list[Card] = []
    value = 1 + sum(event.kind is EventKind.RAISE for event in history[:told])
    for kind, seat, cards in history[told:]:
        value += kind is EventKind.RAISE
        if kind is EventKind.DRAW and seat == PERSON:
            drawn += filter(None, cards)
        elif kind in _DEEDS:
            if drawn:
                yield f"You draw {format_cards(drawn)}."
                drawn = []
            shown = format_cards(filter(None, cards))
            deed = _DEEDS[kind][seat].format(
                cards=shown, count=count_cards(len(cards)), value=value, call=_CALLS.get(value)
            )
            yield f"{'You' if seat == PERSON else opponent} {deed}."
    if drawn:
        yield f"You draw {format_cards(drawn)}."


def score_line(view: View, opponent: str) -> str:
    return f"You {view.score[PERSON]}, {opponent} {view.score[COMPUTER]}, to {view.rules.to}"


def opening(view: View, opponent: str) -> str:
    score = f" {score_line(replace(view, score=view.score_before), opponent)}."
    crawford = " This is the Crawford deal: nobody may raise." if view.is_crawford else ""
    return f"Deal {view.deal_number}.{score}{crawford}"


def match_verdict(view: View, winner: int | None, opponent: str) -> str:
    verdicts = {PERSON: "You win the match!", COMPUTER: f"{opponent} wins the match."}
    verdict = "The match is drawn." if winner is None else verdicts[winner]
    return f"{verdict} {score_line(view, opponent)}."


def count_piles(view: View, opponent: str) -> Iterator[str]:
    """Both piles turned up, with the cards that score."""
    for name, pile in zip(("You", opponent), view.piles or (), strict=True):
        scoring = sorted((card for card in pile if card.points), key=lambda card: -card.points)
        points = f"{name:<{max(len(opponent), 3)}}  {total_points(pile):>3} points"
        yield f"{points}  {format_cards(scoring)}"


def verdict(view: View, result: Result, opponent: str) -> str:
    if result.winner is None:
        return "The cards have run out. It is a draw."
    wins = "You win!" if result.winner == PERSON else f"{opponent} wins."
    if view.rules.to > 1:
        scorer = "You score" if result.winner == PERSON else f"{opponent} scores"
        wins = f"{scorer} {view.value}."
    if result.reason is Reason.FOLDED:
        return wins
    if result.reason is Reason.CLAIM:
        return f"The claim is true. {wins}"
    if result.reason is Reason.FALSE_CLAIM:
        target = view.rules.target
        short = target - result.points[PERSON if result.winner == COMPUTER else COMPUTER]
        return f"The claim falls {short} short of {target}. {wins}"
    return f"{result.reason.title()} ends the deal. {wins}"
