"""Drawing the table at the person's turn: the score, the cards and the moves."""

from collections.abc import Iterator

from rich.text import Text

from bura.cli.terminal.game import COMPUTER, PERSON
from bura.cli.terminal.screen import Screen
from bura.cli.terminal.story import score_line
from bura.cli.terminal.typed_moves import menu
from bura.rules import Action, ActionKind, View
from bura.rules.cards import Cards
from bura.rules.raising import RAISE, prospect

_MARGIN, _GAP = "  ", "    "


def draw_table(screen: Screen, view: View, opponent: str) -> None:
    screen.say()
    trump = "Trump" if view.stock else "Trump (drawn)"
    groups = {"Your hand": view.hand, "To answer": view.table, trump: (view.trump_card,)}
    blocks = [_block(screen, label, cards) for label, cards in groups.items() if cards]
    for shelf in _fitted(blocks, screen.width - len(_MARGIN)):
        for parts in zip(*shelf, strict=True):
            line = Text(_MARGIN) + Text(_GAP).join(parts)
            line.rstrip()
            screen.show(line)
    scores = f"You {_score(view, PERSON)}{_GAP}{opponent} {_score(view, COMPUTER)}"
    screen.say(f"{_MARGIN}{scores}{_GAP}Stock {view.stock}")
    if view.rules.to > 1:
        screen.say(
            f"{_MARGIN}Match: {score_line(view, opponent)}. This deal is worth {view.value}."
        )
    screen.say()
    for number, action in enumerate(menu(view), start=1):
        screen.say(f"{_MARGIN}{number}  {action}")
    if Action(ActionKind.CLAIM) in view.legal:
        _offer_claim(screen, view)
    for call in _calls(view, opponent):
        screen.say(f"{_MARGIN}{call}")


def _calls(view: View, opponent: str) -> Iterator[str]:
    def gains(value: int) -> str:
        ends_match = prospect(view.score, COMPUTER, value, view.rules).ends_match
        return f"{opponent} scores {value}{' and wins the match' if ends_match else ''}"

    offered = view.offer.value if view.offer else view.value
    if view.offer:
        yield f"Type accept to play for {offered}. If you then lose, {gains(offered)}."
        yield f"Type fold to give up this deal: {gains(view.value)}."
    if RAISE in view.legal:
        yield f"Or type raise, to play for {offered + 1}."


def _score(view: View, seat: int) -> str:
    face_down = f" + {view.face_down[seat]} face down" if view.face_down[seat] else ""
    return f"{view.points[seat]}{face_down}"


def _offer_claim(screen: Screen, view: View) -> None:
    if view.points[PERSON] >= view.rules.target:
        screen.say(f"{_MARGIN}You have enough to win: type claim.", "bold green")
    elif view.face_down[PERSON] or not view.hand:
        screen.say(f"{_MARGIN}Or type claim, if you think that you have {view.rules.target}.")


def _block(screen: Screen, label: str, cards: Cards) -> list[Text]:
    """A label over a row of cards, as lines of one width."""
    rows = zip(*(_framed(screen.face(card)) for card in cards), strict=True)
    lines = [Text(label, "dim"), *(Text(" ").join(row) for row in rows)]
    width = max(map(len, lines))
    return [Text.assemble(line, " " * (width - len(line))) for line in lines]


def _framed(face: Text) -> list[Text]:
    rows = ("╭────╮", f"│{face.plain:<4}│", f"│{face.plain[-1]:>4}│", "╰────╯")
    return [Text(row, face.style) for row in rows]


def _fitted(blocks: list[list[Text]], width: int) -> Iterator[list[list[Text]]]:
    """The blocks side by side, or in a narrow terminal one under another."""
    if sum(len(block[0]) + len(_GAP) for block in blocks) - len(_GAP) <= width:
        yield blocks
    else:
        yield from ([block] for block in blocks)
