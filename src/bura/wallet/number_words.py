"""Numbers below a thousand in Persian, English and Russian words, as dictation types them."""

import re

_UNITS = (
    "یک|یه دو سه چهار پنج شش|شیش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده|پونزده "
    "شانزده|شونزده هفده هجده|هیجده نوزده",
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    "один|одна|одну два|две три четыре пять шесть семь восемь девять десять одиннадцать двенадцать "
    "тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать",
)
_TENS = (
    "بیست سی چهل پنجاه شصت هفتاد هشتاد نود",
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто",
)
_HUNDREDS = (
    "صد|یکصد دویست سیصد چهارصد پانصد|پونصد ششصد|شیشصد هفتصد هشتصد نهصد",
    "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот",
)


def _numbered(languages: tuple[str, ...], first: int, step: int) -> dict[str, int]:
    return {
        spelling: first + place * step
        for words in languages
        for place, word in enumerate(words.split())
        for spelling in word.split("|")
    }


_VALUES = _numbered(_UNITS, 1, 1) | _numbered(_TENS, 20, 10) | _numbered(_HUNDREDS, 100, 100)
_VALUES |= {f"{word} hundred": 100 * n for n, word in enumerate(_UNITS[1].split()[:9], start=1)}
_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))

NUMBER_WORDS = f"(?:{_WORD})(?:(?: ?و ?| and |[ -])(?:{_WORD}))*"


def read_words(text: str) -> int | None:
    """The value of text that matches `NUMBER_WORDS`, if it runs from hundreds to units."""
    total, room = 0, 1_000
    for word in re.findall(_WORD, text):
        value = _VALUES[word]
        if value >= room:
            return None
        total += value
        room = 100 if value >= 100 else 10 if value >= 20 else 0
    return total
