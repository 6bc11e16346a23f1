"""Why typed rules or a record cannot be read, in the reader's language."""

import unicodedata

from bura.rules import NotationError
from bura.rules.errors import Flaw
from bura.web.languages import Language, mark

_DAMAGED = mark("The file is damaged, or is not text.")
_NOT_A_CARD = mark("“{typed}” is not a card. Write a rank and a suit, as in As or 10♥.")
_GIVEN_TWICE = mark("“{key}” is given twice.")


CAUSES: dict[str, str] = {
    Flaw.UNREADABLE: _DAMAGED,
    Flaw.NOT_A_CARD: _NOT_A_CARD,
    Flaw.NOT_ONE_CARD: _NOT_A_CARD,
    Flaw.ACE_OR_TEN: mark(
        "“{typed}” mixes alphabets, so it could be the ace or the ten. Write “A” or “10”."
    ),
    Flaw.NOT_AN_ACTION: mark(
        "“{typed}” is not an action. Begin with lead, beat, discard, molodka, claim, pass, "
        "raise, accept or fold."
    ),
    Flaw.NEEDS_CARDS: mark("“{kind}” needs cards after it."),
    Flaw.TAKES_NO_CARDS: mark("“{kind}” takes no cards."),
    Flaw.CARD_TWICE: mark("“{typed}” names a card twice."),
    Flaw.UNKNOWN_RULES: mark("There is no game “{typed}”. Choose from: {games}."),
    Flaw.UNKNOWN_HOUSE_RULE: mark("“{typed}” is not an option of {game}. Choose from: {options}."),
    Flaw.NO_SUCH_OPTION: mark("The game {game} has no option “{option}”."),
    Flaw.UNKNOWN_CHOICE: mark("The option {option} cannot be “{typed}”. Choose from: {choices}."),
    Flaw.TO_OUT_OF_RANGE: mark(
        "The option “to” is a whole number from 1 to {most}, not “{typed}”."
    ),
    Flaw.HOUSE_RULE_TWICE: _GIVEN_TWICE,
    Flaw.DECK_REPEATS: mark("The deck repeats {repeated}."),
    Flaw.DECK_LACKS: mark("The deck lacks {missing}."),
    Flaw.DECK_REPEATS_AND_LACKS: mark("The deck repeats {repeated} and lacks {missing}."),
    Flaw.WRONG_PACK: mark("The deck is from another pack: {game} has no {foreign}."),
    Flaw.MISSING_DECK: mark("The deck of deal {number} is missing before this action."),
    Flaw.DECK_TOO_SOON: mark("This deck is extra, or actions are missing: the deal is not over."),
    Flaw.EXTRA_DECK: mark("This deck is extra: the match is over."),
    Flaw.WRONG_FORMAT: mark("Format 1 holds only a single deal of standard. Write “Format: 2”."),
    Flaw.BAD_LEADER: mark("“Leader” is a seat from 0 to {last}, not “{typed}”."),
    Flaw.TOO_LARGE: mark("A record may be at most 1 MiB."),
    Flaw.TOO_MANY_LINES: mark("It has more than {most} lines."),
    Flaw.DAMAGED: _DAMAGED,
    Flaw.UNKNOWN_FORMAT: mark("It is in a format that this site does not know: “{typed}”."),
    Flaw.NO_DECK: mark("It has no “Deck:” line, so it is not a Bura record."),
    Flaw.KEY_TWICE: _GIVEN_TWICE,
    Flaw.STRAY_HOUSE_RULE: mark(
        "“{typed}” looks like a house rule. Write it as “Rules: standard bura_wins=trick”."
    ),
    Flaw.ACTION_OR_NOTE: mark(
        "“{typed}” could be an action or a note. "
        "Write an action alone on its line, and put # and a space before a note."
    ),
    Flaw.WRONG_SPEAKER: mark("“{typed}” is not the one to act here. It is seat {seat}’s turn."),
    Flaw.NOT_ONE_LINE: _DAMAGED,
}


def flaw_of(error: NotationError, language: Language) -> str:
    return language.translate(CAUSES[error.code], **values_of(error, language))


def values_of(error: NotationError, language: Language) -> dict[str, str | int]:
    return {
        name: set_apart(value, language) if isinstance(value, str) else value
        for name, value in error.values.items()
    }


def set_apart(text: str, language: Language) -> str:
    """Keep text in the order that it has in the record, whichever way the sentence runs."""
    has_rtl = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return f"\u2066{text}\u2069" if has_rtl or language.direction == "rtl" else text
