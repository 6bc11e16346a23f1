"""Reading rules as people type them: a name, and then options such as `to=7`."""

import re
from typing import Any

from bura.rules.errors import Flaw, NotationError
from bura.rules.presets import LONGEST_MATCH, PRESETS
from bura.rules.text import INVISIBLE, SEPARATORS, as_latin, fold

DEFAULT_GAME = "standard"
WORDS = {"discards": ("hidden", "open"), "bura_wins": ("deal", "trick"), "raises": ("on", "off")}
OPTIONS = ("seats", "discards", "bura_wins", "to", "raises")

_NUMBER = re.compile(r"[0-9]{1,4}")


def read_options(text: str) -> dict[str, Any]:
    """The arguments of `Rules` that the text gives."""
    spaced = " ".join(SEPARATORS.split(re.sub(f"[{INVISIBLE}]", "", text)))
    words = re.sub(r" ?[=＝] ?", "=", spaced).split()
    name = _spelled(words.pop(0), *PRESETS) if words and "=" not in words[0] else DEFAULT_GAME
    check_name(name)
    chosen: dict[str, Any] = {"name": name}
    for word in words:
        typed, _, typed_choice = word.partition("=")
        option = _spelled(typed.replace("-", "_"), *OPTIONS)
        if option not in OPTIONS:
            options = ", ".join(PRESETS[name].options)
            raise NotationError.of(Flaw.UNKNOWN_HOUSE_RULE, typed=word, game=name, options=options)
        check_option(name, option)
        choice = _read_choice(name, option, typed_choice)
        if chosen.setdefault(option, choice) != choice:
            raise NotationError.of(Flaw.HOUSE_RULE_TWICE, key=option)
    return chosen


def check_name(name: str) -> None:
    if name not in PRESETS:
        raise NotationError.of(Flaw.UNKNOWN_RULES, typed=name, games=", ".join(PRESETS))


def check_option(name: str, option: str) -> None:
    if option not in PRESETS[name].options:
        raise NotationError.of(Flaw.NO_SUCH_OPTION, game=name, option=option)


def bad_choice(name: str, option: str, typed: object) -> NotationError:
    if option == "to":
        return NotationError.of(Flaw.TO_OUT_OF_RANGE, most=LONGEST_MATCH, typed=str(typed))
    choices = WORDS.get(option) or tuple(map(str, PRESETS[name].seat_counts))
    return NotationError.of(
        Flaw.UNKNOWN_CHOICE,
        option=option,
        either=" or ".join(choices),
        choices=" / ".join(choices),  # for translations
        typed=str(typed),
    )


def _read_choice(name: str, option: str, typed: str) -> str | int:
    if option not in WORDS and _NUMBER.fullmatch(fold(typed)):
        return int(fold(typed))
    word = _spelled(typed, *WORDS.get(option, ()))
    if word not in WORDS.get(option, ()):
        raise bad_choice(name, option, typed)
    return word == "on" if option == "raises" else word


def _spelled(typed: str, *known: str) -> str:
    """The known word that was typed, or else the text as it is, for the error to quote."""
    word = as_latin(fold(typed))
    return word if word in known else typed
