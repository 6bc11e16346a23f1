"""Finished games for the coach to look at."""

from tests import decks
from tests.site import ok

RECORD = f"Deck: {decks.TRUE_CLAIM}\n\nlead Ts As\ndiscard 7c Tc\nclaim\n"


def play(site, player, deck, *actions):
    site.decks.append(deck)
    game = ok(player.create())
    for action in actions:
        game = ok(player.act(player.await_turn(game), action))
    return game


def rash_claim(site, player):
    """A claim with no points at all: a blunder, whatever the judge's weights."""
    return play(site, player, decks.TRUE_CLAIM, "claim")


def resigned(site, player, *actions):
    game = play(site, player, decks.TRUE_CLAIM, *actions)
    player.await_turn(game)
    return ok(player.post(f"/games/{game['id']}/resign"))


def long_draw(site, player):
    return play(site, player, decks.DRAW, *decks.DRAW_ACTIONS)
