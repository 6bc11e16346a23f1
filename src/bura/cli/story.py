"""A record told in sentences, for `bura replay` and `bura review`."""

from collections.abc import Iterator, Sequence

from bura.cli.terminal.names import listed
from bura.records import Record
from bura.records.ending import Ending
from bura.records.pasted import table_ending
from bura.rules import EventKind, Match, Reason, Rules
from bura.rules.cards import format_cards
from bura.rules.match import MatchDeal
from bura.rules.text import fold

_REASONS = {
    Reason.CLAIM: "by a true claim",
    Reason.FALSE_CLAIM: "by the other's false claim",
    Reason.BURA: "with Bura",
    Reason.MOSCOW: "with Moscow",
    Reason.REACHED: "by reaching the target",
    Reason.COUNTED: "on the count",
    Reason.FOLDED: "by the other's fold",
}


def deal_ends(record: Record) -> list[Match]:
    """The match as each of its deals was left."""
    ends = {each.match.present.opening.number: each.match for each in record.positions()}
    return list(ends.values())


def events(match: Match) -> Iterator[str]:
    # Each seat saw its own events whole.
    histories = (match.view(seat).history for seat in range(match.rules.seats))
    for tellings in zip(*histories, strict=True):
        event = tellings[tellings[0].seat]
        if event.kind is not EventKind.DRAW:
            cards = format_cards(filter(None, event.cards))
            yield f"  seat {event.seat}  {event.kind.replace('_', ' '):8}{cards}".rstrip()


def heading(match: Match) -> str:
    view = match.view(0)
    crawford = ", the Crawford deal" if view.is_crawford else ""
    return f"Deal {view.deal_number}{crawford}. The trump card is {view.trump_card}."


def deal_verdict(match: Match, record: Record) -> str:
    rules, result = match.rules, match.present.result
    if result is None:
        stopped = f"The record stops before the deal is over, with seat {match.turn} to act."
        return stopped + (_table_ended(record) if rules.to == 1 else "")
    piles = f"The piles hold {listed(result.points)} points.{_score(match.present, rules)}"
    if result.winner is None:
        return f"The cards ran out, and the deal is drawn. {piles}"
    return f"{_winning(rules.seats_of(result.winner))} {_REASONS[result.reason]}. {piles}"


def match_verdict(match: Match, record: Record) -> str:
    score = "-".join(map(str, match.score))
    if match.winners is not None:
        won = f"{_winning(match.winners)} the match" if match.winners else "The match is drawn"
        return f"{won}, at {score}."
    if stopped := table_ending(record, match):
        return f"{_winning(stopped[1])} the match, at {score}.{_table_ended(record)}"
    return f"The record stops before the match is over, at {score}.{_table_ended(record)}"


def _score(played: MatchDeal, rules: Rules) -> str:
    score = "-".join(map(str, played.score))
    return f" It was worth {played.value}, and the score is {score}." if rules.to > 1 else ""


def _table_ended(record: Record) -> str:
    ended = fold(record.fields.get("Ended", ""))
    return f" The table ended it: {ended}." if ended in tuple(Ending) else ""


def _winning(seats: Sequence[int]) -> str:
    return f"Seat {seats[0]} wins" if len(seats) == 1 else f"Seats {listed(seats)} win"
