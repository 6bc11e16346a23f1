"""Reading a record line by line. What may be an action or a house rule is read or refused."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bura.records.formats import NEWEST_FORMAT, deck_key, format_of
from bura.records.keys import (
    NOTE_KEY,
    PLAIN_KEYS,
    PLAYER_KEYS,
    Heading,
    find_heading,
    plain,
    read_seat,
    split_key,
)
from bura.records.labels import Labelled, find_action, squash, without_comment, without_numbering
from bura.records.near_misses import (
    begins_with_verb,
    mentions_play,
    resembles_action,
    resembles_house_rule,
    resembles_match_play,
)
from bura.records.speakers import Speakers, is_pronoun
from bura.records.steps import LaterDeck, steps
from bura.rules.actions import CALLS, Action, ActionKind, split_kind
from bura.rules.cards import Card, Cards, parse_cards
from bura.rules.errors import Flaw, IllegalAction, NotationError, RecordError, blaming
from bura.rules.house import Rules, read_deck
from bura.rules.match import Match
from bura.rules.scoring import MOST_DEALS
from bura.rules.text import fold, trim

_KEY_WITHOUT_COLON = re.compile(r"(\w{1,64})[\s=,;–—-]+(.*)")
_TIME_FIRST = re.compile(r"[^:]*\d:\d\d")  # its first colon is a clock's, not a key's
_HASH_NUMBER = re.compile(r"#\d")
_DECK_NUMBER = re.compile(r"(?<=\D)\d{1,3}$")
_VERBS = frozenset(ActionKind) - CALLS


class Contents(NamedTuple):
    """In the order of `Record`'s fields."""

    deck: Cards
    actions: tuple[Action, ...]
    rules: Rules
    fields: dict[str, str]
    lines: dict[str | int, int]
    typed: dict[int, str]
    leader: int
    later_decks: tuple[LaterDeck, ...]


class _Played(NamedTuple):
    action: Action
    speaker: str
    line: int
    text: str


class _Deck(NamedTuple):
    actions_before: int
    cards: list[Card]


def read_lines(lines: Sequence[str]) -> Contents:
    reader = _Reader(find_heading(lines))
    for number, line in enumerate(lines, start=1):
        with blaming(number):
            reader.read(line, number)
    return reader.finish()


class _Reader:
    def __init__(self, heading: Heading) -> None:
        self.rules = heading.rules
        self.fields: dict[str, str] = {}
        self.lines: dict[str | int, int] = {}
        self.typed: dict[int, str] = {}
        self._heading = heading
        self._leader = 0
        self._played: list[_Played] = []
        self._speakers: set[str] = set()
        self._repeats: dict[str, list[str]] = {}  # joined at the end, or many would take long
        self._decks: list[_Deck] = []
        self._repeat_lines: dict[int, int] = {}  # where a deck, by its number, first repeats a card
        self._is_past_title = False
        self._is_in_deck = False

    @property
    def _is_in_play(self) -> bool:
        return bool(self._decks or self._played)

    def read(self, line: str, number: int) -> None:
        text = trim(without_comment(line), ",;")
        key, value = split_key(line)
        if known := self._known_key(key):
            self._read_known(known, value, number, key)
        elif _hides_play(line, text):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=line)
        elif fold(text).strip() and not self._read_action(text, number):
            self._read_other(key, value, number, text)

    def finish(self) -> Contents:
        self.fields |= {key: "; ".join(values) for key, values in self._repeats.items()}
        if not self._decks:
            raise RecordError.of(Flaw.NO_DECK)
        if self.fields.get("Format") and not self._is_stated_format_enough():
            with blaming(self.lines["Format"]):
                raise NotationError.of(Flaw.WRONG_FORMAT)
        decks = []
        for number, (actions_before, cards) in enumerate(self._decks, start=1):
            with blaming(self._repeat_lines.get(number) or self.lines[deck_key(number)]):
                decks.append(LaterDeck(actions_before, read_deck(cards, self.rules)))
        actions = tuple(played.action for played in self._played)
        contents = Contents(
            decks[0].deck,
            actions,
            self.rules,
            self.fields,
            self.lines,
            self.typed,
            self._leader,
            tuple(decks[1:]),
        )
        if self._speakers:
            self._check_speakers(contents)
        return contents

    def _is_stated_format_enough(self) -> bool:
        return int(fold(self.fields["Format"])) >= format_of(self.rules, self._leader)

    def _known_key(self, typed: str) -> str | None:
        if self.rules.to > 1 and self._heading.known_key(_DECK_NUMBER.sub("", typed)) == "Deck":
            return "Deck"  # people number them
        return self._heading.known_key(typed)

    def _read_known(self, key: str, value: str, number: int, typed_key: str) -> None:
        if key in PLAIN_KEYS:
            value = plain(value)
        if self._is_in_play and self._is_spoken(key, typed_key, value):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=f"{typed_key}: {value}")
        self._is_past_title, self._is_in_deck = True, key == "Deck"
        if key == "Deck" and self._heading.is_format_2:
            key = deck_key(len(self._decks) + 1)
        if key in self.lines:
            raise NotationError.of(Flaw.KEY_TWICE, key=key, first=self.lines[key])
        self.lines[key] = number
        if self._is_in_deck:
            self._begin_deck(value, number)
        elif key == "Rules":
            Rules.parse(value)  # for its error: the heading has the rules
        elif key == "Leader":
            self._read_leader(value)
        elif key == "Format" and fold(value) not in ("1", str(NEWEST_FORMAT)):
            raise NotationError.of(Flaw.UNKNOWN_FORMAT, format=NEWEST_FORMAT, typed=value)
        elif key in PLAIN_KEYS and resembles_house_rule(value):
            raise NotationError.of(Flaw.STRAY_HOUSE_RULE, typed=f"{typed_key}: {value}")
        else:
            self.fields[key] = value

    def _read_leader(self, value: str) -> None:
        seat = read_seat(value)
        if seat is None or seat >= self.rules.seats:
            raise NotationError.of(Flaw.BAD_LEADER, last=self.rules.seats - 1, typed=value)
        self._leader = seat

    def _begin_deck(self, value: str, number: int) -> None:
        if len(self._decks) == MOST_DEALS:
            raise NotationError.of(Flaw.EXTRA_DECK)
        if self._played and not self._decks and self.rules.to > 1:
            with blaming(self._played[0].line):
                raise NotationError.of(Flaw.MISSING_DECK, number=1)
        self._decks.append(_Deck(len(self._played), []))
        self._add_to_deck(value, number)

    def _is_spoken(self, key: str, typed_key: str, value: str) -> bool:
        """Whether a known key's line may be a move: "Bot: claim" may, and "Ended: claim" not."""
        is_speaker = key == "Bot" or (key in PLAYER_KEYS and "-" not in typed_key)
        said = without_comment(value)
        if is_speaker and self._heading.is_format_2 and split_kind(said)[0] in CALLS:
            return True
        return key != "Deck" and (is_speaker or len(said.split()) > 1) and resembles_action(said)

    def _read_action(self, text: str, number: int) -> bool:
        """Whether the line is an action, and not prose that at most begins like one."""
        if (found := find_action(text)) is None:
            return False
        if split_kind(found.action)[0] in CALLS and not self._may_be_call(found):
            return False
        try:
            action = Action.parse(found.action)
        except NotationError:
            if not self._may_be_prose(found, text):
                raise
            return False
        if NOTE_KEY.fullmatch(squash(found.speaker)):
            raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=text)
        index = len(self._played)
        self.lines[index], self.typed[index] = number, found.action
        self._played.append(_Played(action, found.speaker, number, text))
        self._speakers |= {squash(found.speaker)} - {""}
        self._is_in_deck = False
        return True

    def _may_be_call(self, found: Labelled) -> bool:
        """In Format 1, "Offer: accept" is a note and "Raise the stakes" a title."""
        is_alone = not found.speaker and not split_kind(found.action)[1]
        return self._heading.is_format_2 or (is_alone and self._is_in_play)

    def _may_be_prose(self, found: Labelled, text: str) -> bool:
        """As are "Event: Molodka Cup" and the title "Claim to fame"."""
        if NOTE_KEY.fullmatch(squash(found.speaker)):
            return True
        key, colon, _ = text.partition(":")
        is_heading = squash(key) not in _VERBS if colon else not self._is_past_title
        return is_heading and not self._is_in_play and not resembles_action(found.action)

    def _read_other(self, key: str, value: str, number: int, text: str) -> None:
        if resembles_house_rule(text):
            raise NotationError.of(Flaw.STRAY_HOUSE_RULE, typed=text)
        if self._heading.is_format_2 and self._is_garbled_match_play(key, text):
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)
        if key and not (self._is_in_play and _TIME_FIRST.match(text)):
            self._read_unknown(key, value, number, text)
        else:
            self._read_bare(text, number)

    def _is_garbled_match_play(self, key: str, text: str) -> bool:
        is_note = bool(NOTE_KEY.fullmatch(squash(key)))
        return self._is_in_play and bool(key) and not is_note and resembles_match_play(text)

    def _read_unknown(self, key: str, value: str, number: int, text: str) -> None:
        said = without_comment(value)
        if NOTE_KEY.fullmatch(squash(key)):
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
        names = {squash(self.fields.get(each, "")) for each in PLAYER_KEYS}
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
        if keyed and self._known_key(keyed[1]) == "Deck" and mentions_play(keyed[2]):
            self._read_known("Deck", keyed[2], number, keyed[1])
        elif resembles_action(without_numbering(text)):
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)
        elif self._is_in_deck and len(set(self._decks[-1].cards)) < len(self.rules.pack):
            self._add_to_deck(text.lstrip("> "), number)  # mail programs wrap a long line
        elif self._is_past_title or self._played:
            raise NotationError.of(Flaw.NOT_AN_ACTION, typed=text)

    def _add_to_deck(self, text: str, number: int) -> None:
        cards = self._decks[-1].cards
        cards += parse_cards(trim(text, "."))
        if len(set(cards)) < len(cards):
            self._repeat_lines.setdefault(len(self._decks), number)

    def _check_speakers(self, contents: Contents) -> None:
        speakers, match = (
            Speakers(self.fields, self.rules.seats),
            Match.start(self.rules, self._leader),
        )
        are_all_spoken = all(played.speaker for played in self._played)
        for index, step in steps(contents.deck, contents.later_decks, contents.actions):
            if isinstance(step, Action):
                _, speaker, line, text = self._played[index]
                with blaming(line):
                    # A name could be anything, so it is one only in a dialogue after the deck.
                    is_dialogue = are_all_spoken and line > self.lines["Deck"]
                    if speaker and not (is_dialogue or speakers.is_player(speaker)):
                        raise NotationError.of(Flaw.ACTION_OR_NOTE, typed=text)
                    if speaker and match.turn is not None:
                        speakers.check(speaker, match.turn)
            try:
                match = match.play(step) if isinstance(step, Action) else match.deal(step)
            except (IllegalAction, NotationError):
                return  # replaying the record reports it


def _hides_play(line: str, text: str) -> bool:
    """Whether the `#` that seems to begin a comment only numbers an action or a house rule."""
    if not _HASH_NUMBER.match(line, len(without_comment(line))) or find_action(text):
        return False
    whole = line.replace("#", " ", 1).partition("#")[0]
    return bool(find_action(whole)) or resembles_action(whole) or resembles_house_rule(whole)
