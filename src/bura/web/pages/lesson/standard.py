"""The first lesson: all of Bura, in five short deals."""

from bura.rules.house import STANDARD
from bura.web.languages import mark
from bura.web.pages.lesson.script import Chapter, Question, Step

CHAPTERS = (
    Chapter(
        STANDARD,
        ("7d Ts Jc", "Jd Ks 7s"),
        "6h Kd Qc 6s 9s 6d 8c 7h Ad 8d 9d 7c 8s 9c 6c",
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
                Question(
                    mark("That trick gave you 14 points. What are your {cards} worth together?"),
                    options=(0, 5, 7, 20),
                    answer=5,
                    hint=mark("Not quite. Add up the points of each card."),
                ),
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
        STANDARD,
        ("6d Ks 7c", "7d 9s Qs"),
        "6h Jd 8d Ad 7h 9c Td 6c 8s 9d 6s",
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
        played_before="lead 6d, beat 7d, lead 9s Qs",
    ),
    Chapter(
        STANDARD,
        ("6d Tc Ac", "7d 7s 8d"),
        "6h 9d Kc Jd 6s Js 8s 9s 7c",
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
        played_before="lead 6d, beat 7d, lead 7s",
    ),
    Chapter(
        STANDARD,
        ("7h 8h As", "7c 8d 9s"),
        "6h 9h 6c",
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
        STANDARD,
        ("Ac Ad Ts", "7c 8d 9s"),
        "6h As 6c",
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
