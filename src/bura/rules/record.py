"""Records: a deal as text that people can save, mail and type."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Cards, format_cards, parse_cards
from bura.rules.deal import Deal
from bura.rules.errors import IllegalAction, NotationError, RecordError
from bura.rules.house import STANDARD, Rules, read_deck
from bura.rules.text import decode, fold, quote

MAX_RECORD_BYTES = 1 << 20
FORMAT = 1

# Their values hold no free text, so a `#` in them starts a comment.
_PLAIN_KEYS = (
    *("Format", "Game", "Date", "Rules", "Deck", "Creator", "Rematch-Of", "Stake", "Bot"),
    *("Commitment", "Server-Seed", "Result", "Ended", "Points"),
)
_KNOWN_KEYS = {
    key.lower().replace("-", ""): key for key in (*_PLAIN_KEYS, "Seeds", "Player-0", "Player-1")
}
LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_KEY_LINE = re.compile(r"([^:：#]{1,64})[:：](.*)")
_NUMBERING = re.compile(r"^\s*\d{1,4}[.):]?\s+|^\s*[-*•]\s+")
# These would pass for a title or an unknown key, and the deal would be misread without a word.
_STRAY_RULE = re.compile(r"(rules? |rule: ?)?(standard )?bura[ _-]wins ?[=:]")
_SEATED_ACTION = re.compile(rf"seat ?[01] ?: ?({'|'.join(ActionKind)})\b")


@dataclass(frozen=True, slots=True)
class Record:
    """A deck, its rules, its actions, and any other `Key: value` lines in `fields`."""

    deck: Cards
    actions: tuple[Action, ...] = ()
    rules: Rules = STANDARD
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Where each key, and each action by its index, stood in the text.
    lines: Mapping[str | int, int] = field(default_factory=dict, compare=False, repr=False)

    @staticmethod
    def parse(source: str | bytes) -> "Record":
        """Read a record's text, or a file's bytes. Raises `RecordError` with the line and cause."""
        if len(source) > MAX_RECORD_BYTES:
            raise RecordError("a record is at most 1 MiB, and this one is larger")
        text = decode(source) if isinstance(source, bytes) else source
        reader = _Reader()
        # DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
        for number, line in enumerate(LINE_END.split(text.rstrip("\x1a\0")), start=1):
            with blaming(number):
                reader.read(line.lstrip("\ufeff").strip(), number)
        return reader.record()

    def replay(self) -> Deal:
        """The deal after the last action. Raises `RecordError` at an illegal one."""
        deal = Deal.from_deck(self.deck, self.rules)
        for index, action in enumerate(self.actions):
            with blaming(self.lines.get(index)):
                deal = deal.play(action)
        return deal

    def __str__(self) -> str:
        fields = {**self.fields, "Rules": str(self.rules), "Deck": format_cards(self.deck)}
        header = [f"{key}: {value}" for key, value in fields.items()]
        for line in header:
            if LINE_END.search(line):
                raise RecordError(f"{quote(line)} cannot be written on one line")
        return "\n".join((*header, "", *map(str, self.actions))).rstrip() + "\n"


@contextmanager
def blaming(line: int | None) -> Iterator[None]:
    """Report any fault of notation or play as that line's."""
    try:
        yield
    except (NotationError, IllegalAction) as error:
        raise RecordError(str(error), line) from error


class _Reader:
    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.repeats: dict[str, list[str]] = {}  # joined at the end, or many would take long
        self.actions: list[Action] = []
        self.lines: dict[str | int, int] = {}
        self.deck: list[str] = []
        self.is_past_title = False
        self.is_in_deck = False

    def read(self, line: str, number: int) -> None:
        text = _NUMBERING.sub("", fold(line.partition("#")[0])).strip(" \t,;")
        if not text:
            return
        if _STRAY_RULE.match(text):
            raise NotationError("write house rules as in 'Rules: standard bura_wins=trick'")
        if _SEATED_ACTION.match(text):
            raise NotationError("write an action alone on its line, without the seat")
        pair = _KEY_LINE.fullmatch(line)
        if pair and text.partition(":")[0].strip() not in tuple(ActionKind) and ":" in text:
            self._read_field(pair[1].strip(), pair[2].strip(), number)
        elif self.is_in_deck and _is_cards(text):
            self.deck.append(text)  # mail programs wrap a long line
        else:
            self._read_action(text, number)

    def _read_field(self, key: str, value: str, number: int) -> None:
        known = _KNOWN_KEYS.get(re.sub(r"[\s_-]", "", fold(key)))
        if known in _PLAIN_KEYS:
            value = value.partition("#")[0].strip()
        if known in self.fields:
            raise NotationError(f"{known} is given twice, here and on line {self.lines[known]}")
        key = known or key
        if key in self.fields:
            self.repeats.setdefault(key, [self.fields[key]]).append(value)
        self.fields[key] = value
        self.lines[key] = number
        self.is_past_title |= known is not None
        self.is_in_deck = known == "Deck"
        if self.is_in_deck:
            self.deck.append(value)

    def _read_action(self, text: str, number: int) -> None:
        self.is_in_deck = False
        try:
            action = Action.parse(text)
        except NotationError:
            if self.is_past_title or self.actions:
                raise
            return
        self.lines[len(self.actions)] = number
        self.actions.append(action)

    def record(self) -> Record:
        self.fields |= {key: "; ".join(values) for key, values in self.repeats.items()}
        if self.fields.pop("Deck", None) is None:
            raise RecordError("there is no 'Deck:' line, so this is not a Bura record")
        with blaming(self.lines.get("Format")):
            if fold(self.fields.get("Format", str(FORMAT))) != str(FORMAT):
                raise NotationError(
                    f"this release reads format {FORMAT}, not {quote(self.fields['Format'])}"
                )
        with blaming(self.lines.get("Rules")):
            rules = Rules.parse(self.fields.pop("Rules", ""))
        with blaming(self.lines["Deck"]):
            deck = read_deck(" ".join(self.deck), rules)
        return Record(deck, tuple(self.actions), rules, self.fields, self.lines)


def _is_cards(text: str) -> bool:
    try:
        parse_cards(text)
    except NotationError:
        return False
    return True
