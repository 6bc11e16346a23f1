"""What is wrong with a record, in the reader's language."""

from bura.cardroom import Refusal
from bura.rules import NotationError, Objection, RecordError
from bura.web.codes import MESSAGES
from bura.web.flaws import flaw_of, values_of
from bura.web.languages import Language, mark


def refusal_of(error: RecordError, language: Language) -> Refusal:
    cause = _cause_of(error, language)
    if error.line is None:
        return Refusal("bad_record", cause=cause)
    return Refusal("bad_record_line", line=error.line, cause=cause)


def _cause_of(error: NotationError, language: Language) -> str:
    if not isinstance(error.code, Objection):
        return flaw_of(error, language)
    values = values_of(error, language)
    why = language.translate(MESSAGES[error.code][1])
    cause = language.translate(mark("“{action}” cannot be played. {why}"), why=why, **values)
    if "typed" in values:
        cause += " " + language.translate(mark("It was typed as “{typed}”."), **values)
    return cause
