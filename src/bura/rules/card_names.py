"""What people call cards in English, Russian and Persian, and the notation that each name means."""

import re
from functools import cache

from bura.rules.errors import Flaw, NotationError
from bura.rules.text import fold_letters

# One character each, so that they may be run together: TsAs, 10♠, Дб. Among them are the Cyrillic
# letters that look like Latin ones, except that Т is the ace (туз), and as a suit, clubs (трефы).
_RANK_SIGNS = {
    **{digit: digit for digit in "6789"},
    "J": "jјв",
    "Q": "qԛд",
    "K": "kк",
    "T": "t",
    "A": "aат",
}
_SUIT_SIGNS = {"c": "c♣♧стк", "d": "d♦♢ԁб", "h": "h♥♡❤һч", "s": "s♠♤ѕп"}
_RUSSIAN_SUITS, _LATIN_SUITS = "ткбчп", "cdhsсԁһѕ"

_NOUN, _ADJECTIVE = "(?:а|у|и|ой)", "(?:ый|ая|ую|ой|ого|ым|ые)"
_RANK_WORDS = {
    "6": f"six(?:es)?|шестерк{_NOUN}|шесть|شی?ش(?:لو)?",
    "7": f"sevens?|семерк{_NOUN}|семь|هفت(?:لو)?",
    "8": f"eights?|восьмерк{_NOUN}|восемь|هشت(?:لو)?",
    "9": f"nines?|девятк{_NOUN}|девять|نه(?:لو)?",
    "J": "jacks?|валет(?:а|ом)?|вальт(?:а|ом)|سرباز",
    "Q": "queens?|дам(?:а|у|ы|ой)|بیبی",
    "K": "kings?|корол(?:ь|я|ем)|شاه",
    "T": f"10|tens?|десятк{_NOUN}|десять|ده(?:لو)?",
    "A": "aces?|туз(?:а|ом)?|آس|اس|تک",
}
_SUIT_WORDS = {
    "c": f"clubs?|треф[ыа]?|крест(?:и|ей)|(?:треф|крест)ов{_ADJECTIVE}|گشنیز|خاج",
    "d": f"diamonds?|буб(?:ны|на|ен|и|ей)|бубнов{_ADJECTIVE}|خشت",
    "h": f"hearts?|черв(?:и|ы|а|ей)?|черв(?:ов|онн){_ADJECTIVE}|دل",
    "s": f"spades?|пик(?:и|а|ей)?|вин(?:и|ей)|пиков{_ADJECTIVE}|پیک",
}

_RANKS = {sign: rank for rank, signs in _RANK_SIGNS.items() for sign in signs}
_SUITS = {sign: suit for suit, signs in _SUIT_SIGNS.items() for sign in signs}
_RANK_WORD = re.compile("|".join(f"({words})" for words in _RANK_WORDS.values()))
_SUIT_WORD = re.compile("|".join(f"({words})" for words in _SUIT_WORDS.values()))
# Persian is often typed with no space, or with only a non-joiner, between two words.
_JOINED = re.compile(
    f"([6-9]|{'|'.join(_RANK_WORDS.values())})({'|'.join(_SUIT_WORDS.values())}|[♣♦♥♠])"
)
# The queen is often typed as two words. A dash parts two words, unless it is a minus sign.
_WORD = re.compile(r"ب[یي] ب[یي]|(?:(?<!\S)-(?=\d))?[^\s,;،؛٬，；+&/|–—-]+")
_RANK = f"(?:{'|'.join(_RANK_WORDS.values())}|[{''.join(_RANKS)}])"
_SUIT = f"(?:{'|'.join(_SUIT_WORDS.values())}|[{''.join(_SUITS)}])"
# For finding cards in prose, whose words have been folded and set one space apart.
CARDS_IN_PROSE = re.compile(
    rf"(?<!\S)(?![^\W\d] [^\W\d](?!\S))"  # two lone letters are words
    rf"(?:(?:{_RANK}{_SUIT}){{1,3}}|{_RANK} (?:of )?{_SUIT}"
    rf"|(?![{_RUSSIAN_SUITS}] ){_SUIT} ?{_RANK})(?!\S)"
)
_LINKS = ("", "of", "and", "и", "و", "لو")


def rank_named(word: str) -> str | None:
    """The letter of the rank that one word or sign names."""
    return _named(word, _RANKS, _RANK_WORD, "".join(_RANK_WORDS))


def suit_named(word: str) -> str | None:
    return _named(word, _SUITS, _SUIT_WORD, "".join(_SUIT_WORDS))


def split_words(text: str) -> list[str]:
    """The words that may name cards, as they were typed."""
    return [word for word in _WORD.findall(text) if _plain(word) not in _LINKS]


def read_names(text: str) -> list[str]:
    """Each card of the text in notation, such as `As`."""
    words, names = split_words(text)[::-1], []
    in_one_word = cache(_in_one_word)
    while words:
        word = words.pop()
        if found := in_one_word(word):
            names += found
        elif words and (name := _in_two_words(word, words[-1])):
            names.append(name)
            words.pop()
        else:
            raise NotationError.of(Flaw.NOT_A_CARD, typed=word)
    return names


def _plain(word: str) -> str:
    return fold_letters(word).replace(" ", "")


def _named(word: str, signs: dict[str, str], words: re.Pattern[str], letters: str) -> str | None:
    found = words.fullmatch(plain := _plain(word))
    return letters[found.lastindex - 1] if found and found.lastindex else signs.get(plain)


def _in_one_word(word: str) -> list[str]:
    plain = _plain(word)
    if joined := _JOINED.fullmatch(plain):
        pairs = [(joined[1], joined[2])]
    else:
        pairs = re.findall("(10|.)(10|.|$)", plain)
    names = {pair: _either_way(*pair, typed=word) or "" for pair in set(pairs)}
    return [names[pair] for pair in pairs] if all(names.values()) else []


def _in_two_words(first: str, second: str) -> str | None:
    return _either_way(_plain(first), _plain(second), typed=f"{first} {second}")


def _either_way(first: str, second: str, typed: str) -> str | None:
    # Right-to-left editors often put the suit first, and so does «пиковая дама».
    is_reversed = first not in _RUSSIAN_SUITS and suit_named(first)
    rank, suit = (second, first) if is_reversed else (first, second)
    rank_letter, suit_letter = rank_named(rank), suit_named(suit)
    if not (rank_letter and suit_letter):
        return None
    is_russian_suit = suit in _RUSSIAN_SUITS or re.fullmatch("[а-я]{3,}", suit)
    if (rank == "т" and suit in _LATIN_SUITS) or (rank == "t" and is_russian_suit):
        raise NotationError.of(Flaw.ACE_OR_TEN, typed=typed)
    return rank_letter + suit_letter
