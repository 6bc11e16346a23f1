"""Stakes, read as people type them in Persian, English and Russian."""

import re
import unicodedata

from bura.wallet.amount import Amount

LEAST_STAKE = Amount(4_300_00)
MOST_STAKE = Amount(44_249_980_53)

_LONGEST_TEXT = 100

_RIALS_IN = {
    1: r"ریال|﷼|irr|rls|riy?als?|риал(?:а|ов)?",
    10: r"تومان|تومن|irt|tomans?|т[уо]ман(?:а|ов)?",
}
_SCALES = {
    1_000: r"هزار|thousand|k|к|тыс(?:яч[аи]?|\.)?",
    1_000_000: r"میلیون|ملیون|million|mln|m|млн\.?|миллион(?:а|ов)?",
}
# Arabic keyboards give their own yeh, and people group digits with whatever is at hand.
# Not NFKC, which would turn a superscript into a digit that nobody meant.
_SPELLINGS = str.maketrans("يى٬،，٫．’", "یی,,,..'")

_TERM = re.compile(
    rf"(?P<number>\d(?:[\d,./' ]*\d)?) ?(?P<scale>{'|'.join(_SCALES.values())})? ?(?:و |and )?"
)
_NUMBER = re.compile(
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<group>[,./' ])\d{3}(?:(?P=group)\d{3})*)"
    r"(?:(?P<point>[,./])(?P<fraction>\d{1,2}))?"
)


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
    usual_rials = 10 if in_tomans else 1
    hundredths = _read(_plain(typed), usual_rials) if len(typed) <= _LONGEST_TEXT else None
    if hundredths is None:
        raise StakeError(
            "bad_amount", f"{typed[:40]!r} is not an amount: write it like 4300 or 4,300.50"
        )
    stake = Amount(hundredths)
    if stake < LEAST_STAKE:
        raise StakeError("stake_too_low", f"the least stake is {LEAST_STAKE} rials")
    if stake > MOST_STAKE:
        raise StakeError("stake_too_high", f"the most that can be staked is {MOST_STAKE} rials")
    return stake


def _plain(typed: str) -> str:
    text = "".join(
        str(unicodedata.decimal(character, character))
        for character in typed
        if unicodedata.category(character) != "Cf"
    )
    return " ".join(text.lower().translate(_SPELLINGS).split())


def _read(text: str, usual_rials: int) -> int | None:
    for rials, unit in _RIALS_IN.items():
        named = re.fullmatch(rf"(?:{unit}) ?(.+)|(.+?) ?(?:{unit})", text)
        if named:
            hundredths = _read_sum(named[1] or named[2])
            return None if hundredths is None else hundredths * rials
    hundredths = _read_sum(text)
    return None if hundredths is None else hundredths * usual_rials


def _read_sum(text: str) -> int | None:
    """Terms from large to small, as in «۲ میلیون و ۵۰۰ هزار»."""
    total, position, last_scale = 0, 0, None
    while term := _TERM.match(text, position):
        scale = next(
            (s for s, word in _SCALES.items() if re.fullmatch(word, term["scale"] or "")), 1
        )
        hundredths = _read_number(term["number"], is_scaled=scale > 1)
        if hundredths is None:
            return None
        # «۲ میلیون و ۵۰۰» is said for 2,500,000 as often as for 2,000,500.
        if last_scale and (scale * 1_000 != last_scale or hundredths >= 1_000_00):
            return None
        total, position, last_scale = total + hundredths * scale, term.end(), scale
    return total if text and position == len(text) else None


def _read_number(text: str, *, is_scaled: bool) -> int | None:
    number = _NUMBER.fullmatch(text)
    if number is None or (number["point"] and number["point"] == number["group"]):
        return None
    # "1.500 million" could be one and a half million, or fifteen hundred of them.
    if is_scaled and number["group"] in (",", ".", "/"):
        return None
    whole = int(re.sub(r"\D", "", number["whole"]))
    return whole * 100 + int((number["fraction"] or "").ljust(2, "0"))
