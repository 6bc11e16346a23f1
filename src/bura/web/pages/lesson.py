"""The first lesson: five short deals on set decks. The page gets views, and no rules."""

from typing import NamedTuple

from typing_extensions import TypedDict

from bura.rules import Action, Deal, Rules
from bura.rules.cards import parse_cards, total_points
from bura.web.api.wire_views import ViewJson, view_json
from bura.web.languages import Language, mark


class Step(NamedTuple):
    """The player is told to play the first action. The others are the opponent's replies."""

    topic: str
    text: str  # `{cards}` stands for the cards to play
    actions: tuple[str, ...]
    question: str | None = None  # asked first: what are those cards worth?


class Chapter(NamedTuple):
    top_of_deck: str  # the rest of the pack follows, and is never drawn
    steps: tuple[Step, ...]
    moral: str
    played_before: tuple[str, ...] = ()


# Hearts are trumps throughout, so that the player has one thing less to keep in mind.
CHAPTERS = (
    Chapter(
        "7d Jd Ts Ks Jc 7s 6h Kd Qc 6s 9s 6d 8c 7h Ad 8d 9d 7c 8s 9c 6c",
        (
            Step(
                mark("Leading"),
                mark("Win tricks to collect 31 points. You go first: choose {cards} and lead it."),
                ("lead 7d", "beat Jd", "lead Ks"),
            ),
            Step(
                mark("Beating"),
                mark(
                    "A higher card of the suit beats, and the ten outranks the king. "
                    "Beat with {cards}."
                ),
                ("beat Ts",),
            ),
            Step(
                mark("Counting"),
                mark("Right! Cards of one suit may be led together. Choose {cards} and lead both."),
                ("lead Jc Qc", "discard Kd 7s"),
                mark("That trick gave you 14 points. What are your {cards} worth together?"),
            ),
            Step(
                mark("Face-down cards"),
                mark(
                    "The two face-down cards count for you, but you may not look. Now lead {cards}."
                ),
                ("lead 6s", "beat 9s", "lead 8c"),
            ),
            Step(
                mark("Discarding"),
                mark(
                    "A discard gives the trick to your opponent, with your card in it. "
                    "This one is worth nothing: discard {cards}."
                ),
                ("discard 6d", "lead Ad"),
            ),
            Step(
                mark("Trumps"),
                mark(
                    "The card under the stock makes hearts trumps. "
                    "Any trump beats any card of another suit: beat the ace with {cards}."
                ),
                ("beat 7h",),
            ),
            Step(
                mark("The claim"),
                mark(
                    "You may claim whenever it is your lead. Under 31 you lose, "
                    "but you have 30 and two cards unseen. Claim!"
                ),
                ("claim",),
            ),
        ),
        mark(
            "A king lay face down, so you had 34. Points never win by themselves: you must claim."
        ),
    ),
    Chapter(
        "6d 7d Ks 9s 7c Qs 6h Jd 8d Ad 7h 9c Td 6c 8s 9d 6s",
        (
            Step(
                mark("Answering two cards"),
                mark(
                    "Answer two cards with two. Your king beats only one, "
                    "and you must beat all or none. Discard {cards}."
                ),
                ("discard 7c 8d", "lead Jd Ad"),
            ),
            Step(
                mark("Beating two cards"),
                mark(
                    "Each led card needs its own better card: the ten for the jack, "
                    "and a trump for the ace. Beat with {cards}."
                ),
                ("beat Td 7h",),
            ),
        ),
        mark("All four cards are yours: 23 points. Whoever takes a trick leads the next."),
        played_before=("lead 6d", "beat 7d", "lead 9s Qs"),
    ),
    Chapter(
        "6d 7d Tc 7s Ac 8d 6h 9d Kc Jd 6s Js 8s 9s 7c",
        (
            Step(
                mark("Molodka"),
                mark("Three cards of one plain suit let you take over the lead. Play Molodka."),
                ("molodka", "discard 8d 9d 7s"),
            ),
        ),
        mark(
            "The led card went back, and your three took 25 points. "
            "With Molodka you may also claim when it is not your lead."
        ),
        played_before=("lead 6d", "beat 7d", "lead 7s"),
    ),
    Chapter(
        "7h 7c 8h 8d As 9s 6h 9h 6c",
        (
            Step(
                mark("Bura"),
                mark("You hold two trumps. Keep them and lead {cards}: you may draw a third."),
                ("lead As", "discard 7c"),
            ),
        ),
        mark("Three trumps are Bura. It takes effect by itself, and wins whatever the points."),
    ),
    Chapter(
        "Ac 7c Ad 8d Ts 9s 6h As 6c",
        (
            Step(
                mark("Moscow"),
                mark("You hold two aces. Keep them and lead {cards}: you may draw a third."),
                ("lead Ts", "discard 7c"),
            ),
        ),
        mark("Three aces are Moscow. It wins at once, even against Bura."),
    ),
)


class QuestionJson(TypedDict):
    text: str
    answer: int
    options: tuple[int, ...]


class StepJson(TypedDict):
    topic: str
    text: str
    action: str
    question: QuestionJson | None
    after: ViewJson


class ChapterJson(TypedDict):
    start: ViewJson
    steps: list[StepJson]
    moral: str


def lesson_json(language: Language) -> list[ChapterJson]:
    return [_chapter_json(chapter, language) for chapter in CHAPTERS]


def _chapter_json(chapter: Chapter, language: Language) -> ChapterJson:
    translate = language.messages.gettext
    top = parse_cards(chapter.top_of_deck)
    deal = Deal.from_deck([*top, *(card for card in Rules().pack if card not in top)])
    deal = _after(deal, chapter.played_before)
    start = view_json(deal.view(0))
    steps: list[StepJson] = []
    for step in chapter.steps:
        deal, action = _after(deal, step.actions), Action.parse(step.actions[0])
        question: QuestionJson | None = None
        if step.question:
            answer = total_points(action.cards)
            options = (0, answer, answer + 2, 20)
            question = {"text": translate(step.question), "answer": answer, "options": options}
        steps.append(
            {
                "topic": translate(step.topic),
                "text": translate(step.text),
                "action": str(action),
                "question": question,
                "after": view_json(deal.view(0)),
            }
        )
    return {"start": start, "steps": steps, "moral": translate(chapter.moral)}


def _after(deal: Deal, actions: tuple[str, ...]) -> Deal:
    for action in actions:
        deal = deal.play(action)
    return deal
