"""What a lesson is made of: chapters on set decks, and steps that each ask for one move."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bura.rules import Match, Rules
from bura.rules.cards import Cards, parse_cards

LEARNER = 0  # the seat


class Question(NamedTuple):
    text: str
    options: tuple[int, ...]
    answer: int
    hint: str  # after a wrong answer
    shows_card_points: bool = True


class Step(NamedTuple):
    """The learner is told to play the first action. The others are the other seats' replies."""

    topic: str
    text: str  # `{cards}` stands for the cards to play
    actions: tuple[str, ...]
    question: Question | None = None  # asked first


class Chapter(NamedTuple):
    """One deal. Hearts are trumps in every one, so that the learner has less to keep in mind."""

    rules: Rules
    hands: tuple[str, ...]  # by seat
    stock: str  # the trump card, and then the cards as they are drawn; the rest never are
    steps: tuple[Step, ...]
    moral: str
    played_before: str = ""  # actions, with commas between them
    leader: int = LEARNER  # in a match that goes on, whoever took the last trick


def play_through(chapters: Iterable[Chapter]) -> Iterator[list[Match]]:
    """For each chapter, the match before its first step and after each one.

    A chapter is the next deal of the match before it, if that awaits one under the same rules.
    """
    match: Match | None = None
    for chapter in chapters:
        if not (match and match.needs_deck and match.rules == chapter.rules):
            match = Match.start(chapter.rules, chapter.leader)
        before = filter(None, chapter.played_before.split(", "))
        positions = [_after(match.deal(_deck(chapter)), before)]
        for step in chapter.steps:
            positions.append(_after(positions[-1], step.actions))
        match = positions[-1]
        yield positions


def _deck(chapter: Chapter) -> Cards:
    seats = chapter.rules.seats_from(chapter.leader)
    hands = [parse_cards(chapter.hands[seat]) for seat in seats]
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    top = (*dealt, *parse_cards(chapter.stock))
    return (*top, *(card for card in chapter.rules.pack if card not in top))


def _after(match: Match, actions: Iterable[str]) -> Match:
    for action in actions:
        match = match.play(action)
    return match
