"""`bura review`: where a game was won and lost."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from bura.cli import story
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.records import RecordFile, open_record
from bura.rules import Action, UnsupportedRules

if TYPE_CHECKING:
    from bura.coach import Decision, Review, SeatSummary

_BULLET, _INDENT = "        - ", " " * 10
_ACTION_WIDTH = 18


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
        lines = [f"Judged by {report.judge}, by the chance of winning the match."]
        for deal, match in zip(report.deals, ends, strict=True):
            lines += ("", story.heading(match))
            lines += _deal_lines(deal.review, story.deal_verdict(match, record), every_choice)
        lines += ("", story.match_verdict(ends[-1], record))
        if len(report.deals) > 1:
            lines += ("Over the match, in points of win chance:", *_summary_lines(report.seats, 1))
    typer.echo("\n".join(lines))


def _deal_lines(report: "Review", verdict: str, every_choice: bool) -> Iterator[str]:
    decimals = int(bool(report.sides))  # a deal moves a match's chances less than its own
    actions = (choice.action for each in report.decisions for choice in each.hint.choices)
    width = max([_ACTION_WIDTH, *(len(str(action)) + 2 for action in actions)])
    if report.decisions:
        yield f"{'':4}{'seat':6}{'action':{width}}{'wins':>5}  judgement"
        for decision in report.decisions:
            yield from _decision_lines(decision, width, every_choice)
        yield ""
    yield verdict
    yield f"{'In this deal' if report.sides else 'From an even start'}, in points of win chance:"
    yield from _summary_lines(report.seats, decimals)


def _decision_lines(decision: "Decision", width: int, every_choice: bool) -> Iterator[str]:
    from bura.coach.facts import percent

    hint = decision.hint

    def wins(action: Action) -> str:
        return percent(hint.choice(action).win_chance, hint.decimals)

    def against(better: Action, loss: float, error: float) -> str:
        figures = (f"{100 * figure:.{max(hint.decimals, 1)}f}" for figure in (loss, error))
        return f"{better} wins {wins(better)}, a loss of {' ± '.join(figures)}"

    judgements = [f"{fault.grade}: {against(*fault[2:])}" for fault in decision.faults]
    if not judgements:
        loss = f": {against(decision.best, decision.loss, decision.error)}" if decision.loss else ""
        judgements = [f"{decision.grade}{loss}"]
    played = f"{decision.index + 1:2}  {decision.seat:<6}{decision.action!s:{width}}"
    played += f"{wins(decision.action):>5}"
    yield f"{played}  {judgements[0]}"
    yield from (f"{'':{len(played)}}  {judgement}" for judgement in judgements[1:])
    if every_choice:
        for choice in hint.choices:
            if choice.action != decision.action:
                yield f"{'or ':>10}{choice.action!s:{width}}{wins(choice.action):>5}"
    if every_choice or decision.mistake:
        for action, facts in groupby(decision.reasons, key=lambda fact: fact.action):
            reason = f"{action}: {' '.join(map(str, facts))}"
            yield from textwrap.wrap(reason, 88, initial_indent=_BULLET, subsequent_indent=_INDENT)


def _summary_lines(seats: Sequence["SeatSummary"], decimals: int) -> Iterator[str]:
    for seat, summary in enumerate(seats):
        names = ("luck", "skill", "guesses", "forfeit")[: 4 if summary.forfeit else 3]
        parts = (f"{name} {100 * getattr(summary, name):+z.{decimals}f}" for name in names)
        line = (
            f"  seat {seat}: {', '.join(parts)}; "
            f"mean loss {100 * summary.mean_loss:.1f}, mistakes {summary.mistakes}"
        )
        if summary.costs:
            costliest = max(summary.costs, key=lambda kind: summary.costs[kind])
            line += f" (most costly: {costliest.replace('_', ' ')})"
        yield line
