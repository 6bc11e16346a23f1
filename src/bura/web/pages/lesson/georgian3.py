"""The lesson in Georgian three: the first three deals of one match."""

from bura.rules import Rules
from bura.web.languages import mark
from bura.web.pages.lesson.script import Chapter, Question, Step

_RULES = Rules(name="georgian3")

CHAPTERS = (
    Chapter(
        _RULES,
        ("Ac Ad As", "Jc Qd Js"),
        "Qh Kd Jd Ts Kc Kh Qs",
        (
            Step(
                mark("No Moscow"),
                mark("Three aces, and nothing happens: this game has no Moscow. Lead {cards}."),
                ("lead As", "discard Js"),
            ),
            Step(
                mark("Twenty cards"),
                mark(
                    "The pack runs from jack to ace, so every card is worth points, "
                    "even one face down. Lead {cards}."
                ),
                ("lead Kd Ad", "discard Jd Qd"),
            ),
            Step(
                mark("Raising"),
                mark(
                    "Right, so you cannot lose this deal. "
                    "Raise before you claim: that offers to play it for 2 instead of 1."
                ),
                ("raise", "accept"),
                Question(
                    mark(
                        "You have 26 points and three cards unseen. "
                        "What is the least that your pile can hold?"
                    ),
                    options=(26, 29, 32, 38),
                    answer=32,
                    hint=mark("Not quite. Count each unseen card as a jack."),
                ),
            ),
            Step(
                mark("The claim"),
                mark("The coach accepts. As in Bura, 31 points win only when you say so. Claim!"),
                ("claim",),
            ),
        ),
        mark(
            "You had 33 points, and you score 2. The first to 11 wins the match. "
            "A raise changes the score, never the stake."
        ),
    ),
    Chapter(
        _RULES,
        ("Kd Ts As", "Td Js Qs"),
        "Jh Kc Qd Tc Jd Ks Ac Qc Jc Kh Qh Ad Th",
        (
            Step(
                mark("Molodka"),
                mark(
                    "In Bura, your three clubs would let you claim now, out of turn. "
                    "Here you need the lead, so take it: play Molodka."
                ),
                ("molodka", "discard Jd Qd Ks"),
            ),
            Step(
                mark("Claiming on lead"),
                mark("Now the lead is yours, with 46 points face up. Claim!"),
                ("claim",),
            ),
        ),
        mark("Nobody raised, so this deal scores 1. That makes it 3 to 0."),
        played_before="lead Ts As, discard Js Qs, lead Kd, beat Td, lead Jd",
    ),
    Chapter(
        _RULES,
        ("Jc Qd Js", "Th Ah Ts"),
        "Jh As Qc Kc Qs",
        (
            Step(
                mark("Discarding"),
                mark("Every discard gives points away here, so give the fewest: discard {cards}."),
                ("discard Jc", "raise"),
            ),
            Step(
                mark("Answering a raise"),
                mark(
                    "The coach raises, with 23 points face up to your none. "
                    "You may accept, raise back or fold. With no trump in hand, fold."
                ),
                ("fold",),
            ),
        ),
        mark("Folding gave up 1, where playing on risked 2. You are still ahead, 3 to 1."),
        played_before="lead Js, beat Ts, lead As",
    ),
)
