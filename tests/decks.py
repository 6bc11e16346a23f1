"""Decks that bring about each kind of game against `steady`. Hearts are trumps in all of them."""

from tests.reference import stacked, stacked_for

# `lead Ts As` takes 21 face up, and face down either a ten or nothing.
TRUE_CLAIM = stacked("Ts As 6d", "Tc Td 7c", "6h", "9c 8d 8s 9d")
FALSE_CLAIM = stacked("Ts As 6d", "Tc 7d 7c", "6h", "9c 8d 8s 9d")

# After `lead As`, the first card drawn is the third trump.
BURA = stacked("7h 8h As", "7c 8d 9s", "6h", "9h 6c")
DEALT_MOSCOW = stacked("Ac Ad As", "7c 8d 9s", "6h")
DEALT_BURA_AGAINST = stacked("Ac 7d 8s", "7h 8h 9h", "6h")

# After `lead 6d`, the computer takes the trick and leads 7s into three clubs.
MOLODKA = stacked("6d Tc Ac", "7d 7s 8d", "6h", "7h Kc 9d 9s Qc Jd Qs 8c")

# After `lead Ts As` and `lead 6d`, the computer leads into three clubs and 31 points.
MOLODKA_CLAIM = stacked("Ts As 6d", "Tc Td 7c", "6h", "9c 8s 8c 7s Jd 6c")

# Played to the last card. On the way, the computer answers `lead 8h Ah` with Molodka.
DRAW = (
    "Ac Jh Tc 8c 9c 9h 7h 6s Jc 6h 8d Kh 9d Qs 7d 9s Th Ts 7c As 7s Td Ks Kd Qh Qd Ad Ah Qc 6d "
    "Kc Js 8s 8h 6c Jd"
)
DRAW_ACTIONS = [
    *("lead 9c Tc Ac", "lead 6h Kh", "lead 6s 9s Qs", "lead Ts As", "lead Qd Kd Td", "lead 6d"),
    *("lead 8h Ah", "discard 8h Ah Js", "beat 7h", "pass"),
]

# For georgian5 seats=4, in the order of play: five are led and discarded, and the partner beats.
FULL_TRICK = stacked_for(
    "georgian5",
    ["6c 7c 8c 9c Jc", "6d 7d 8d 9d 6s", "Qc Kc Tc Ac 6h", "7h 8h 9h Jh Jd"],
    "Ah",
)
