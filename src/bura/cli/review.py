"""`bura review`: where a game was won and lost."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from bura.cli import story
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.records import RecordFile, open_record
from bura.rules import UnsupportedRules

if TYPE_CHECKING:
    from bura.coach import Decision, Review, SeatSummary

_BULLET, _INDENT = "        - ", " " * 10


def review(
    file: RecordFile,
    every_choice: Annotated[
        bool, typer.Option("--all", help="Show every legal action, and reasons for every decision.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Judge each decision of a record by what that player knew, and split luck from skill."""
    from bura import coach

    record = open_record(file)
    try:
        report = coach.review(record)
    except UnsupportedRules as error:
        fail(f"{file}: {error}")
    if as_json:
        print_json(report.to_json())
        return
    ends = story.deal_ends(record)
    if isinstance(report, coach.Review):
        lines = [f"The trump card is {ends[0].view(0).trump_card}. Judged by {report.judge}.", ""]
        lines += _deal_lines(report, story.deal_verdict(ends[0], record), every_choice)
    else:
        lines = [f"Judged by {report.judge}, by the chance of winning each deal, without raises."]
        for deal, match in zip(report.deals, ends, strict=True):
            lines += ("", story.heading(match))
            lines += _deal_lines(deal.review, story.deal_verdict(match, record), every_choice)
        lines += (
            "",
            story.match_verdict(ends[-1], record),
            "In an average deal, and all mistakes:",
        )
        lines += (_summary_line(seat, summary) for seat, summary in enumerate(report.seats))
    typer.echo("\n".join(lines))


def _deal_lines(report: "Review", verdict: str, every_choice: bool) -> Iterator[str]:
    if report.decisions:
        yield f"{'':4}{'seat':6}{'action':18}{'wins':>5}  judgement"
        for decision in report.decisions:
            yield from _decision_lines(decision, every_choice)
        yield ""
    yield verdict
    yield "From an even start, in points of win chance:"
    yield from (_summary_line(seat, summary) for seat, summary in enumerate(report.seats))


def _decision_lines(decision: "Decision", every_choice: bool) -> Iterator[str]:
    from bura.coach.facts import percent

    judgement = str(decision.grade)
    if decision.loss:
        best = f"{decision.best} wins {percent(decision.hint.best.win_chance)}"
        judgement += f": {best}, a loss of {100 * decision.loss:.1f} ± {100 * decision.error:.1f}"
    played = f"{decision.action!s:18}{percent(decision.win_chance):>5}"
    yield f"{decision.index + 1:2}  {decision.seat:<6}{played}  {judgement}"
    if every_choice:
        for choice in decision.hint.choices:
            if choice.action != decision.action:
                yield f"{'or ':>10}{choice.action!s:18}{percent(choice.win_chance):>5}"
    if every_choice or decision.mistake:
        for action, facts in groupby(decision.reasons, key=lambda fact: fact.action):
            reason = f"{action}: {' '.join(map(str, facts))}"
            yield from textwrap.wrap(reason, 88, initial_indent=_BULLET, subsequent_indent=_INDENT)


def _summary_line(seat: int, summary: "SeatSummary") -> str:
    forfeit = f", forfeit {100 * summary.forfeit:+z.0f}" if summary.forfeit else ""
    line = (
        f"  seat {seat}: luck {100 * summary.luck:+z.0f}, skill {100 * summary.skill:+z.0f}, "
        f"guesses {100 * summary.guesses:+z.0f}{forfeit}; "
        f"mean loss {100 * summary.mean_loss:.1f}, mistakes {summary.mistakes}"
    )
    if summary.costs:
        costliest = max(summary.costs, key=lambda kind: summary.costs[kind])
        line += f" (most costly: {costliest.replace('_', ' ')})"
    return line
