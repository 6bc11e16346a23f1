"""The puzzles that ship: positions where one action is clearly best, and the obvious one is not."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import json

from bura import bots
from bura.coach.estimates import CLAIM_ACTION, DIGITS
from bura.coach.hints import Hint, explained
from bura.kernel.claims import claim_chance
from bura.records import Record
from bura.rules import Action, ActionKind, Rules, View
from bura.rules.cards import parse_cards, total_points
from bura.rules.text import fold, quote

BOOK = Path(__file__).parent / "puzzles.jsonl"

_TEMPTING_CLAIM = 0.75


class UnknownPuzzle(LookupError):
    """An id that no puzzle has."""


class Theme(StrEnum):
    CLAIM = "claim"  # claim or wait
    ANSWER = "answer"  # beat or discard
    LEAD = "lead"
    MOLODKA = "molodka"


@dataclass(frozen=True)
class Puzzle:
    """The position after a record's last action. Show a solver the `view`, and nothing else."""

    theme: Theme
    record: Record
    worlds: int  # how many deals the confirming sample played out
    win_chances: tuple[float, ...]  # from that sample, in the order of `view.legal`
    errors: tuple[float, ...]  # the 95% margin of each one's gap to the best

    @cached_property
    def id(self) -> str:
        return sha256(str(self.record).encode()).hexdigest()[:8]

    @cached_property
    def view(self) -> View:
        deal = self.record.replay()
        return deal.view(deal.turn or 0)

    @cached_property
    def hint(self) -> Hint:
        chances = dict(zip(self.view.legal, self.win_chances, strict=True))
        errors = dict(zip(self.view.legal, self.errors, strict=True))
        return explained(self.view, chances, errors.__getitem__)

    @property
    def best(self) -> Action:
        return self.hint.best.action

    @property
    def obvious(self) -> Action:
        return obvious_action(self.view)

    def is_solved_by(self, action: Action | str) -> bool:
        return self.best == (Action.parse(action) if isinstance(action, str) else action)

    def to_json(self) -> dict[str, Any]:
        """The answer, with its reasons."""
        about = {"id": self.id, "theme": str(self.theme), "obvious": str(self.obvious)}
        return {**about, **self.hint.to_json()}

    def to_line(self) -> str:
        stored = {
            "theme": self.theme,
            "rules": str(self.record.rules),
            "deck": "".join(map(str, self.record.deck)),
            "actions": list(map(str, self.record.actions)),
            "worlds": self.worlds,
            "wins": [round(chance, DIGITS) for chance in self.win_chances],
            "errors": [round(error, DIGITS) for error in self.errors],
        }
        return json.encode(stored).decode()

    @staticmethod
    def from_line(line: str) -> "Puzzle":
        stored = json.decode(line)
        actions = tuple(map(Action.parse, stored["actions"]))
        record = Record(parse_cards(stored["deck"]), actions, Rules.parse(stored["rules"]))
        sample = stored["worlds"], tuple(stored["wins"]), tuple(stored["errors"])
        return Puzzle(Theme(stored["theme"]), record, *sample)


def puzzles(theme: Theme | str | None = None) -> tuple[Puzzle, ...]:
    """Those of a theme, or all, always in the same order."""
    wanted = tuple(Theme) if theme is None else (Theme(theme),)
    return tuple(found for found in _book().values() if found.theme in wanted)


def puzzle(id: str) -> Puzzle:
    try:
        return _book()[fold(id).strip()]
    except KeyError:
        raise UnknownPuzzle(f"there is no puzzle {quote(id)}") from None


def daily_puzzle(day: date) -> Puzzle:
    """The themes take turns, and none repeats a puzzle until it has shown them all."""
    rounds, turn = divmod(day.toordinal(), len(Theme))
    themed = puzzles(tuple(Theme)[turn])
    return themed[rounds % len(themed)]


def obvious_action(view: View) -> Action:
    """What a sensible beginner plays.

    They claim when three in four ways to fill their face-down cards are enough. They beat when
    they can, but spend a trump only on a lead with points. Otherwise they play as `steady` does.
    """
    if CLAIM_ACTION in view.legal and claim_chance(view) >= _TEMPTING_CLAIM:
        return CLAIM_ACTION
    spared = () if total_points(view.table) else (view.trump_card.suit,)
    thrifty = [
        action
        for action in view.legal
        if action != CLAIM_ACTION and all(card.suit not in spared for card in action.cards)
    ]
    beats = [action for action in thrifty if action.kind is ActionKind.BEAT]
    return bots.get("steady@1").choose(replace(view, legal=(*(beats or thrifty or view.legal),)), 0)


@cache
def _book() -> dict[str, Puzzle]:
    found = map(Puzzle.from_line, BOOK.read_text("utf-8").splitlines())
    return {each.id: each for each in found}
