"""How a deal and a match stand and end, in sentences."""

from collections.abc import Iterator, Sequence

from bura.cli.terminal.names import PERSON, Names
from bura.rules import Reason, Result, Rules, View
from bura.rules.cards import format_cards, total_points
from bura.rules.presets import DealEnd
from bura.rules.scoring import PENALTY_WITH_NOTHING, PENALTY_WITH_TARGET, PENALTY_WITH_TRICK

_PENALISED_FOR = {
    0: "the most points",
    PENALTY_WITH_TARGET: "{target} points or more",
    PENALTY_WITH_TRICK: "under {target} points",
    PENALTY_WITH_NOTHING: "no trick",
}


def score_line(score: Sequence[int], rules: Rules, names: Names) -> str:
    scores = (f"{name} {each}" for name, each in zip(names.sides, score, strict=True))
    return f"{', '.join(scores)}, to {rules.to}"


def standing(view: View, names: Names) -> str:
    """The match, as it is shown at each turn."""
    score = score_line(view.score, view.rules, names)
    if view.rules.preset.scores_penalties:
        return f"Penalties: {score}.{' This deal counts double.' if view.value > 1 else ''}"
    return f"Match: {score}. This deal is worth {view.value}."


def opening(view: View, names: Names) -> str:
    score = score_line(view.score_before, view.rules, names)
    if view.rules.preset.scores_penalties:
        doubled = " After the tie, this deal counts double." if view.value > 1 else ""
        return f"Deal {view.deal_number}. Penalties: {score}.{doubled}"
    crawford = " This is the Crawford deal: nobody may raise." if view.is_crawford else ""
    return f"Deal {view.deal_number}. {score}.{crawford}"


def count_piles(view: View, names: Names) -> Iterator[str]:
    """Every pile turned up, with the cards that score."""
    for name, pile in zip(_padded(names), view.piles or (), strict=True):
        scoring = sorted((card for card in pile if card.points), key=lambda card: -card.points)
        yield f"{name}  {total_points(pile):>3} points  {format_cards(scoring)}"


def deal_verdict(view: View, result: Result, names: Names) -> str:
    rules, winner = view.rules, result.winner
    if result.reason is Reason.COUNTED:
        return _count_verdict(result, rules, names)
    if winner is None:
        is_tied = rules.preset.deal_end is not DealEnd.CLAIM
        tie = f" at {result.points[PERSON]} each" if is_tied else ""
        return f"The cards have run out{tie}. It is a draw."
    wins = winning([winner], names)
    if rules.to > 1:
        wins = f"{names.sides_do([winner], 'score', 'scores')} {view.value}."
    if result.reason is Reason.FOLDED:
        return wins
    if result.reason is Reason.REACHED:
        return f"That trick reaches {rules.target}. {wins}"
    if result.reason is Reason.CLAIM:
        return f"The claim is true. {wins}"
    if result.reason is Reason.FALSE_CLAIM:
        short = rules.target - result.points[1 - winner]  # only games of two have claims
        return f"The claim falls {short} short of {rules.target}. {wins}"
    return f"{result.reason.title()} ends the deal. {wins}"


def penalties(view: View, names: Names) -> Iterator[str]:
    """What a finished deal cost each side, and why. Nothing where penalties decide nothing."""
    rules = view.rules
    if not rules.preset.scores_penalties or rules.to == 1 or view.score == view.score_before:
        return
    yield "Penalties, doubled:" if view.value > 1 else "Penalties:"
    for name, before, after in zip(_padded(names), view.score_before, view.score, strict=True):
        cause = _PENALISED_FOR[(after - before) // view.value].format(target=rules.target)
        yield f"  {name}  {after - before:>+3}  {cause}"


def match_verdict(view: View, winners: Sequence[int], names: Names) -> str:
    """`winners` are sides, and none for a draw."""
    rules, why = view.rules, ""
    if not (reached := [side for side, score in enumerate(view.score) if score >= rules.to]):
        why = f"A match stops after {view.deal_number} deals. "
    elif rules.preset.scores_penalties:
        who = names.sides_do(reached, "have", "has")
        why = f"{who} reached {rules.to} penalties, so whoever has the fewest wins. "
    verdict = winning(winners, names, " the match") if winners else "The match is drawn."
    return f"{why}{verdict} {score_line(view.score, rules, names)}."


def winning(sides: Sequence[int], names: Names, what: str = "") -> str:
    return f"{names.sides_do(sides, 'win', 'wins')}{what}{'!' if PERSON in sides else '.'}"


def _count_verdict(result: Result, rules: Rules, names: Names) -> str:
    most = max(result.points)
    best = [side for side, points in enumerate(result.points) if points == most]
    if len(best) == rules.sides:
        tie = "Nobody gets a penalty." if rules.to > 1 else "It is a draw."
        return f"The cards have run out at {most} each. {tie}"
    wins = f" {winning(best, names)}" if rules.to == 1 else ""
    return f"Every card is played. {names.sides_do(best, 'have', 'has')} the most points.{wins}"


def _padded(names: Names) -> list[str]:
    return [name.ljust(max(map(len, names.sides))) for name in names.sides]
