"""What a chat app shows of a shared link, and what its reader then gets."""

import html
import re

import pytest
import segno


def preview_of(page):
    tags = re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text)
    return {name: html.unescape(text) for name, text in tags}


@pytest.mark.parametrize("headers", [{}, {"Accept-Language": "en-US,en;q=0.5"}])
def test_the_preview_is_in_the_senders_language(site, headers):
    link = f"{site.url}/games/{site.account('سارا').offer(stake='50000')['id']}"
    shown = preview_of(site.client().get(f"{link}?from=fa", headers=headers))
    assert shown == preview_of(site.client().get(f"{link}?lang=fa"))
    assert "بورا" in shown["title"]
    assert "۵۰٬۰۰۰" in shown["description"]


@pytest.mark.parametrize(
    ("query", "headers", "language"),
    [
        ("fa", {"Accept-Language": "ru"}, "ru"),
        ("fa", {"Accept-Language": "ru", "Cookie": "bura_language=en"}, "en"),
        ("fa", {"Accept-Language": "de"}, "en"),
        ("fa", {}, "fa"),
        ("<b>", {}, "en"),
    ],
)
def test_the_page_is_in_the_readers_own_language_if_they_have_one(site, query, headers, language):
    link = f"{site.url}/games/{site.guest().offer()['id']}"
    page = site.client().get(link, params={"from": query}, headers=headers)
    assert (page.headers["content-language"], dict(page.cookies)) == (language, {})


def test_the_preview_always_names_the_game(site):
    def shown(maker, rules):
        return preview_of(site.client().get(f"{site.url}/games/{maker.offer(rules=rules)['id']}"))

    assert shown(site.guest(), "standard")["description"].startswith("Bura — One deal. ")
    assert shown(site.guest(), "georgian3")["title"] == "You are invited to play “Georgian three”"
    table = shown(site.account("O'Neil"), "burkozel seats=3")
    assert table["title"] == "O'Neil invites you to play “Burkozel”"
    assert table["description"].startswith("Burkozel — Three players — Match to 12. ")


@pytest.mark.parametrize("path", ["/games/abc", "/tournaments/abc"])
@pytest.mark.parametrize(("asked", "kept"), [("?from=ru&x=1", "?from=ru"), ("?from=xx", "")])
def test_a_qr_code_holds_the_link_with_its_senders_language(site, path, asked, kept):
    wanted = segno.make_qr(f"{site.url}{path}{kept}").svg_inline()
    modules = re.search(r' d="([^"]+)"/></svg>', wanted)[1]
    assert modules in site.client().get(f"{site.url}{path}/qr.svg{asked}").text
