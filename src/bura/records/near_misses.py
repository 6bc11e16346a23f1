"""Whether a line that cannot be read was meant as an action or a house rule.

Such a line must not pass for a title or an unknown key, or the record would be another game.
"""

import re
from collections.abc import Iterable, Iterator

from bura.rules.actions import CALLS, KINDS_WITH_CARDS, ActionKind
from bura.rules.card_names import CARDS_IN_PROSE
from bura.rules.text import as_latin, fold_letters

_WORD = re.compile(r"\w+|[♠-♧❤]")
_LONGEST_WORD = 24
_ENDINGS = re.compile(r"(?<=...)(?:e?s|ed|ing)$")

# The verbs of other languages, and English ones that notation lacks.
_OTHER_PLAYS = re.compile(
    r"(?:play|cover|throw|drop)(?:s|ed)?|threw"
    r"|(?:(?:по|с|за)?хо(?:д|жу)|(?:по|от)?б(?:ит|ил|ь[юе])|(?:по)?кро[юе]|ски[дн]|сбр[ао])\w*"
    r"|(?:می)?ز[دن][مند]?|رد|بازی|انداخت\w*"
)
_OTHER_CALLS = re.compile(r"вскр\w+|пас(?:ую|ует)?|молодк\w|اعلام|پاس|مولودکا")
_OTHER_RAISES = re.compile(
    r"davi|se|chari|panji|shashi|doubles?|дави|подн[яи]\w+|прин[яи]\w+|отказ\w*|قبول|بالا|جا"
)
_GLUED_VERB = re.compile(rf"\b(?:{'|'.join(KINDS_WITH_CARDS)})(?=[\djqkta])", re.IGNORECASE)
_BEFORE_CARD = re.compile(r"(\S+) (?:(?:the|with) )?$")
_ENGLISH_WORDS = ("as", "ad", "ah", "ha")  # each is also a card

_RULE_KEY = re.compile(
    r"(?:house|table|game)?rules?|(?:домашн\w\w)?правил[ао]\w*|(?:قانون|قوانین)\w*"
)
_RULE_VALUES = ("standard", "trick", "deal")


class _Spelling:
    """Some words, and their typos: a letter added, dropped, changed or out of place."""

    def __init__(self, *words: str) -> None:
        self._variants = {variant for word in words for variant in _shortened(word)}
        self._lengths = range(min(map(len, words)) - 1, max(map(len, words)) + len("ing") + 1)

    def is_near(self, word: str) -> bool:
        if len(word) not in self._lengths:
            return False
        latin = as_latin(word)
        return _ENDINGS.sub("", latin) in self._variants or not self._variants.isdisjoint(
            _shortened(latin)
        )


def _shortened(word: str) -> Iterable[str]:
    return (word[:cut] + word[cut + 1 :] for cut in range(len(word) + 1))


_PLAYS = _Spelling(*KINDS_WITH_CARDS)
_CALLS = _Spelling(*(kind for kind in ActionKind if kind not in (*KINDS_WITH_CARDS, *CALLS)))
_RAISES = _Spelling(*CALLS)
_RULES = _Spelling("rules", "houserules")
_BURA_WINS = _Spelling("burawins")


def resembles_action(text: str) -> bool:
    """A verb before a card, anywhere in the text, or nothing but a verb that takes no cards."""
    words = _words(_GLUED_VERB.sub(r"\g<0> ", text))
    if len(words) == 1 and _is_call(words[0]):
        return True
    has_verb = 2 <= len(words) <= 4 and as_latin(words[0]) in KINDS_WITH_CARDS
    if has_verb and all(len(word) <= 2 for word in words[1:]):
        return True  # though no card of it is right
    prose = " ".join(words)
    before_cards = (
        _BEFORE_CARD.search(prose[max(0, start - _LONGEST_WORD) : start]) for start in _cards(prose)
    )
    return any(map(_is_play, {found[1] for found in before_cards if found}))


def resembles_match_play(text: str) -> bool:
    """A word for raising, accepting or folding."""
    words = set(_words(text))
    return any(_RAISES.is_near(word) or _OTHER_RAISES.fullmatch(word) for word in words)


def begins_with_verb(text: str) -> bool:
    return any(map(_is_play, _words(text)[:1]))


def mentions_play(text: str) -> bool:
    """A card, or a verb that needs none. Among actions, that is enough to be a garbled one."""
    words = _words(text)
    return next(_cards(" ".join(words)), None) is not None or any(map(_is_call, set(words)))


def resembles_house_rule(text: str) -> bool:
    plain = as_latin(fold_letters(text))
    words = re.findall(r"[a-z]+", plain)
    says_how = "=" in plain or not set(_RULE_VALUES).isdisjoint(words)
    key, colon, _ = fold_letters(text).partition(":")
    key = "".join(_WORD.findall(key))
    if colon and (_RULE_KEY.fullmatch(key) or _RULE_KEY.fullmatch(as_latin(key))):
        return True
    if says_how and (_RULES.is_near(key) or any(map(_RULES.is_near, words[:1]))):
        return True
    # "Bura wins again" is only a title, unlike "bura_wins" or "Bura wins the trick".
    names = re.findall(r"[a-z]+(?:[_-][a-z]+)?", plain)
    if "=" in plain or "trick" in words or (colon and _BURA_WINS.is_near(key)):
        names += map(str.__add__, words, words[1:])
    return bool(re.search(r"[=:] ?trick\W*$", plain)) or any(
        _BURA_WINS.is_near(re.sub("[_-]", "", name)) for name in set(names)
    )


def _words(text: str) -> list[str]:
    return _WORD.findall(fold_letters(text))


def _is_play(word: str) -> bool:
    return _PLAYS.is_near(word) or bool(_OTHER_PLAYS.fullmatch(word))


def _is_call(word: str) -> bool:
    return _CALLS.is_near(word) or bool(_OTHER_CALLS.fullmatch(word))


def _cards(prose: str) -> Iterator[int]:
    """Where each card begins."""
    for card in CARDS_IN_PROSE.finditer(prose):
        after = card.end() + 1
        is_english = card[0] in _ENGLISH_WORDS and prose[after : after + 1].isalpha()
        if not is_english or CARDS_IN_PROSE.match(prose, after):
            yield card.start()
