"""Reading a record line by line. What may be an action or a house rule is read or refused."""

import re
from typing import NamedTuple

from bura.records.labels import Labelled, find_action, squash, without_comment, without_numbering
from bura.records.near_misses import (
    begins_with_verb,
    mentions_play,
    resembles_action,
    resembles_house_rule,
)
from bura.records.speakers import Speakers, is_pronoun
from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Cards, parse_cards
from bura.rules.deal import Deal
from bura.rules.errors import Flaw, IllegalAction, NotationError, RecordError, blaming
from bura.rules.presets import STANDARD, Rules, read_deck
from bura.rules.text import as_latin, fold, trim

FORMAT = 1

# Their values hold no free text, so a `#` in them starts a comment.
_PLAIN_KEYS = (
    *("Format", "Game", "Date", "Rules", "Deck", "Creator", "Rematch-Of", "Stake", "Bot"),
    *("Commitment", "Server-Seed", "Result", "Ended", "Points"),
)
_PLAYER_KEYS = ("Player-0", "Player-1")
_KNOWN_KEYS = {squash(key): key for key in (*_PLAIN_KEYS, *_PLAYER_KEYS, "Seeds")}
# Unknown keys that name no speaker, and whose values may speak of cards and claims.
_NOTE_KEY = re.compile(
    r"(?:note|comment|remark|event|title|site|place|venue|club|trump|trumpcard|hand|pile|stock"
    r"|time|timecontrol|clock|duration|winner|reason|outcome|termination|hint|opening"
    r"|заметка|примечание|комментарий|турнир|клуб|козырь|یادداشت|توضیح|باشگاه|حکم)s?\d?"
)
_KEY_LINE = re.compile(r"([^:：#]{1,64})[:：](.*)")
_KEY_WITHOUT_COLON = re.compile(r"(\w{1,64})[\s=,;–—-]+(.*)")
_TIME_FIRST = re.compile(r"[^:]*\d:\d\d")  # its first colon is a clock's, not a key's
_HASH_NUMBER = re.compile(r"#\d")


class _Played(NamedTuple):
    action: Action
    speaker: str
    line: int
    text: str


class RecordReader:
    """Give `read` each line, and then call `finish`."""

    def __init__(self) -> None:
        self.rules = STANDARD
        self.fields: dict[str, str] = {}
        self.lines: dict[str | int, int] = {}
        self.typed: dict[int, str] = {}
        self._played: list[_Played] = []
        self._speakers: set[str] = set()
        self._repeats: dict[str, list[str]] = {}  # joined at the end, or many would take long
        self._deck: list[Card] = []
        self._repeat_line: int | None = None
        self._is_past_title = False
        self._is_in_deck = False

    @property
    def _is_in_play(self) -> bool:
        return "Deck" in self.lines or bool(self._played)

    def read(self, line: str, number: int) -> None:
        text = trim(without_comment(line), ",;")
        pair = _KEY_LINE.fullmatch(line)
        key, value = (pair[1].strip(), pair[2].strip()) if pair else ("", "")
        if known := _known_key(key):
            self._read_known(known, value, number, key)
        elif _hides_play(line, text):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=line)
        elif fold(text).strip() and not self._read_action(text, number):
            self._read_other(key, value, number, text)

    def finish(self) -> tuple[Cards, tuple[Action, ...]]:
        """The deck and the actions."""
        self.fields |= {key: "; ".join(values) for key, values in self._repeats.items()}
        if "Deck" not in self.lines:
            raise RecordError.of(Flaw.NO_DECK)
        with blaming(self._repeat_line or self.lines["Deck"]):
            deck = read_deck(self._deck, self.rules)
        if self._speakers:
            self._check_speakers(Deal.from_deck(deck, self.rules))
        return deck, tuple(played.action for played in self._played)

    def _read_known(self, key: str, value: str, number: int, typed_key: str) -> None:
        if key in _PLAIN_KEYS:
            value = value.partition("#")[0].strip()
        if self._is_in_play and _is_spoken(key, typed_key, value):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=f"{typed_key}: {value}")
        if key in self.lines:
            raise NotationError.of(Flaw.KEY_TWICE, key=key, first=self.lines[key])
        self.lines[key] = number
        self._is_past_title, self._is_in_deck = True, key == "Deck"
        if key == "Deck":
            self._add_to_deck(value, number)
        elif key == "Rules":
            self.rules = Rules.parse(value)
        elif key == "Format" and fold(value) != str(FORMAT):
            raise NotationError.of(Flaw.UNKNOWN_FORMAT, format=FORMAT, typed=value)
        elif key in _PLAIN_KEYS and resembles_house_rule(value):
            raise NotationError.of(Flaw.STRAY_HOUSE_RULE, typed=f"{typed_key}: {value}")
        else:
            self.fields[key] = value

    def _read_action(self, text: str, number: int) -> bool:
        """Whether the line is an action, and not prose that at most begins like one."""
        if (found := find_action(text)) is None:
            return False
        try:
            action = Action.parse(found.action)
        except NotationError:
            if not self._may_be_prose(found, text):
                raise
            return False
        if _NOTE_KEY.fullmatch(squash(found.speaker)):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=text)
        index = len(self._played)
        self.lines[index], self.typed[index] = number, found.action
        self._played.append(_Played(action, found.speaker, number, text))
        self._speakers |= {squash(found.speaker)} - {""}
        self._is_in_deck = False
        return True

    def _may_be_prose(self, found: Labelled, text: str) -> bool:
        """As are "Event: Molodka Cup" and the title "Claim to fame"."""
        if _NOTE_KEY.fullmatch(squash(found.speaker)):
            return True
        key, colon, _ = text.partition(":")
        is_heading = squash(key) not in tuple(ActionKind) if colon else not self._is_past_title
        return is_heading and not self._is_in_play and not resembles_action(found.action)

    def _read_other(self, key: str, value: str, number: int, text: str) -> None:
        if resembles_house_rule(text):
            raise NotationError.of(Flaw.STRAY_HOUSE_RULE, typed=text)
        if key and not (self._is_in_play and _TIME_FIRST.match(text)):
            self._read_unknown(key, value, number, text)
        else:
            self._read_bare(text, number)

    def _read_unknown(self, key: str, value: str, number: int, text: str) -> None:
        said = without_comment(value)
        if _NOTE_KEY.fullmatch(squash(key)):
            if resembles_action(said):
                raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=text)
        elif resembles_action(text) or resembles_action(said) or self._is_garbled_move(key, said):
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)
        if key in self.fields:
            self._repeats.setdefault(key, [self.fields[key]]).append(value)
        self.fields[key], self.lines[key] = value, number
        self._is_in_deck = False

    def _is_garbled_move(self, key: str, said: str) -> bool:
        speaker = without_numbering(key)
        names = {squash(self.fields.get(each, "")) for each in _PLAYER_KEYS}
        is_player = bool(self._played) and squash(speaker) in names
        is_labelled = (
            not speaker or is_player or is_pronoun(speaker) or squash(speaker) in self._speakers
        )
        return self._is_in_play and (
            (is_labelled and bool(said)) or begins_with_verb(said) or mentions_play(f"{key} {said}")
        )

    def _read_bare(self, text: str, number: int) -> None:
        """A line with no key and no action: a title, or part of the deck."""
        keyed = _KEY_WITHOUT_COLON.fullmatch(text)
        if keyed and _known_key(keyed[1]) == "Deck" and mentions_play(keyed[2]):
            self._read_known("Deck", keyed[2], number, keyed[1])
        elif resembles_action(without_numbering(text)):
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)
        elif self._is_in_deck and len(set(self._deck)) < len(self.rules.pack):
            self._add_to_deck(text.lstrip("> "), number)  # mail programs wrap a long line
        elif self._is_past_title or self._played:
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)

    def _add_to_deck(self, text: str, number: int) -> None:
        self._deck += parse_cards(trim(text, "."))
        if not self._repeat_line and len(set(self._deck)) < len(self._deck):
            self._repeat_line = number

    def _check_speakers(self, deal: Deal) -> None:
        speakers = Speakers(self.fields)
        are_all_spoken = all(played.speaker for played in self._played)
        for action, speaker, line, text in self._played:
            with blaming(line):
                # A name could be anything, so it counts as one only in a dialogue after the deck.
                is_dialogue = are_all_spoken and line > self.lines["Deck"]
                if speaker and not (is_dialogue or speakers.is_player(speaker)):
                    raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=text)
                if speaker and deal.turn is not None:
                    speakers.check(speaker, deal.turn)
            try:
                deal = deal.play(action)
            except IllegalAction:
                return  # `Record.replay` reports it


def _known_key(key: str) -> str | None:
    return _KNOWN_KEYS.get(as_latin(squash(key)))


def _is_spoken(key: str, typed_key: str, value: str) -> bool:
    """Whether a known key's line may be a move, as "Bot: lead Qs" is and "Ended: claim" is not."""
    is_speaker = key == "Bot" or (key in _PLAYER_KEYS and "-" not in typed_key)
    said = without_comment(value)
    return key != "Deck" and (is_speaker or len(said.split()) > 1) and resembles_action(said)


def _hides_play(line: str, text: str) -> bool:
    """Whether the `#` that seems to begin a comment only numbers an action or a house rule."""
    if not _HASH_NUMBER.match(line, len(without_comment(line))) or find_action(text):
        return False
    whole = line.replace("#", " ", 1).partition("#")[0]
    return bool(find_action(whole)) or resembles_action(whole) or resembles_house_rule(whole)
