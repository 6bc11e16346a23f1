"""A record: a game's rules, decks and actions, with any notes about it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bura.records.encoding import decode
from bura.records.formats import deck_key, format_of
from bura.records.reader import read_lines
from bura.records.steps import LaterDeck, steps
from bura.rules.actions import Action
from bura.rules.cards import Cards, format_cards
from bura.rules.deal import Deal
from bura.rules.errors import Flaw, NotationError, RecordError, blaming
from bura.rules.house import STANDARD, Rules
from bura.rules.match import Match

MAX_RECORD_BYTES = 1 << 20
LINE_END = re.compile(r"\r{0,2}\n|[\r\v\x85\u2028\u2029]")

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,32}[mK]")  # left in text that a terminal printed


class Position(NamedTuple):
    """The match after one deck or one action of a record."""

    match: Match
    action_index: int | None  # None after a deck


@dataclass(frozen=True, slots=True)
class Record:
    """A game's decks, its rules, its actions, and any other `Key: value` lines in `fields`."""

    deck: Cards  # the first
    actions: tuple[Action, ...] = ()  # of every deal
    rules: Rules = STANDARD
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Where each key, each later deck (as `Deck 2`) and each action by its index stood in the text.
    lines: Mapping[str | int, int] = field(default_factory=dict, compare=False, repr=False)
    # How each action was written there, for an error to quote.
    typed: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)
    leader: int = 0  # of the first deal
    later_decks: tuple[LaterDeck, ...] = ()

    @staticmethod
    def parse(source: str | bytes) -> "Record":
        """Read a record's text, or a file's bytes. Raises `RecordError` with the line and cause."""
        if len(source) > MAX_RECORD_BYTES:
            raise RecordError.of(Flaw.TOO_LARGE)
        text = decode(source) if isinstance(source, bytes) else source
        # DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
        lines = LINE_END.split(text.rstrip("\x1a\0"))
        return Record(
            *read_lines([_COLOUR_CODE.sub("", x).lstrip("\ufeff").strip() for x in lines])
        )

    @staticmethod
    def from_match(match: Match, fields: Mapping[str, str] | None = None) -> "Record":
        """The match so far. Its `Format` line comes first, before these fields."""
        first, *later = match.deals or (match.present,)
        leader = first.opening.leader
        return Record(
            first.deal.deck,
            tuple(action for each in match.deals for action in each.actions),
            match.rules,
            {"Format": str(format_of(match.rules, leader)), **(fields or {})},
            leader=leader,
            later_decks=tuple(LaterDeck(x.opening.actions_before, x.deal.deck) for x in later),
        )

    @property
    def format(self) -> int:
        return format_of(self.rules, self.leader)

    @property
    def decks(self) -> tuple[Cards, ...]:
        return (self.deck, *(later.deck for later in self.later_decks))

    def positions(self) -> Iterator[Position]:
        """The match after each deck and each action. Raises `RecordError` at one that is wrong."""
        match = Match.start(self.rules, self.leader)
        for index, step in steps(self.deck, self.later_decks, self.actions):
            if isinstance(step, Action):
                with blaming(self.lines.get(index), self.typed.get(index, "")):
                    if match.needs_deck:
                        raise NotationError.of(Flaw.MISSING_DECK, number=len(match.deals) + 1)
                    match = match.play(step)
                yield Position(match, index)
            else:
                with blaming(self.lines.get(deck_key(index))):
                    match = match.deal(step)
                yield Position(match, None)

    def match(self) -> Match:
        """The game after its last action, whatever its rules."""
        *_, last = self.positions()
        return last.match

    def replay(self) -> Deal | Match:
        """As `match`, but a record of Format 1 gives its one `Deal`."""
        return self.match().present.deal if self.format == 1 else self.match()

    def __str__(self) -> str:
        fields = {**self.fields, "Rules": str(self.rules)}
        if self.format != 1:
            fields = {"Format": "", **fields} | {"Format": str(self.format)}
        if self.leader:
            fields["Leader"] = str(self.leader)
        lines = [f"{key}: {value}" for key, value in fields.items() if key != "Deck"]
        for line in lines:
            if LINE_END.search(line):
                raise RecordError.of(Flaw.NOT_ONE_LINE, typed=line)
        for _, step in steps(self.deck, self.later_decks, self.actions):
            if isinstance(step, Action):
                lines.append(str(step))
            else:
                deck = f"Deck: {format_cards(step)}"
                lines += (deck, "") if self.format == 1 else ("", deck)
        return "\n".join(lines).rstrip() + "\n"
