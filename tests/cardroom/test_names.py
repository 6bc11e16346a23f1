import pytest

from bura.cardroom import Refusal
from bura.cardroom.people import names
from bura.store import accounts
from bura.web.languages import LANGUAGES
from tests.club import sign_in
from tests.site import ok


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Mary   Ann ", "Mary Ann"),
        ("Ｗｉｄｅ", "Wide"),
        ("Jose\u0301", "José"),
        ("Андрей_7", "Андрей_7"),
        ("علي كريمي٤", "علی کریمی۴"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("آرش", "آرش"),
        ("مُحَمَّـــد", "محمد"),
        ("\u202eevil\u202c", "evil"),
        ("\u200fمینا\u200c", "مینا"),
        ("م.  بهار", "م. بهار"),
        ("А. С. Белых", "А. С. Белых"),
        ("Sara K.", "Sara K."),
        ("O’Neil", "O’Neil"),
        ("خانهٔ سبز", "خانهٔ سبز"),
        ("خانهِٔٔ سبز", "خانهٔ سبز"),
        ("حتماً", "حتماً"),
        ("Bob\u0654", "Bob"),
    ],
)
def test_a_name_is_shown_tidied(typed, shown):
    assert names.clean(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "a",
        "a" * 25,
        "<b>x</b>",
        "=1+1",
        "-ab",
        "@ab",
        "1up",
        "a#b",
        "a.",
        "a..b",
        "a . b",
        "a\0b",
        "a/b",
        "Pаul",
        "aب",
        "ᴀᴅ",
        "a\ud800",
    ],
    ids=ascii,
)
def test_markup_formulas_and_mixed_alphabets_are_not_names(typed):
    with pytest.raises(Refusal, match="bad_name"):
        names.clean(typed)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Pocca", "Росса"),
        ("BOT", "ВОТ"),
        ("Ali", "AIi"),
        ("Bob", "b0b"),
        ("Sam", "Sarn"),
        ("Mary Ann", "mary_ann"),
        ("Пётр", "Петр"),
        ("علی", "علي"),
        ("کاوه", "كاوة"),
        ("آرش۱", "ارش1"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_spellings_that_look_alike_are_one_name(first, second):
    assert names.key_of(names.clean(first)) == names.key_of(names.clean(second))


@pytest.mark.parametrize(
    ("typed", "key"),
    [("خانهٔ سبز", "خانهسبز"), ("خانۀ سبز", "خانهسبز"), ("حتماً", "حتما"), ("م. بهار", "مبهار")],
)
def test_marks_and_full_stops_are_no_part_of_the_key_that_accounts_are_stored_under(typed, key):
    assert names.key_of(names.clean(typed)) == names.key_of(typed) == key


def test_different_names_stay_different():
    different = [
        "Sara",
        "Sarah",
        "Сара",
        "سارا",
        "ساره",
        "Nina",
        "Mina",
        "مینا",
        "نینا",
        "Ali2",
        "Ali3",
    ]
    assert len({names.key_of(name) for name in different}) == len(different)


@pytest.mark.parametrize("typed", ["Guest", "c0mputer", "CHAMPION", "مهمان", "Гость"])
def test_the_sites_own_words_are_taken(typed):
    with pytest.raises(Refusal, match="name_taken"):
        names.clean(typed)


@pytest.mark.parametrize("word", ["Novice", "Steady", "Sharp", "Champion", "Computer", "Operator"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_pages_call_the_sites_own_is_taken_in_every_language(word, language):
    with pytest.raises(Refusal, match="name_taken"):
        names.clean(LANGUAGES[language].translate(word))


@pytest.mark.parametrize(
    "typed",
    [
        *("Admin Ali", "ali_admin", "AliAdmin", "adminali", "theadmin", "Adm1n Ali", "A. D. Min"),
        *("Moderator7", "Site Support", "SaraStaff", "Operat0r", "Bura Team"),
        *("champion2", "The Champion", "Champ1on 2", "sharpbot", "Steady v2", "Real2Champion"),
        *("مدیر علی", "مدير سايت", "مدیرسایت", "ادمین۲", "گرداننده رضا", "ربات قهرمان", "قهرمان ۲"),
        *("Админ Иван", "админвася", "Модератор_1", "Чемпион2", "Бот Хитрец", "Команда Бура"),
    ],
)
def test_a_longer_name_that_poses_is_refused(typed):
    with pytest.raises(Refusal, match="name_taken") as refused:
        names.clean(typed)
    assert refused.value.because == "name_reserved"


@pytest.mark.parametrize(
    "typed",
    [
        *("Padmini", "Badminton", "Vladimir", "Stafford", "Tom Sharp", "Sharpe", "Bura King"),
        *("Burak", "Yousef", "Ahmad Mina", "Cooperator", "Ali Bot", "Housein", "Player 123456"),
        *("مهران مدیری", "خادمین", "شادمینا", "قهرمانی", "رضا قهرمان", "شمایل", "بوران"),
        *("Бадминтон", "Владимир", "Буратино", "Модерн", "Гостев", "Вадим Минин"),
    ],
)
def test_an_ordinary_name_that_holds_such_a_word_is_allowed(typed):
    assert names.clean(typed) == typed


def test_an_account_from_before_its_name_was_reserved_signs_in_and_is_found(site):
    player_id, name = site.account("Ali").me()["id"], "Admin Ali"
    with site.database.writing() as connection:
        accounts.change(connection, player_id, name=name, name_key=names.key_of(name))
    ok(sign_in(site, name))
    assert site.guest().offer(invite=name)["invited"] == name
    assert ok(site.guest().get(f"/players/{name}"))["name"] == name
