"""The lesson in Georgian five: a deal for two, and then two with a partner."""

from bura.rules import Rules
from bura.web.languages import mark
from bura.web.pages.lesson.script import Chapter, Step

_FOR_TWO, _FOR_FOUR = (Rules(name="georgian5", seats=seats) for seats in (2, 4))

CHAPTERS = (
    Chapter(
        _FOR_TWO,
        ("6c Kd Ks Ts As", "7c 9c Qc 7s 8s"),
        "6h Td 6s Ad Js 9d 8c Jc 7d Ah 6d 9s 8d Qs 7h Kc Jd 8h Qd",
        (
            Step(
                mark("Five cards"),
                mark("You hold five cards, and may lead any number of one suit. Lead {cards}."),
                ("lead Ks Ts As", "discard Qc 7s 8s"),
            ),
            Step(
                mark("Open discards"),
                mark(
                    "Discards lie face up, so there is no guessing: you have exactly 28. "
                    "Now keep your diamonds, and lead {cards}."
                ),
                ("lead 6c", "beat 7c", "lead 8c"),
            ),
            Step(
                mark("Maliutka"),
                mark(
                    "Five cards of one suit are a Molodka, which Georgians call Maliutka. "
                    "Play it, and take over the lead."
                ),
                ("molodka", "discard 8c 9c Jc 6s Js"),
            ),
            Step(
                mark("Raising"),
                mark(
                    "You have 57 of the 61 points that win, and the ace of trumps. "
                    "Raise: that offers to play this deal for 2 instead of 1."
                ),
                ("raise", "accept"),
            ),
            Step(
                mark("Reaching 61"),
                mark("The coach accepts. Nobody claims here: 61 wins by itself. Lead {cards}."),
                ("lead Ah", "discard 6d"),
            ),
        ),
        mark("68 points end the deal at once, and you score 2. The first to 11 wins the match."),
    ),
    Chapter(
        _FOR_FOUR,
        ("Tc 9d Td 7h 8s", "6c 6d 7d 8d 9s", "8c Kc Jd Qs As", "7c 9c Ac 6s 7s"),
        "6h Js Jc Qd Qc Ks Kd 8h 9h",
        (
            Step(
                mark("A partner"),
                mark(
                    "Your partner sits opposite, and you share one pile. "
                    "Your partner's ace holds this trick, so add points to it: discard {cards}."
                ),
                ("discard Td", "discard 6d", "lead Kc", "beat Ac"),
            ),
            Step(
                mark("Beating the best card"),
                mark(
                    "Omid has beaten the king, so now the ace is the card to beat. "
                    "Your ten is too low: beat with {cards}."
                ),
                ("beat 7h", "discard 6c"),
            ),
        ),
        mark("Each of you took a trick, and your side has 36 points. You win or lose together."),
        played_before="lead As, discard 6s",
        leader=2,
    ),
    Chapter(
        _FOR_FOUR,
        ("7h 8h Jh Kh As", "6c Qc 7d Kd 6s", "7c Kc 8d Td Qs", "8c Tc 9d Jd 7s"),
        "6h Ah 9c Jc 6d",
        (
            Step(
                mark("Bura"),
                mark("Here Bura takes five trumps, and you hold four. Keep them and lead {cards}."),
                ("lead As", "discard 6s", "discard Td", "discard 7s"),
            ),
        ),
        mark("Five trumps are Bura. It takes every other hand, and wins the deal for your side."),
    ),
)
