"""Puzzles: which one a player gets, and how they have done."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from bura import coach
from bura.cardroom.people import tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import NotationError
from bura.store import coaching
from bura.store.coaching import PRACTICE, Attempt

_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True, slots=True)
class Standing:
    """How a player has done at puzzles. Only the first answer to each counts."""

    today: date  # by the player's own calendar
    tried: frozenset[str] = frozenset()
    solved: frozenset[str] = frozenset()
    is_daily_solved: bool | None = None  # None until today's has been answered
    streak: int = 0  # days in a row with the daily puzzle answered
    run: int = 0  # puzzles solved in a row
    best_run: int = 0


def find(puzzle_id: str) -> coach.Puzzle:
    try:
        return coach.puzzle(puzzle_id)
    except coach.UnknownPuzzle:
        raise Refusal("no_such_puzzle") from None


def ids_by_theme(game: str) -> dict[coach.Theme, frozenset[str]]:
    """A game's puzzles, under only the themes that it has."""
    try:
        found = {theme: coach.puzzles(theme, game) for theme in coach.Theme}
    except NotationError as error:
        raise Refusal("bad_rules", cause=error) from None
    return {theme: frozenset(each.id for each in found[theme]) for theme in found if found[theme]}


def next_for(standing: Standing, theme: str | None, game: str) -> coach.Puzzle:
    """One that the player has not tried, if any is left, and never the day's.

    In `standard` with no theme it is from a single deal, since the caller may know of no matches.
    """
    themes = ids_by_theme(game)
    if theme and theme not in themes:
        raise Refusal("no_such_theme", names=", ".join(themes))
    daily_id = coach.daily_puzzle(standing.today).id
    others = [each for each in coach.puzzles(theme or None, game) if each.id != daily_id]
    return random.choice([each for each in others if each.id not in standing.tried] or others)


def day_of(puzzle: coach.Puzzle, today: date, posed: date | None) -> date | None:
    """The day that an answer counts for. A puzzle outlasts one midnight, but not two."""
    yesterday = today - timedelta(days=1)
    days = (today, yesterday) if posed == yesterday else (today,)
    return next((day for day in days if coach.daily_puzzle(day).id == puzzle.id), None)


def local_date(tx: Transaction, utc_offset_minutes: int) -> date:
    return _EPOCH + timedelta(milliseconds=tx.now_ms, minutes=utc_offset_minutes)


def counted_attempt(
    tx: Transaction, player_id: str, puzzle_id: str, day: date | None
) -> Attempt | None:
    """The player's answer to that day's puzzle, or with no day their first to this one."""
    for each in coaching.get_attempts(tx.connection, player_id):
        if each.puzzle_id == puzzle_id and (day is None or each.day == _number(day)):
            return each
    return None


def note_attempt(
    tx: Transaction,
    player_id: str,
    puzzle_id: str,
    action: str,
    *,
    is_solved: bool,
    day: date | None,
) -> bool:
    """Keep an answer, as the daily one if it has a day. Returns whether it counts."""
    tokens.lock_caller(tx, player_id)
    if counted_attempt(tx, player_id, puzzle_id, day):
        return False
    attempt = Attempt(puzzle_id, _number(day) if day else PRACTICE, action, is_solved, tx.now_ms)
    coaching.add_attempt(tx.connection, player_id, attempt)
    return True


def standing(tx: Transaction, player_id: str | None, today: date) -> Standing:
    attempts = coaching.get_attempts(tx.connection, player_id) if player_id else []
    daily = {each.day: each.is_solved for each in attempts if each.day != PRACTICE}
    # A puzzle may come again as the daily one, when its answer is known.
    first: dict[str, bool] = {}
    for each in attempts:
        first.setdefault(each.puzzle_id, each.is_solved)
    runs = [len(list(run)) if is_solved else 0 for is_solved, run in groupby(first.values())]
    return Standing(
        today=today,
        tried=frozenset(first),
        solved=frozenset(puzzle_id for puzzle_id, is_solved in first.items() if is_solved),
        is_daily_solved=daily.get(_number(today)),
        streak=_streak(daily, _number(today)),
        run=runs[-1] if runs else 0,
        best_run=max(runs, default=0),
    )


def export(tx: Transaction, player_id: str) -> list[dict[str, object]]:
    """All that the coach keeps about the player. Reviews name nobody, and follow from games."""
    return [
        {
            "puzzle": each.puzzle_id,
            "is_daily": each.day != PRACTICE,
            "action": each.action,
            "is_solved": each.is_solved,
            "created_ms": each.created_ms,
        }
        for each in coaching.get_attempts(tx.connection, player_id)
    ]


def forget(tx: Transaction, player_id: str) -> None:
    coaching.remove_attempts(tx.connection, player_id)


def _number(day: date) -> int:
    return (day - _EPOCH).days


def _streak(days: Iterable[int], today: int) -> int:
    """A streak stands until the day after its last one has gone by."""
    answered = set(days)
    last = day = today if today in answered else today - 1
    while day in answered:
        day -= 1
    return last - day
