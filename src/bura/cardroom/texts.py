"""Users' short texts: a token's label, a tournament's name, a notice or a report."""

import unicodedata

_JOINERS = "\u200c\u200d"  # parts of Persian words, and of emoji
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")  # drawn as spaces


def one_line(typed: str) -> str:
    """Without control characters or direction marks, which could disguise the text around it."""
    spaced = " ".join(typed.translate(_BLANKS).split())
    kept = (each for each in spaced if each in _JOINERS or unicodedata.category(each)[0] != "C")
    words = (word.strip(_JOINERS) for word in "".join(kept).split())
    return " ".join(filter(None, words))
