"""Account names: what one may hold, and which spellings count as the same name."""

import re
import unicodedata
from functools import cache

from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts, renames
from bura.store.accounts import Account

SHORTEST, LONGEST = 2, 24

_NON_JOINER = "\u200c"  # an ordinary part of a Persian name
# Most marks are optional, and are dropped. These two are spelling: «خانهٔ سبز», «حتماً».
_SPELLING_MARK = re.compile("(?<=[هی])\u0654|(?<=ا)\u064b")
_ALPHABETS = (
    "A-Za-zÀ-ÖØ-öø-ž",
    "Ѐ-џҐ-ӹ",
    "ء-غف-يپچژڕڤکگڵھۀہۂۆیێےە",
)
# A letter comes first, so that no name can begin a spreadsheet's formula.
_NAME = re.compile(
    "|".join(
        rf"[{letters}](?:(?:\. |[ _.'’{_NON_JOINER}-])?[{letters}0-9۰-۹])*\.?"
        for letters in _ALPHABETS
    )
)
# Arabic keyboards type these for the Persian ones.
_PERSIAN = str.maketrans("يىك٠١٢٣٤٥٦٧٨٩", "ییک۰۱۲۳۴۵۶۷۸۹", "ـ")
# Each group looks alike, in one case or the other, and counts as its first.
_LOOK_ALIKES = (
    *("aа", "bвь", "cс", "dðđ", "eе", "hнһħң", "jј", "kкĸқ", "li1іıӏł", "mм", "o0оøө"),
    *("pр", "sѕ", "tт", "xхҳ", "yуүұ", "3з", "6б", "هةھہە", "یےێ"),
)
_SKELETON = str.maketrans({each: group[0] for group in _LOOK_ALIKES for each in group[1:]})
# No word of a name may be one of these.
_STAFF = (
    "admin admins administration administrator moderator official operator staff support sysadmin "
    "sysop ادمین اپراتور پشتیبان پشتیبانی گرداننده مدیر مدیریت "
    "админ администратор администрация модер модератор оператор поддержка сисадмин техподдержка"
)
# Nor begin or end with one of these. Inside a word they are innocent: Padmini, badminton.
_STAFF_STEMS = "admin moderator админ модератор"
# The site's own words for whoever sits at a table. They are people's names too, as in Tom Sharp,
# so a name poses only if it has nothing else but numbers and trimmings.
_SITE = (
    "bura champion computer guest house novice sharp steady system you "
    "بورا تازه‌کار رایانه زیرک سیستم شما قهرمان کامپیوتر محتاط مهمان "
    "бура вы гость компьютер надёжный новичок система хитрец чемпион"
)
_TRIMMINGS = (
    "ai bot real robot site team the v "
    "اصلی بات تیم ربات رسمی سایت واقعی бот ии команда настоящий официальный робот сайт сайта"
)
_WORD = re.compile(r"\d+|[^\W\d_]+")


def persian_letters(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PERSIAN)


def clean(typed: str) -> str:
    """The name as it will be shown, without direction marks or stray spaces."""
    kept = ""
    for character in persian_letters(typed):
        is_spelling = character == _NON_JOINER or _SPELLING_MARK.search(kept[-1:] + character)
        if is_spelling or unicodedata.category(character) not in ("Cf", "Mn"):
            kept += character
    name = " ".join(word.strip(_NON_JOINER) for word in kept.split())
    name = re.sub(f"{_NON_JOINER}+", _NON_JOINER, name)
    bare = _SPELLING_MARK.sub("", name)
    if not (SHORTEST <= len(bare.removesuffix(".")) <= LONGEST and _NAME.fullmatch(bare)):
        raise Refusal("bad_name", shortest=SHORTEST, longest=LONGEST)
    if _poses(bare):
        raise Refusal("name_taken", because="name_reserved")
    return name


def key_of(typed: str) -> str:
    """The same for names that differ only in case, accents, spacing, digits or alphabet."""
    bare = "".join(
        str(unicodedata.decimal(character, character))
        for character in unicodedata.normalize("NFKD", persian_letters(typed).casefold())
        if character.isalnum()
    )
    return bare.translate(_PERSIAN).translate(_SKELETON).replace("rn", "m").replace("vv", "w")


def find(tx: Transaction, typed: str) -> Account:
    account = accounts.named(tx.connection, key_of(typed))
    if account is None:
        raise Refusal("no_such_player")
    return account


def holder(tx: Transaction, typed: str) -> Account | None:
    """The account that has the name, or had it until an operator changed it."""
    key = key_of(typed)
    if account := accounts.named(tx.connection, key):
        return account
    player_id = renames.former_holder(tx.connection, key)
    return accounts.get(tx.connection, player_id) if player_id else None


def _poses(name: str) -> bool:
    """Whether it could pass for staff, or for one of the site's own players."""
    spaced = "".join(
        f" {letter}" if letter.isupper() and before.islower() else letter
        for before, letter in zip(f" {name}", name, strict=False)
    )
    words = _WORD.findall(spaced)
    # Words are joined again in every way, since "Adm1n" and "A. D. Min" are several.
    runs = ["".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)]
    stem, staff, site, trimming = map(_any_of, (_STAFF_STEMS, _STAFF, _SITE, _TRIMMINGS))
    ours = f"(?:{trimming}|{site}|{staff})*"
    numberless = (name.rstrip("0123456789۰۱۲۳۴۵۶۷۸۹ .-_"), re.sub(r"\d", "", name), name)
    return (
        any(re.fullmatch(staff, key_of(run)) for run in runs)
        or any(re.search(f"^{stem}|{stem}$", key_of(word)) for word in words)
        or any(re.fullmatch(f"{ours}(?:{site}|{staff}){ours}", key_of(each)) for each in numberless)
    )


@cache
def _any_of(words: str) -> str:
    return f"(?:{'|'.join(map(key_of, words.split()))})"
