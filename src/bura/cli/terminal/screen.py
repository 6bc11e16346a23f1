"""The terminal itself: colour, suit signs and the prompt, each where it can be had."""

import io
import os
import re
import sys
import time
from contextlib import suppress
from importlib import import_module

from rich.console import Console
from rich.text import Text

from bura.cli.signals import wakeful
from bura.rules import Card, Rank, Suit
from bura.rules.cards import PACK

MOST_TYPED = 200

_PAUSE_SECONDS = 0.5
_WIDEST = 88
_SIGNS = "♣♦♥♠"
_ASCII_FRAME = str.maketrans("╭╮╰╯─│…", "++++-|~")
_CARDS = {str(card): card for card in PACK}
_CARD = re.compile(rf"\b(?:{'|'.join(_CARDS)})\b")
_RED, _BLACK = "bold color(160) on color(231)", "bold color(16) on color(231)"


class Screen:
    """Text is given with cards in notation, as in `Th`. They are shown as well as they can be."""

    def __init__(self, is_ascii: bool) -> None:
        self._console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
        self._is_ascii = is_ascii or not _can_show(_SIGNS + "╭─│…", self._console.encoding)
        self.is_live = sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace", newline=None)
        if self.is_live:
            with suppress(ImportError):
                import_module("readline")  # gives `input` its arrow keys

    @property
    def width(self) -> int:
        return min(self._console.width, _WIDEST)

    def say(self, text: str = "", style: str = "") -> None:
        """Wrap the text between words, keeping each line's indent."""
        for line in text.split("\n"):
            indent = len(line) - len(line.lstrip())
            painted = self._paint(line.lstrip(), style)
            for part in painted.wrap(self._console, max(self.width - indent, 10)):
                part.rstrip()
                self.show(Text(" " * indent) + part)

    def show(self, text: Text | str) -> None:
        """Print a line as it is, so that a path or a digest can be copied whole."""
        line = Text(text) if isinstance(text, str) else text
        if self._is_ascii:
            line.plain = line.plain.translate(_ASCII_FRAME)
        self._console.print(line, soft_wrap=True)

    def length(self, text: str) -> int:
        """How many columns the text takes once its cards are shown."""
        return len(self._paint(text, ""))

    def face(self, card: Card) -> Text:
        rank = "10" if card.rank is Rank.TEN else str(card.rank)
        name = rank + (str(card.suit) if self._is_ascii else _SIGNS[card.suit])
        is_red = card.suit in (Suit.DIAMONDS, Suit.HEARTS)
        return Text(name, _RED if is_red else _BLACK)

    def pause(self) -> None:
        """Give a person a moment to read before the computer moves."""
        if self.is_live:
            time.sleep(_PAUSE_SECONDS)

    def ask(self, prompt: str) -> str:
        """The next line, cut just past `MOST_TYPED`. Raises `EOFError` at the end of input."""
        if self.is_live:
            with wakeful():
                return input(prompt)[: MOST_TYPED + 1]
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(MOST_TYPED + 1)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        # No terminal echoes what a pipe sends, so the transcript would lack it.
        print("".join(filter(str.isprintable, line)))
        return line.removesuffix("\n")

    def _paint(self, text: str, style: str) -> Text:
        painted, done = Text(), 0
        for match in _CARD.finditer(text):
            painted.append(text[done : match.start()], style)
            painted.append(self.face(_CARDS[match[0]]))
            done = match.end()
        return painted.append(text[done:], style)


def _can_show(signs: str, encoding: str) -> bool:
    return signs.encode(encoding, "replace").decode(encoding) == signs
