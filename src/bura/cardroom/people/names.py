"""Account names: what one may hold, and which spellings count as the same name."""

import re
import unicodedata

from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts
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
# The site's own words for whoever sits at a table.
_RESERVED = (
    "admin bura champion computer guest house moderator novice sharp steady you "
    "بورا مهمان رایانه کامپیوتر شما مدیر бура гость компьютер вы админ"
)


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
    if key_of(name) in map(key_of, _RESERVED.split()):
        raise Refusal("name_taken")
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
