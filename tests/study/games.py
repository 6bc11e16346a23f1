"""Finished games for the coach to look at."""

import random

from bura import Match, Rules, bots
from tests import decks
from tests.site import ok, wait_until

RECORD = f"Deck: {decks.TRUE_CLAIM}\n\nlead Ts As\ndiscard 7c Tc\nclaim\n"
_SEED = 3  # of decks on which `finished` makes a mistake


def play(site, player, deck, *actions):
    site.decks.append(deck)
    game = ok(player.create())
    for action in actions:
        game = ok(player.act(player.await_turn(game), action))
    return game


def played_out(written, is_wanted=lambda match: True):
    """The first seeded match between steady players that suits."""
    rules, rng = Rules.parse(written), random.Random(0)
    while True:
        match = Match.start(rules)
        while match.winners is None:
            if match.turn is None:
                match = match.deal(rng.sample(rules.pack, len(rules.pack)))
            else:
                match = match.play(bots.get("steady").choose(match.view(match.turn), 0))
        if is_wanted(match):
            return match


def begun(site, player, written):
    """A game against the computer on a seeded deck, at the player's turn."""
    pack = Rules.parse(written).pack
    site.decks.append(" ".join(map(str, random.Random(_SEED).sample(pack, len(pack)))))
    return player.await_turn(ok(player.create(rules=written)))


def finished(site, player, written):
    """The player never claims or raises, and otherwise takes the first legal action."""
    game = begun(site, player, written)
    while not game["outcome"]:
        action = next(each for each in game["view"]["legal"] if each not in ("claim", "raise"))
        game = player.await_turn(ok(player.act(game, action)))
    return game


def shared_table(site):
    """Two people against two computers, once every seat has played. Returns them and the game."""
    people = site.guest(), site.guest()
    game = people[0].offer(rules="burkozel seats=4 to=1", clock=False)
    ok(people[1].join(game, seat=2))
    ok(people[0].post(f"/games/{game['id']}/fill", json={"opponent": "steady"}))

    def on_turn():
        looks = ((person, person.look(game)) for person in people)
        return next(((person, now) for person, now in looks if now["view"]["legal"]), None)

    for _ in range(3):
        person, now = wait_until(on_turn)
        ok(person.act(now, now["view"]["legal"][0]))
    return *people, wait_until(on_turn)[1]


def rash_claim(site, player):
    """A claim with no points at all: a blunder, whatever the judge's weights."""
    return play(site, player, decks.TRUE_CLAIM, "claim")


def resigned(site, player, *actions):
    game = play(site, player, decks.TRUE_CLAIM, *actions)
    player.await_turn(game)
    return ok(player.post(f"/games/{game['id']}/resign"))


def long_draw(site, player):
    return play(site, player, decks.DRAW, *decks.DRAW_ACTIONS)
