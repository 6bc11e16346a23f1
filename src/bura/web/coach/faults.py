"""What is wrong with a record, in the reader's language."""

import re

from bura.cardroom import Refusal
from bura.coach.pasted import Fault
from bura.web.languages import Language, mark
from bura.web.refusals import MESSAGES

# The rules give their causes in English alone, so the usual ones are known by their wording.
_CAUSES = {
    r"there is no 'Deck:' line": mark("It has no “Deck:” line, so it is not a Bura record."),
    r"a record has at most (?P<text>\d+) lines": mark("It has more than {text} lines."),
    r"the file is damaged": mark("The file is damaged, or is not text."),
    r".(?P<text>.*). is not a card": mark(
        "“{text}” is not a card. Write a rank and a suit, as in As or 10♥."
    ),
    r".(?P<text>.*). is not an action": mark(
        "“{text}” is not an action. Begin with lead, beat, discard, molodka, claim or pass."
    ),
    r".(?P<text>.*). needs cards": mark("“{text}” needs cards after it."),
    r".(?P<text>.*). takes no cards": mark("“{text}” takes no cards."),
    r".(?P<text>.*). names a card twice": mark("“{text}” names a card twice."),
    r"(?P<text>\S+) is given twice": mark("“{text}” is given twice."),
    r"a deck has .* repeats (?P<text>.*) and lacks (?P<lacking>.*)": mark(
        "The deck repeats {text} and lacks {lacking}."
    ),
    r"a deck has .* repeats (?P<text>.*)": mark("The deck repeats {text}."),
    r"a deck has .* lacks (?P<text>.*)": mark("The deck lacks {text}."),
    r"this release reads format": mark("It is in a format that this site does not know."),
    r".*(house rule|rules|bura_wins)": MESSAGES["bad_rules"][1],
}


def refusal_of(fault: Fault, language: Language) -> Refusal:
    cause = _cause(fault, language)
    if fault.line is None:
        return Refusal("bad_record", cause=cause)
    return Refusal("bad_record_line", line=fault.line, cause=cause)


def _cause(fault: Fault, language: Language) -> str:
    if fault.objection:
        why = language.translate(MESSAGES[fault.objection][1])
        action = _set_apart(fault.action or "", language)
        return language.translate(
            mark("“{action}” cannot be played. {why}"), action=action, why=why
        )
    for pattern, message in _CAUSES.items():
        if found := re.match(pattern, fault.cause):
            parts = {name: _set_apart(text, language) for name, text in found.groupdict().items()}
            return language.translate(message, **parts)
    return _set_apart(fault.cause, language)


def _set_apart(text: str, language: Language) -> str:
    """Keep Latin text in its order inside a right-to-left sentence."""
    return f"\u2066{text}\u2069" if language.direction == "rtl" else text
