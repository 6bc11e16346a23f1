"""Checking that whoever a record says is acting is the one whose turn it is."""

import re
from collections.abc import Mapping

from bura.records.labels import squash
from bura.rules.errors import Flaw, NotationError

_SEAT = re.compile(r"(?:seat|место|صندلی)([0-3])")
_NUMBERED = re.compile(r"(?:seat|player|p|место|игрок|صندلی|بازیکن)\d")
_PRONOUNS = (
    *("me", "i", "you", "he", "him", "she", "her", "they", "them", "opponent", "computer"),
    *("я", "ты", "вы", "он", "она", "соперник", "من", "تو", "شما", "او", "حریف"),
)


def is_pronoun(label: str) -> bool:
    return squash(label) in _PRONOUNS


class Speakers:
    """Each speaker keeps to one seat, so a line that is missing or out of place shows."""

    def __init__(self, fields: Mapping[str, str], seats: int) -> None:
        names = [squash(fields.get(f"Player-{seat}", "")) for seat in range(seats)]
        self._seats = {name: seat for seat, name in enumerate(names) if names.count(name) == 1}
        self._players = set(names) - {""}
        self._strangers: dict[int, str] = {}

    def is_player(self, speaker: str) -> bool:
        """Whether the label is surely a player's, and not a key such as `Reason`."""
        label = squash(speaker)
        return label in self._players or is_pronoun(label) or bool(_NUMBERED.fullmatch(label))

    def check(self, speaker: str, turn: int) -> None:
        label = squash(speaker)
        named = _SEAT.fullmatch(label)
        seat = int(named[1]) if named else self._seats.setdefault(label, turn)
        is_third = not self.is_player(speaker) and self._strangers.setdefault(turn, label) != label
        if seat != turn or is_third:
            raise NotationError.of(Flaw.WRONG_SPEAKER, typed=speaker, seat=turn)
