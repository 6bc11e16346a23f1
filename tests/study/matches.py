"""Matches with raises for the coach to look at. None depends on when a computer would raise."""

from pathlib import Path

from msgspec import json

from bura.rules.cards import format_cards
from bura.store import coaching, games
from tests.reference import stacked
from tests.site import ok

RAISING = "standard to=3 raises=on"

# Seat 0 could raise before it shows that it beats for 35 points. It raises after, and then folds.
_THROWN_AWAY = (
    stacked("6d As Th", "7d Ts Ks", "6h", "8c 9c Jc Qd 7s 8d"),
    ("lead 6d", "beat 7d", "lead Ks Ts", "beat Th As", "raise", "raise", "fold"),
)
_WON = (
    stacked("Ts As Ks", "7c 8c 9d", "6h", "Ah 6c 7d 8d 6s 9c Jc Qd"),
    ("lead Ks Ts As", "discard 7c 8c 9d", "lead Ah", "discard 6c", "claim"),
)
# It never raises again, though at 1-2 a raise risks nothing and plays for the match.
_DEALS = (_THROWN_AWAY, _WON, _WON, _WON)
WRONG_FOLD = (1, 6)  # a deal's number, and an index among its actions

# What the last release to write format 2 made of that match.
OLD_REVIEW = (Path(__file__).parent / "review-format-2.json").read_text("utf-8")


def timid_match(site):
    """Seat 0 wins 3-2 despite a wrong fold and a missed raise. Returns it and the game."""
    *players, game = site.table(_DEALS[0][0], rules=RAISING)
    site.decks += [deck for deck, _ in _DEALS[1:]]
    for _, actions in _DEALS:
        game = players[0].await_turn(game)
        for action in actions:
            game = ok(players[game["view"]["turn"]].act(game, action))
    return players[0], game


def places_of(kind, review):
    """Where seat 0 made that kind of mistake."""
    return [
        (deal["number"], each["index"])
        for deal in review["deals"]
        for each in deal["review"]["decisions"]
        if each["seat"] == 0 and kind in (fault["kind"] for fault in each["faults"])
    ]


def store_old_review(site, game):
    seats = json.encode(json.decode(OLD_REVIEW)["seats"]).decode()
    with site.database.writing() as connection:
        old = coaching.StoredReview.from_json(game["id"], "champion@1 format 1", OLD_REVIEW, seats)
        coaching.add_review(connection, old, None)


def set_position(site, game, deck, actions):
    """Put these in the stored deal's place, since the computer would play them its own way."""
    with site.database.writing() as connection:
        stored = games.get(connection, game["id"])
        position = {"deck": format_cards(deck), "actions": "\n".join(map(str, actions))}
        games.save(connection, stored, stored._replace(**position))
