"""Stakes, read as people type them in Persian, English and Russian."""

import re
import unicodedata
from fractions import Fraction

from bura.wallet.amount import Amount
from bura.wallet.number_words import NUMBER_WORDS, read_words

LEAST_STAKE = Amount(4_300_00)
MOST_STAKE = Amount(44_249_980_53)

_LONGEST_TEXT = 100
_TOMAN = 10

_RIALS_IN = {
    1: r"ریال|﷼|irr|rls|riy?als?|риал(?:а|ов|ы)?",
    _TOMAN: r"توم[او]?ن|تمن|ت|irt|t[ou]mans?|т[уо]ман(?:а|ов|ы)?",
}
_SCALES = {
    10**3: r"هزار|thousands?|k|к|тыс(?:яч[аиу]?|\.)?|тыщ[аиу]?",
    10**6: r"می?لی?ون|م|millions?|mln|mil|m|kk|м|кк|млн\.?|миллион(?:а|ов)?|лям(?:а|ов)?",
    10**9: r"می?لیارد|billions?|bn|kkk|ккк|млрд\.?|миллиард(?:а|ов)?",
}
# Arabic keyboards give their own yeh, and people group digits with whatever is at hand.
# Not NFKC, which would turn a superscript into a digit that nobody meant.
_SPELLINGS = str.maketrans("يىكё٬،，٫．’", "ییکе,,,..'")

_SCALE = rf"(?:{'|'.join(_SCALES.values())})(?=و|[\W\d]|$)"
_AND_A_HALF = r" ?(?:و ?نیم|and a half|с половиной)"
# Each of these is said without its count.
_IDIOMS = (
    (r"^полтор[аы] ", "1.5 "),
    (r"^(?:نیم|half a|half|пол) ?", "0.5 "),
    (r"^(?:a )?(?=hundred|thousand|million|billion)", "one "),
    (r"^(?=هزار|тысяч|тыщ|миллион|миллиард)", "1 "),
)
_TERM = re.compile(
    rf"(?:(?P<digits>\d(?:[\d,./' ]*\d)?)|(?P<words>{NUMBER_WORDS}))(?P<half>{_AND_A_HALF})?"
    rf" ?(?:(?P<scale>{_SCALE})(?P<half_after>{_AND_A_HALF}$)?)? ?(?:(?:و ?|and |и )(?=.))?"
)
_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[,./' ])\d{3}(?:(?P=group)\d{3})*|\d+)"
    r"(?:(?P<point>[,./])(?P<fraction>\d{1,3}))?"
)
# 430.055 tomans is a stake whether the point marks thousands or decimals.
_TWO_STAKES = re.compile(r"(?:4[3-9]|[5-9]\d)\d\.\d\d[1-9]")


class StakeError(ValueError):
    """Text that is not a stake. `code` is `bad_amount`, `stake_too_low` or `stake_too_high`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def parse_stake(typed: str, *, in_tomans: bool = False) -> Amount:
    """The stake that the text names: `4,300`, `۴۳۰۰/۵۰`, `۵۰ هزار تومان`, `1,5 млн`.

    Text that names no unit is in rials, or with `in_tomans` in tomans.
    """
    stake = read_amount(typed, in_tomans=in_tomans)
    if stake < LEAST_STAKE:
        raise StakeError("stake_too_low", f"the least stake is {LEAST_STAKE} rials")
    if stake > MOST_STAKE:
        raise StakeError("stake_too_high", f"the most that can be staked is {MOST_STAKE} rials")
    return stake


def read_amount(typed: str, *, in_tomans: bool = False) -> Amount:
    """The same without a stake's limits."""
    usual_rials = _TOMAN if in_tomans else 1
    hundredths = _read(_plain(typed), usual_rials) if len(typed) <= _LONGEST_TEXT else None
    if hundredths is None:
        raise StakeError(
            "bad_amount",
            f"{typed[:40]!r} is not an amount: write it in digits, like 4300 or 4,300.50",
        )
    return Amount(hundredths)


def _plain(typed: str) -> str:
    text = "".join(
        str(unicodedata.decimal(character, character))
        for character in typed
        if unicodedata.category(character) != "Cf"
    )
    return " ".join(text.lower().translate(_SPELLINGS).split()).removesuffix(".").rstrip()


def _read(text: str, usual_rials: int) -> int | None:
    for rials, unit in _RIALS_IN.items():
        if named := re.fullmatch(rf"(?:{unit}) ?(.+)|(.+?) ?(?:{unit})", text):
            return _read_sum(named[1] or named[2], rials)
    return _read_sum(text, usual_rials)


def _read_sum(text: str, rials: int) -> int | None:
    """Hundredths of a rial, from terms that run large to small: «۲ میلیون و ۵۰۰ هزار»."""
    if rials == _TOMAN and _TWO_STAKES.fullmatch(text):
        return None
    for idiom, meaning in _IDIOMS:
        text = re.sub(idiom, meaning, text)
    total, position, last_scale = Fraction(), 0, None
    while term := _TERM.match(text, position):
        scale = next(
            (s for s, word in _SCALES.items() if re.fullmatch(word, term["scale"] or "")), 1
        )
        count = _read_count(term, scale, rials)
        if count is None:
            return None
        # «۲ میلیون و ۵۰۰» is said for 2,500,000 as often as for 2,000,500.
        if last_scale and (scale * 1_000 != last_scale or count >= 1_000):
            return None
        total, position, last_scale = total + count * scale, term.end(), scale
    return int(total * rials * 100) if text and position == len(text) else None


def _read_count(term: re.Match[str], scale: int, rials: int) -> Fraction | None:
    if term["words"]:
        spelled = read_words(term["words"])
        count = None if spelled is None else Fraction(spelled)
    else:
        count = _read_number(term["digits"], is_scaled=scale > 1, is_tomans=rials == _TOMAN)
    halves = bool(term["half"]) + bool(term["half_after"])
    if count is None or not halves:
        return count
    # «۵۰۰۰ و نیم» may be half a rial more, or half a thousand.
    return count + Fraction(1, 2) if halves == count.denominator == 1 and scale > 1 else None


def _read_number(text: str, *, is_scaled: bool, is_tomans: bool) -> Fraction | None:
    number = _NUMBER.fullmatch(text)
    if number is None or (number["point"] and number["point"] == number["group"]):
        return None
    # "1.500 million" could be one and a half million, or fifteen hundred of them.
    if is_scaled and number["group"] in (",", ".", "/"):
        return None
    # A hundredth of a rial is a thousandth of a toman, but 5000,000 only lacks a separator.
    fraction = number["fraction"] or ""
    is_round = fraction.endswith("00" if number["group"] else "0")
    if len(fraction) == 3 and (is_scaled or is_round or not is_tomans):
        return None
    return Fraction(int(re.sub(r"\D", "", text)), 10 ** len(fraction))
