import pytest

from tests import decks
from tests.site import ok, seat_both


def test_a_draw_between_equals_moves_neither_ones_skill(site):
    *players, game = seat_both(
        site.account("Shirin"), site.account("Farhad"), site.decks, decks.DRAW
    )
    while not game["outcome"]:
        player = players[game["view"]["turn"]]
        game = player.look(game)
        game = ok(player.act(game, next(each for each in game["view"]["legal"] if each != "claim")))
    assert game["outcome"]["winner"] is None
    with site.database.reading() as connection:
        rated = connection.exec_driver_sql("SELECT skill, rated_games FROM accounts").all()
    assert rated == [(pytest.approx(25), 1)] * 2  # where a new player's skill starts
