"""The puzzles that ship: positions where one action is clearly best, and the obvious one is not."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, reduce
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import json

from bura.coach.hints import Hint, explained
from bura.coach.match_estimates import MatchEstimate
from bura.coach.obvious import obvious_action
from bura.records import Record
from bura.rules import Action, Match, Rules, View
from bura.rules.cards import parse_cards
from bura.rules.match import resume
from bura.rules.options import DEFAULT_GAME, check_name
from bura.rules.scoring import Opening, first_opening
from bura.rules.text import fold, quote

BOOK = Path(__file__).parent / "puzzles.jsonl"  # single deals of `standard`
MATCH_BOOKS = Path(__file__).parent / "books"  # one for each game


class UnknownPuzzle(LookupError):
    """An id that no puzzle has."""


class Theme(StrEnum):
    CLAIM = "claim"  # claim or wait
    ANSWER = "answer"  # beat or discard
    LEAD = "lead"
    MOLODKA = "molodka"
    RAISE = "raise"  # raise or not, accept or fold


DEAL_THEMES = (Theme.CLAIM, Theme.ANSWER, Theme.LEAD, Theme.MOLODKA)


@dataclass(frozen=True)
class Puzzle:
    """The position after a record's last action. Show a solver the `view`, and nothing else."""

    theme: Theme
    record: Record
    worlds: int  # how many deals the confirming sample played out
    win_chances: tuple[float, ...]  # from that sample, in the order of `view.legal`
    errors: tuple[float, ...]  # the 95% margin of each one's gap to the best
    opening: Opening | None = None  # in a match, how the record's one deal began

    @cached_property
    def id(self) -> str:
        return sha256(
            f"{self.record}{self.opening.score if self.opening else ''}".encode()
        ).hexdigest()[:8]

    @cached_property
    def match(self) -> Match:
        """The position, with every card known."""
        rules = self.record.rules
        match = resume(rules, self.opening or first_opening(rules, 0)).deal(self.record.deck)
        return reduce(Match.play, self.record.actions, match)

    @cached_property
    def view(self) -> View:
        return self.match.view(self.match.turn or 0)

    @cached_property
    def hint(self) -> Hint:
        view = self.view
        chances = dict(zip(view.legal, self.win_chances, strict=True))
        errors = dict(zip(view.legal, self.errors, strict=True))
        estimate = None if view.rules.is_classic else MatchEstimate(view)
        return explained(view, chances, lambda _, other: errors[other], estimate)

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
            "wins": self.win_chances,
            "errors": self.errors,
            **({"opening": self.opening._asdict()} if self.opening else {}),
        }
        return json.encode(stored).decode()

    @staticmethod
    def from_line(line: str) -> "Puzzle":
        stored = json.decode(line)
        actions = tuple(map(Action.parse, stored["actions"]))
        given = stored.get("opening")
        opening = Opening(**given | {"score": tuple(given["score"])}) if given else None
        deck, rules = parse_cards(stored["deck"]), Rules.parse(stored["rules"])
        record = Record(deck, actions, rules, leader=opening.leader if opening else 0)
        sample = stored["worlds"], tuple(stored["wins"]), tuple(stored["errors"])
        return Puzzle(Theme(stored["theme"]), record, *sample, opening)


def puzzles(theme: Theme | str | None = None, game: str = DEFAULT_GAME) -> tuple[Puzzle, ...]:
    """A game's puzzles of one theme, or of all, always in the same order.

    For `standard` they are single deals, and only the theme `raise` gives those from its matches.
    """
    check_name(game)
    wanted = None if theme is None else Theme(theme)
    is_classic = game == DEFAULT_GAME and wanted is not Theme.RAISE
    book = _book(BOOK if is_classic else MATCH_BOOKS / f"{game}.jsonl")
    return tuple(found for found in book.values() if wanted in (None, found.theme))


def puzzle(id: str) -> Puzzle:
    """Of any game."""
    wanted = fold(id).strip()
    if wanted in _book(BOOK):
        return _book(BOOK)[wanted]
    # The default game's book is the likeliest, and each is read only if it is reached.
    for path in sorted(MATCH_BOOKS.glob("*.jsonl"), key=lambda path: path.stem != DEFAULT_GAME):
        if wanted in _book(path):
            return _book(path)[wanted]
    raise UnknownPuzzle(f"there is no puzzle {quote(id)}")


def daily_puzzle(day: date) -> Puzzle:
    """A single deal. The themes take turns, and none repeats a puzzle until it has shown all."""
    rounds, turn = divmod(day.toordinal(), len(DEAL_THEMES))
    themed = puzzles(DEAL_THEMES[turn])
    return themed[rounds % len(themed)]


@cache
def _book(path: Path) -> dict[str, Puzzle]:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {each.id: each for each in map(Puzzle.from_line, lines)}
