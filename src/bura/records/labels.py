"""What people write around an action in a record: numbers, times, speakers and remarks."""

import re
from typing import NamedTuple

from bura.records.near_misses import mentions_play, resembles_action, resembles_house_rule
from bura.rules.actions import split_kind
from bura.rules.text import INVISIBLE, fold_letters, trim

_LONGEST_LINE = 400  # of an action with all its labels
_LONGEST_SPEAKER = 40

_COUNTED = r"move|turn|step|trick|round|no\.?|ход|взятка|حرکت|نوبت|دست"
_TIME = r"\d{1,2}(?:[:：]\d\d){1,2}(?:[.,]\d{1,3})?(?:\s?[ap]m\b)?"
_GAP = rf"[\s{INVISIBLE}]*"
_LABEL = re.compile(
    rf"""{_GAP}(?:
        [-–—−*•·▪→>.,;:：،)\]|]
      | [(\[] [\d\s.,:/apm-]{{1,30}} [)\]]          # (1), [12:03]
      | \d{{1,4}} [./-] \d\d? [./-] \d{{1,4}} T?    # a date
      | {_TIME} Z?
      | (?:(?:{_COUNTED}) {_GAP} [#№]? | №) {_GAP} \d{{1,4}}
      | \d{{1,4}} (?: [a-c](?=[.)]) | st\b | nd\b | rd\b | th\b | (?!\w) | (?=[a-z]{{4}}) )
      | (?:move|action|ход|حرکت) (?=:)
      | [a-z]\)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_REMARK = re.compile(rf"\([^()]*\)|\[[^\[\]]*\]|\{{[^{{}}]*\}}|//.*|(?<![\w:]){_TIME}")
_COMMENT = re.compile(rf"^(\W*(?:{_COUNTED}) ?#\d)?[^#＃]*", re.IGNORECASE)
_SPEAKER = re.compile(
    r"((?:seat|player|p)[ _-]?\d)(?:\s*[:：–—-]|\s)|([^:：]+)[:：]|([^:：]+?)\s[–—-]\s",
    re.IGNORECASE,
)


class Labelled(NamedTuple):
    speaker: str  # empty if the line names none
    action: str  # as it was typed


def without_comment(line: str) -> str:
    """The `#` of "Move #3" begins none."""
    before = _COMMENT.match(line)
    return before[0] if before else line


def without_numbering(text: str) -> str:
    """Without any bullets, numbers, dates and times at the start."""
    start = 0
    while start < _LONGEST_LINE and (label := _LABEL.match(text, start)):
        start = label.end()
    return trim(text[start:])


def find_action(text: str) -> Labelled | None:
    """The part of a line that begins with an action's verb, if all else on it is only a label."""
    speaker, rest = "", without_numbering(text)
    if len(rest) <= _LONGEST_LINE:
        rest = without_numbering(_REMARK.sub(_drop_remark, rest))
    if not split_kind(rest)[0] and (named := _SPEAKER.match(rest[:_LONGEST_LINE])):
        speaker = trim(named[1] or named[2] or named[3])
        rest = without_numbering(rest[named.end() :])
    if not split_kind(rest)[0] or len(speaker) > _LONGEST_SPEAKER or resembles_action(speaker):
        return None
    return Labelled(speaker, trim(rest, ",;،–—|@-"))


def squash(label: str) -> str:
    """The same for keys or speakers that differ only in case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", fold_letters(label))


def _drop_remark(remark: re.Match[str]) -> str:
    """One that speaks of play may be part of the action, so it stays, to be read or refused."""
    text = remark[0]
    return text if mentions_play(text) or resembles_house_rule(text) else " "
