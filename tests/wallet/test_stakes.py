import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount, StakeError, parse_stake
from tests.reference import read_lines


def reading(typed):
    try:
        return str(parse_stake(typed))
    except StakeError as error:
        return error.code


@pytest.mark.parametrize("case", read_lines("stakes.jsonl"), ids=lambda case: case["typed"])
def test_every_reference_stake_agrees(case):
    assert reading(case["typed"]) == case.get("stake", case.get("error"))


def test_a_stake_runs_from_4300_to_44249980_53_rials_with_both_ends_included():
    typed = ("4299.99", "4300", "44249980.53", "44249980.54")
    assert list(map(reading, typed)) == ["stake_too_low", "4300.00", typed[2], "stake_too_high"]


@pytest.mark.parametrize(
    ("typed", "stake"),
    [
        ("\t4300\r\n", "4300.00"),
        ("\ufeff4300", "4300.00"),
        ("４３００", "4300.00"),
        ("4\u202f300,5", "4300.50"),
        ("4\u00a0300", "4300.00"),
        ("4'300.25", "4300.25"),
        ("1.234.567,89", "1234567.89"),
        ("IRR 4,300", "4300.00"),
        ("۴۳۰۰﷼", "4300.00"),
        ("٤٣٠٠ ريال", "4300.00"),
        ("4300 Rials", "4300.00"),
        ("4 300 риалов", "4300.00"),
        ("430.05 toman", "4300.50"),
        ("۵۰‌هزار تومن", "500000.00"),
        ("۲ میلیون و ۵۰۰ هزار تومان", "25000000.00"),
        ("۱/۵ میلیون", "1500000.00"),
        ("1,5 млн", "1500000.00"),
        ("50 тыс. туманов", "500000.00"),
        ("50K", "50000.00"),
        ("4.3k", "4300.00"),
        ("1.5kk", "1500000.00"),
        ("2 млн 500 тыс.", "2500000.00"),
        ("2 ляма", "2000000.00"),
        ("۶۰هزارتومن.", "600000.00"),
        ("۲ میلیون و نیم", "2500000.00"),
        ("دو و نیم میلیون تومن", "25000000.00"),
        ("نیم میلیون", "500000.00"),
        ("هزار تومان", "10000.00"),
        ("هزار و پانصد تومان", "15000.00"),
        ("صد و پنجاه هزار", "150000.00"),
        ("دو میلیون و سیصد و بیست و پنج هزار", "2325000.00"),
        ("полтора миллиона", "1500000.00"),
        ("полмиллиона", "500000.00"),
        ("2 с половиной миллиона", "2500000.00"),
        ("двести пятьдесят тысяч", "250000.00"),
        ("half a million", "500000.00"),
        ("a hundred and twenty-five thousand", "125000.00"),
        ("50.000 toman", "500000.00"),
    ],
)
def test_a_stake_reads_as_people_type_it(typed, stake):
    assert reading(typed) == stake


@pytest.mark.parametrize(
    "typed",
    [
        *("۲ میلیون و ۵۰۰", "1.500 million", "4,300,50", "4.300.50", "43 00", "5000 6000"),
        *("4300 USD", "$4300", "4300 ₽", "430 toman rial", "5000-6000", "(5000)", "−5000"),
        *("4300²", "½ million", "0x10cc", "4_300", "inf", "rial", "k", "4300\0", "9" * 5000),
        *("سی صد هزار", "ten five thousand", "five 000", "۵۰۰۰ و نیم", "1.5 and a half million"),
        *("50 т", "5000 و", "5000..", "5000,000 toman", "430.055 toman", "۴۳۰٫۰۵۵ تومان"),
        *("4,424,998.053", "4300.0551 toman", "1,500.000 toman", "2 mm", "1m5"),
    ],
    ids=lambda typed: ascii(typed[:20]),
)
def test_an_amount_that_could_be_misread_is_refused(typed):
    assert reading(typed) == "bad_amount"


@given(
    st.integers(LEAST_STAKE.hundredths, MOST_STAKE.hundredths),
    st.sampled_from([",.", ".,", " ,", "٬٫", "،/", "'."]),
    st.sampled_from(["0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩"]),
)
def test_every_stake_reads_back_exactly_in_every_style(hundredths, marks, digits):
    english = f"{hundredths // 100:,}.{hundredths % 100:02}"
    typed = english.translate(str.maketrans(",.0123456789", marks + digits))
    assert parse_stake(typed) == parse_stake(str(Amount(hundredths))) == Amount(hundredths)


@given(st.text() | st.text("0123456789۴۵,./' km"))
def test_any_text_is_a_stake_in_range_or_a_refusal_with_a_code(typed):
    found = reading(typed)
    if found not in ("bad_amount", "stake_too_low", "stake_too_high"):
        assert LEAST_STAKE <= parse_stake(found) <= MOST_STAKE


def test_a_refusal_is_a_value_error_that_names_the_limit():
    with pytest.raises(ValueError, match=r"^the least stake is 4300\.00 rials$"):
        parse_stake("100")


def test_text_with_no_unit_can_be_read_as_tomans_and_a_named_unit_still_wins():
    assert str(parse_stake("60,000", in_tomans=True)) == "600000.00"
    assert str(parse_stake("60,000 rials", in_tomans=True)) == "60000.00"


@pytest.mark.parametrize(
    ("typed", "stake"),
    [
        ("4,424,998.053", "44249980.53"),
        ("4 424 998,053", "44249980.53"),
        ("4424998.053", "44249980.53"),
        ("1,000.050", "10000.50"),
        ("430,055", "4300550.00"),
        ("4.305", "43050.00"),
    ],
)
def test_tomans_have_three_decimals_where_those_cannot_be_thousands(typed, stake):
    assert str(parse_stake(typed, in_tomans=True)) == stake


@pytest.mark.parametrize("typed", ["1 млрд", "یک میلیارد", "2 billion", "1ккк"])
def test_a_billion_is_too_high_and_not_unreadable(typed):
    assert reading(typed) == "stake_too_high"
