import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import PAGES, ROOT, anchors, links


def local_links(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = (ROOT / page).parent / unquote(link.path) if link.path else ROOT / page
            yield target.resolve(), unquote(link.fragment)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    for target, heading in local_links(page):
        assert target.exists()
        if heading and target.suffix == ".md":
            assert heading in anchors(target), target


@pytest.mark.parametrize("page", PAGES)
def test_every_test_that_a_page_names_exists(page):
    sources = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    named = set(re.findall(r"\btest_\w+\b(?!\.py)", (ROOT / page).read_text("utf-8")))
    assert named - set(re.findall(r"def (test_\w+)", sources)) == set()


@pytest.mark.parametrize(
    "name", ["playing", "fa", "rules", "games", "learning", "ratings", "club", "terminal"]
)
def test_a_players_page_names_no_test(name):
    assert not re.findall(
        r"\btest_\w+|\btests[/.]\w+", (ROOT / f"docs/{name}.md").read_text("utf-8")
    )
