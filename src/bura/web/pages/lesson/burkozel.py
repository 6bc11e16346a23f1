"""The lesson in Burkozel. Its deals are long, so most are joined near their end."""

from bura.rules import Rules
from bura.web.languages import mark
from bura.web.pages.lesson.script import Chapter, Question, Step

_FOR_TWO, _FOR_THREE, _FOR_FOUR = (Rules(name="burkozel", seats=seats) for seats in (2, 3, 4))

CHAPTERS = (
    Chapter(
        _FOR_TWO,
        ("Jh Qh Th Ah", "7c Jc 8d 9s"),
        "6h Ts 6c As 6s 7d 8c Kc 9d 9c Jd Qs 7s",
        (
            Step(
                mark("Four trumps"),
                mark(
                    "You hold four cards, all trumps. Here that is no Bura, only a Molodka: "
                    "play it, and take over the lead."
                ),
                ("molodka", "discard 7c Jc 8d 9s"),
            ),
            Step(
                mark("No claim"),
                mark("Lead {cards}. That takes you past 31, but in Burkozel nobody claims."),
                ("lead Ts As", "discard 6c 6s"),
            ),
        ),
        mark("47 points face up, and play goes on. The piles are counted after the last card."),
        played_before="lead 7c",
        leader=1,
    ),
    Chapter(
        _FOR_THREE,
        ("Jc Qc Ac 8s", "8c Jd Ah Qs", "Kc Kd 6h 6s"),
        "Th Ad 8h 6c 7h Ks Jh Js 7s As Qd 9h Qh 7d 6d 9c Tc Kh 9d 7c 9s 8d Td Ts",
        (
            Step(
                mark("Three players"),
                mark(
                    "Three play each for themselves. Omid has beaten Nina's seven, "
                    "so the ten is the card to beat. Beat with {cards}."
                ),
                ("beat 9h",),
            ),
            Step(
                mark("Penalties"),
                mark(
                    "Losers get penalties: 2 with 31 points or more, 4 with fewer, "
                    "and 6 with no trick. Lead your last card, {cards}."
                ),
                ("lead Th", "discard Td", "discard Kh"),
            ),
        ),
        mark(
            "Your 63 points are the most, so you get no penalty. Nina gets 2 for 38 points, "
            "and Omid 4 for 19."
        ),
        played_before=(
            "lead Jc Qc Ac, discard 8c Jd Qs, discard Kc Kd 6s, "
            "lead 8s Js, beat 8h Ks, beat Jh As, lead 7d Qd, beat Ad 7h, beat Qh Ah, "
            "lead 7c 9c Tc, discard 6c 6h 9s, discard 6d 8d 9d, lead 7s, beat Ts"
        ),
    ),
    Chapter(
        _FOR_FOUR,
        ("7c Tc 8s Ts", "6c 8c 6d 9s", "Qc Kd Ad 7h", "9c 7d 6s Js"),
        "6h Jc 8d Qs 9d Kc 7s 8h Jd",
        (
            Step(
                mark("A partner"),
                mark(
                    "Four play two against two, with one pile a side. "
                    "Your partner holds this trick, so add points to it: discard {cards}."
                ),
                ("discard Tc Ts", "discard 6c 6d"),
            ),
        ),
        mark(
            "Your side took 15 points face up, and 20 that only you know of. "
            "Even a partner does not see your discards."
        ),
        played_before="lead Kd Ad, discard 7d 6s",
        leader=2,
    ),
    Chapter(
        _FOR_TWO,
        ("8c Ah Qs Ks", "9c Jc 9d 8s"),
        "6h 7c Ac 6s Qd 9h Td Qh 6d Th 8d 7s Jh 6c Kh 7d Kc Jd As Tc Kd Ts Qc Ad 8h Js 7h 9s",
        (
            Step(
                mark("A tie"),
                mark("It is the last trick, and you are behind, 43 to 57. Beat with {cards}."),
                ("beat Kd 8h",),
            ),
        ),
        mark(
            "With the face-down cards it is 60 each. Nobody gets a penalty, "
            "and the next deal counts double."
        ),
        played_before=(
            "lead Qs Ks, discard 9c 9d, lead 7c 8c, beat Jc Ac, lead 9h Qh, discard 6d 6s, "
            "lead 7s 8s, beat Jh Ah, lead 7d 8d Td, beat Qd Kh Th, lead Kc Tc, discard 6c Qc, "
            "lead Js Ts, beat 7h As, lead 9s, beat 6h, lead Jd Ad"
        ),
    ),
    Chapter(
        _FOR_TWO,
        ("Qs Ks Ts As", "6c 7d 6s 7s"),
        "6h Qd 7c Kd 6d Td 8d Ad 8s Qc 8c Kc 9c Tc 9d Ac 9s Jh Jc Qh Jd Kh 7h Th Js 9h 8h Ah",
        (
            Step(
                mark("The doubled deal"),
                mark("Right: twice 6. Take the last trick too, and lead {cards}."),
                ("lead 9h Ah", "discard 6h 8h"),
                Question(
                    mark(
                        "This deal counts double, and the coach has no trick yet. "
                        "If it ends so, how many penalties does the coach get?"
                    ),
                    options=(4, 6, 8, 12),
                    answer=12,
                    hint=mark("Not quite. No trick costs 6 in an ordinary deal."),
                    shows_card_points=False,
                ),
            ),
        ),
        mark(
            "The match ends when somebody reaches 12 penalties. The fewest win, and you have none."
        ),
        played_before=(
            "lead Qs Ks Ts As, discard 6c 7d 6s 7s, lead Qd Kd Td Ad, discard 7c 6d 8d 8s, "
            "lead Qc Kc Tc Ac, discard 8c 9c 9d 9s, lead Jh Qh Kh Th, discard Jc Jd 7h Js"
        ),
    ),
)
