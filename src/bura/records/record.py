"""Records: a deal as text that people can save, mail and type."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bura.records.encoding import decode
from bura.records.reader import FORMAT, RecordReader
from bura.rules.actions import Action
from bura.rules.cards import Cards, format_cards
from bura.rules.deal import Deal
from bura.rules.errors import Flaw, RecordError, blaming
from bura.rules.presets import STANDARD, Rules

__all__ = ["FORMAT", "LINE_END", "MAX_RECORD_BYTES", "Record"]

MAX_RECORD_BYTES = 1 << 20
LINE_END = re.compile(r"\r{0,2}\n|[\r\v\x85\u2028\u2029]")

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,32}[mK]")  # left in text that a terminal printed


@dataclass(frozen=True, slots=True)
class Record:
    """A deck, its rules, its actions, and any other `Key: value` lines in `fields`."""

    deck: Cards
    actions: tuple[Action, ...] = ()
    rules: Rules = STANDARD
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Where each key, and each action by its index, stood in the text.
    lines: Mapping[str | int, int] = field(default_factory=dict, compare=False, repr=False)
    # How each action was written there, for an error to quote.
    typed: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)

    @staticmethod
    def parse(source: str | bytes) -> "Record":
        """Read a record's text, or a file's bytes. Raises `RecordError` with the line and cause."""
        if len(source) > MAX_RECORD_BYTES:
            raise RecordError.of(Flaw.TOO_LARGE)
        text = decode(source) if isinstance(source, bytes) else source
        reader = RecordReader()
        # DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
        for number, line in enumerate(LINE_END.split(text.rstrip("\x1a\0")), start=1):
            with blaming(number):
                reader.read(_COLOUR_CODE.sub("", line).lstrip("\ufeff").strip(), number)
        deck, actions = reader.finish()
        return Record(deck, actions, reader.rules, reader.fields, reader.lines, reader.typed)

    def replay(self) -> Deal:
        """The deal after the last action. Raises `RecordError` at an illegal one."""
        deal = Deal.from_deck(self.deck, self.rules)
        for index, action in enumerate(self.actions):
            with blaming(self.lines.get(index), self.typed.get(index, "")):
                deal = deal.play(action)
        return deal

    def __str__(self) -> str:
        fields = {**self.fields, "Rules": str(self.rules), "Deck": format_cards(self.deck)}
        header = [f"{key}: {value}" for key, value in fields.items()]
        for line in header:
            if LINE_END.search(line):
                raise RecordError.of(Flaw.NOT_ONE_LINE, typed=line)
        return "\n".join((*header, "", *map(str, self.actions))).rstrip() + "\n"
