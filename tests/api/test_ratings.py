"""What is rated, what it changes, and who has a place on the boards."""

from functools import partial

import pytest
from sqlalchemy import insert

from bura import Rules
from bura.cardroom.people import ratings
from bura.store.moderation import bans
from tests import decks
from tests.rated import (
    await_upkeep,
    beat,
    changes,
    command,
    give_up,
    play_two_tricks,
    round_robin,
    walk_out,
)
from tests.site import DAY_MS, PASSWORD, ok, play_out, refusal, seat_both, together

NAMES = ("Anna", "Boris", "Cyrus", "Dina")


def board(site, **query):
    return [each["name"] for each in ok(site.client().get("/leaderboard", params=query))["players"]]


def notes(player, game):
    return [(seat["change"] is not None, seat["note"]) for seat in changes(player, game)]


def test_a_draw_between_equals_moves_neither_ones_rating(site):
    *players, game = seat_both(
        site.account("Shirin"), site.account("Farhad"), site.decks, decks.DRAW
    )
    while not game["outcome"]:
        player = players[game["view"]["turn"]]
        game = player.look(game)
        game = ok(player.act(game, next(each for each in game["view"]["legal"] if each != "claim")))
    assert game["outcome"]["winner"] is None
    assert [(seat["rating"], seat["change"]) for seat in changes(player, game)] == [(1500, 0)] * 2


def test_the_changes_add_up_to_the_rating_that_every_route_gives(any_site):
    anna, boris, cyrus = map(any_site.account, NAMES[:3])
    played = [beat(any_site, *pair) for pair in ((boris, cyrus), (anna, boris), (cyrus, anna))]
    won, lost = (changes(anna, game)[0] for game in played[1:])
    assert won["change"] > 0 > lost["change"]
    rating, profile = 1500 + won["change"] + lost["change"], ok(boris.get("/players/anna"))
    assert lost["rating"] == anna.me()["rating"] == profile["rating"] == rating
    assert (profile["is_provisional"], profile["rated_games"]) == (True, 2)
    anna_id = anna.me()["id"]
    found = command(any_site.database, lambda tx: ratings.rating_in(tx, anna_id, Rules(to=5)))
    assert found == ratings.Rating(rating, is_provisional=True)


@pytest.mark.parametrize(
    "rules", ["georgian3 to=1", "burkozel seats=3 to=1", "georgian5 seats=4 to=1"]
)
def test_each_game_of_the_family_is_rated_apart_at_any_table(site, rules):
    parsed = Rules.parse(rules)
    players = [site.account(name) for name in NAMES[: parsed.seats]]
    site.decks.append(" ".join(map(str, parsed.pack)))
    game = players[0].offer(rules=rules)
    for player in players[1:]:
        ok(player.join(game))
    players.sort(key=lambda player: player.look(game)["seat"])
    game = play_out(players, players[0].look(game))
    moved = [seat["change"] for seat in changes(players[0], game)]
    assert [seat for seat, change in enumerate(moved) if change > 0] == game["outcome"]["winners"]
    assert all(moved)
    profile = ok(players[0].get("/players/Anna"))
    assert (profile["rating"], profile["rated_games"]) == (None, 0)
    assert {name: each["rated_games"] for name, each in profile["ratings"].items()} == {
        parsed.name: 1
    }


def test_friends_may_play_unrated_and_a_game_with_a_guest_always_is(site):
    anna, boris = site.account("Anna"), site.account("Boris")
    assert notes(anna, beat(site, anna, boris, unrated=True)) == [(False, "by_choice")] * 2
    assert notes(anna, beat(site, anna, site.guest())) == [(False, "no_account")] * 2
    assert anna.me()["rating"] is boris.me()["rating"] is None


def test_a_second_account_that_resigns_forty_times_changes_nothing(site):
    anna, puppet = site.account("Anna"), site.account("Boris")
    for _ in range(40):
        game = walk_out(site, puppet, anna)
    assert notes(anna, game) == [(False, "hardly_played")] * 2
    assert anna.me()["rating"] is puppet.me()["rating"] is None


def test_a_match_is_unrated_until_its_first_deal_is_over(site):
    anna, boris = site.account("Anna"), site.account("Boris")
    assert notes(anna, beat(site, anna, boris, rules="to=5"))[0] == (False, "hardly_played")
    first, second, game = seat_both(anna, boris, site.decks, rules="to=5 raises=on")
    site.decks.append(decks.DRAW)
    folded = ok(second.act(ok(first.act(game, "raise")), "fold"))
    assert changes(anna, give_up(boris, folded))[0]["change"] > 0


def test_a_deal_that_is_won_before_any_move_is_unrated(site):
    anna, *_, game = seat_both(
        site.account("Anna"), site.account("Boris"), site.decks, decks.DEALT_MOSCOW
    )
    assert notes(anna, game) == [(False, "hardly_played")] * 2


def test_leaving_a_bad_hand_is_free_only_once_in_thirty_days(site):
    anna, boris = site.stop_clock().account("Anna"), site.account("Boris")
    beat(site, anna, boris)
    assert notes(anna, walk_out(site, anna, boris))[0] == (False, "hardly_played")
    site.pass_time(29 * DAY_MS)
    before = anna.me()["rating"], boris.me()["rating"]
    assert notes(anna, walk_out(site, anna, boris)) == [
        (True, "left_early"),
        (False, "hardly_played"),
    ]
    assert anna.me()["rating"] < before[0]
    assert boris.me()["rating"] == before[1]
    site.pass_time(DAY_MS)
    assert notes(anna, walk_out(site, anna, boris))[0] == (False, "hardly_played")


def test_a_board_ranks_those_who_have_met_several_who_also_play_others(any_site):
    site = any_site
    players = [site.account(name, is_bot=name == "Cyrus") for name in NAMES]
    round_robin(site, *players[:3])
    assert board(site) == []
    for player in players[:3]:
        beat(site, player, players[3])
    cheat = site.account("Eve")
    for number in range(3):
        beat(site, cheat, site.account(f"Puppet {number}"))
    assert cheat.me()["rating"] == 1500
    assert ok(cheat.get("/players/Eve"))["ratings"]["standard"]["opponents_needed"] == 3
    assert board(site) == board(site, game=" Standard to=5") == ["Anna", "Boris", "Dina"]
    assert (board(site, bots=True), board(site, game="burkozel")) == (["Cyrus"], [])
    first = ok(cheat.get("/leaderboard"))["players"][0]
    assert first == {
        "name": "Anna",
        "is_bot": False,
        "rating": players[0].me()["rating"],
        "rated_games": 3,
    }
    banned = {"player_id": players[0].me()["id"]}
    command(site.database, lambda tx: tx.connection.execute(insert(bans), banned))
    assert board(site) == ["Boris", "Dina"]


def test_a_win_over_a_newcomer_counts_once_they_have_played_somebody_else(any_site):
    anna, boris, cyrus, dina = map(any_site.account, NAMES)
    beat(any_site, anna, boris)
    assert anna.me()["rating"] > 1500
    game = beat(any_site, anna, cyrus)
    assert (anna.me()["rating"], notes(anna, game)[0]) == (1500, (True, "new_opponent"))
    beat(any_site, dina, cyrus)
    assert (anna.me()["rating"] > 1500, notes(anna, game)[0]) == (True, (True, None))


def test_bad_questions_about_ratings_are_refused(site):
    anna, stranger = site.account("Anna"), site.guest()
    for path in ("/leaderboard", "/me/ladder"):
        assert refusal(anna.get(path, params={"game": "poker"})) == (422, "bad_rules")
    for page in ("/leaderboard", "/ladder", "/players/Anna"):
        assert anna.get(f"{site.url}{page}?game=%3Cb%3E").status_code == 422
    assert refusal(anna.get("/leaderboard?bots=some")) == (422, "bad_field")
    site.decks.append(decks.DRAW)
    private = give_up(anna, ok(anna.create()))
    assert refusal(stranger.get(f"/games/{private['id']}/ratings")) == (404, "no_such_game")
    assert refusal(anna.get(f"/games/{anna.offer()['id']}/ratings")) == (409, "game_not_over")


def test_games_that_end_together_on_two_servers_are_all_counted(two_sites):
    first, second = two_sites
    anna, *others = map(first.account, NAMES)
    tables = [
        play_two_tricks([anna, other], seat_both(anna, other, first.decks)[-1])
        for other in others * 2
    ]
    others[1].base_url = f"{second.url}/api/v1"
    together(*(partial(give_up, *each) for each in zip(others * 2, tables, strict=True)))
    await_upkeep(first)
    moved = sum(changes(anna, game)[0]["change"] for game in tables)
    profile = ok(anna.get("/players/Anna"))
    assert (profile["rating"], profile["rated_games"]) == (1500 + moved, 6)


def test_an_erased_players_ratings_go_and_their_opponents_stay(any_site):
    anna, boris = any_site.account("Anna"), any_site.account("Boris")
    game, anna_id, before = beat(any_site, anna, boris), anna.me()["id"], boris.me()["rating"]
    any_site.decks.append(decks.DEALT_MOSCOW)
    ok(anna.create())
    exported = command(any_site.database, lambda tx: ratings.export(tx, anna_id))
    assert [each["game"] for each in exported["games"]["standard"]["history"]] == [game["id"]]
    assert [(rung["level"], rung["wins"]) for rung in exported["ladder"]] == [("steady", 1)]

    ok(anna.post("/me/delete", json={"password": PASSWORD}))
    with any_site.database.reading() as connection:
        for what in ("* FROM ratings", "player_id FROM results", "* FROM pairs", "* FROM rungs"):
            assert anna_id not in str(connection.exec_driver_sql(f"SELECT {what}").all())
    assert boris.me()["rating"] == changes(boris, game)[0]["rating"] == before
    page = boris.get(f"{any_site.url}/players/Boris").text
    assert game["id"] in page
    assert "Anna" not in page
