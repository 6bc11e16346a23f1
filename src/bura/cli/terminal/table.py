"""Drawing the table at the person's turn: the score, the cards and the moves."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from bura.cli.terminal.names import PERSON, Names, listed
from bura.cli.terminal.screen import Screen
from bura.cli.terminal.typed_moves import menu
from bura.cli.terminal.verdicts import standing
from bura.rules import Action, ActionKind, Event, View
from bura.rules.cards import Cards, format_cards
from bura.rules.raising import RAISE, prospect

_MARGIN, _GAP, _MOVE_GAP = "  ", "    ", "   "
_CARD_WIDTH = 7  # with the space after it
_LONGEST_LIST = 7  # of moves. More go side by side, so that the hand stays in sight


def draw_table(screen: Screen, view: View, names: Names) -> None:
    screen.say()
    _draw_cards(screen, view)
    piles = [f"{name} {_score(view, side)}" for side, name in enumerate(names.sides)]
    lines = [_GAP.join((*piles, f"Stock {view.stock}"))]
    if view.rules.seats > 2 and len(_MARGIN + lines[0]) > screen.width:
        lines = lines[0].split(_GAP)  # a wrap could part a name from its points
    if view.rules.to > 1:
        lines.append(standing(view, names))
    if view.rules.seats > 2 and view.holder is not None:
        lines += ["", *_trick(view, view.holder, names)]
    for line in lines:
        screen.say(f"{_MARGIN}{line}".rstrip())
    screen.say()
    for line in _moves(screen, view):
        screen.say(f"{_MARGIN}{line}")
    if Action(ActionKind.CLAIM) in view.legal:
        _offer_claim(screen, view)
    for call in _calls(view, names):
        screen.say(f"{_MARGIN}{call}")


def _draw_cards(screen: Screen, view: View) -> None:
    trump = "Trump" if view.stock else "Trump (drawn)"
    # While a raise is open the cards may be the person's own, or already answered.
    table = "On the table" if view.offer else "To answer"
    groups = {"Your hand": view.hand, table: view.table, trump: (view.trump_card,)}
    width = screen.width - len(_MARGIN)
    most = max((width + 1) // _CARD_WIDTH, 1)
    blocks = [
        _block(screen, "" if start else label, cards[start : start + most])
        for label, cards in groups.items()
        for start in range(0, len(cards), most)
    ]
    for shelf in _fitted(blocks, width):
        for parts in zip(*shelf, strict=True):
            line = Text(_MARGIN) + Text(_GAP).join(parts)
            line.rstrip()
            screen.show(line)


def _trick(view: View, holder: int, names: Names) -> Iterator[str]:
    """Who has laid what, who holds it, and who is still to answer."""
    laid = (f"{names.seats[event.seat]} {_laid(event)}" for event in view.trick)
    yield f"In the trick: {', '.join(laid)}."
    holds = "You hold it." if holder == PERSON else f"{names.seats[holder]} holds it."
    if view.offer:
        yield holds
        return
    later = names.seats[1 : view.rules.seats - len(view.trick)]
    verb = "answer" if len(later) > 1 else "answers"
    yield f"{holds} {listed(later)} {verb} after you." if later else f"{holds} You answer last."


def _laid(event: Event) -> str:
    return format_cards(filter(None, event.cards)) or f"{len(event.cards)} face down"


def _moves(screen: Screen, view: View) -> Iterator[str]:
    """A line for each move, or in a long menu rows of those that are alike."""
    moves = menu(view)
    digits = len(str(max(moves, default=0)))
    if len(moves) <= _LONGEST_LIST:
        yield from (f"{number:>{digits}}  {action}" for number, action in moves.items())
        return
    for _, alike in groupby(moves.items(), lambda move: (move[1].kind, len(move[1].cards))):
        cells = [f"{number:>{digits}}  {action}" for number, action in alike]
        widest = max(map(screen.length, cells))
        padded = [cell + " " * (widest - screen.length(cell)) for cell in cells]
        room = screen.width - len(_MARGIN) + len(_MOVE_GAP)
        across = max(room // (widest + len(_MOVE_GAP)), 1)
        for start in range(0, len(padded), across):
            yield _MOVE_GAP.join(padded[start : start + across]).rstrip()


def _calls(view: View, names: Names) -> Iterator[str]:
    other = view.rules.side_of(view.rules.seat_after(PERSON))

    def gains(value: int) -> str:
        ends_match = prospect(view.score, other, value, view.rules).ends_match
        return f"{names.within(other)} scores {value}{' and wins the match' if ends_match else ''}"

    offered = view.offer.value if view.offer else view.value
    if view.offer:
        yield f"Type accept to play for {offered}. If you then lose, {gains(offered)}."
        yield f"Type fold to give up this deal: {gains(view.value)}."
    if RAISE in view.legal:
        yield f"Or type raise, to play for {offered + 1}."


def _score(view: View, side: int) -> str:
    face_down = f" + {view.face_down[side]} face down" if view.face_down[side] else ""
    return f"{view.points[side]}{face_down}"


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
