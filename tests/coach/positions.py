"""Positions of every game, for the coach's tests."""

import random
from functools import reduce

from bura import Match, Rules
from bura.rules.match import resume
from bura.rules.scoring import Opening
from tests import reference

GAMES = [*reference.FAMILY, *map(Rules.parse, ("burkozel seats=3", "burkozel discards=open"))]


def turns(rules, count, share=1, seed=1):
    """So many positions of random play with a seat to act. A smaller share spreads them wider."""
    rng = random.Random(seed)
    while True:
        for match in reference.random_match(rng, rules):
            if match.turn is not None and rng.random() < share:
                yield match
                if not (count := count - 1):
                    return


def at_score(score, deck, *actions, rules="standard to=7 raises=on", **opening):
    match = resume(Rules.parse(rules), Opening(sum(score) + 1, 0, score, **opening))
    return reduce(Match.play, actions, match.deal(deck))
