"""The README and the manual, as their examples, links and headings."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]


class Example(NamedTuple):
    language: str
    text: str
    line: int
    is_run: bool  # false under a comment that begins "not run:" and says why


def examples(page, *languages):
    found, above = [], ""
    for token in _tokens(page):
        if token.type == "fence" and token.info in languages:
            is_run = not above.startswith("<!-- not run:")
            found.append(Example(token.info, token.content, token.map[0] + 1, is_run))
        above = token.content
    return found


def links(page):
    blocks = _tokens(page)
    for token in (*blocks, *(child for block in blocks for child in block.children or ())):
        if target := token.attrGet("href") or token.attrGet("src"):
            yield target
        elif token.type.startswith("html"):
            yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def anchors(page):
    """The headings' names in a link, as GitHub makes them."""
    tokens = _tokens(page)
    titles = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ("".join(child.content for child in title.children) for title in titles)
    return {re.sub(r"[^\w\u200c -]", "", text.lower()).replace(" ", "-") for text in texts}


def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse((ROOT / page).read_text("utf-8"))
