"""Every message is in every language, with the same places to fill."""

import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from bura.web.languages import LANGUAGES, LOCALES

DOMAINS = sorted(path.stem for path in LOCALES.glob("*.cfg"))
TRANSLATED = sorted(set(LANGUAGES) - {"en"})
LETTERS = {"fa": "[آ-ی]", "ru": "[а-яА-Я]"}


def catalogue(code, domain):
    with (LOCALES / code / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return read_po(file, locale=code)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_catalogues_hold_exactly_the_messages_of_the_source(domain):
    with (LOCALES / f"{domain}.cfg").open(encoding="utf-8") as file:
        methods, options = parse_mapping_cfg(file)
    keywords = {**DEFAULT_KEYWORDS, "mark": None}
    found = extract_from_dir(LOCALES.parents[1], methods, options, keywords)
    in_source = {forms(message)[0] for _, _, message, _, _ in found}
    for code in TRANSLATED:
        listed = {forms(message.id)[0] for message in catalogue(code, domain) if message.id}
        assert listed == in_source, "run scripts/messages"


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("domain", DOMAINS)
def test_every_message_is_translated_with_the_same_placeholders(code, domain):
    messages = catalogue(code, domain)
    for message in messages:
        if not message.id:
            continue
        english, translations = forms(message.id)[-1], forms(message.string)
        has_words = re.search("[a-z]{2}", re.sub(r"\{\w+\}", "", english))
        assert not message.fuzzy, english
        assert len(translations) == (messages.num_plurals if message.pluralizable else 1), english
        for translation in translations:
            assert translation, english
            assert places(translation) == places(english), english
            assert not has_words or re.search(LETTERS[code], translation), english
