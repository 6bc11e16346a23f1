"""Hints, replays, reviews and progress in the other games, at every size of table."""

import random

import pytest

from bura import Match, Record, Rules, coach
from bura.cardroom.games.deals import match_of
from bura.records.ending import result_fields
from bura.store import games
from tests.site import ok, refusal
from tests.study.games import begun, finished, played_out, rash_claim, shared_table
from tests.study.matches import set_position
from tests.swap import match_twin

TABLES = ["georgian3", "georgian5", "georgian5 seats=4", "burkozel seats=3", "burkozel seats=4"]

each_table = pytest.mark.parametrize("table", TABLES)


def stored_match(site, game):
    with site.database.reading() as connection:
        return match_of(games.get(connection, game["id"]))


def replay_of(client, game):
    return ok(client.get(f"/games/{game['id']}/replay"))


def paste(site, record):
    return ok(site.client().post("/replays", content=str(record)))


@each_table
def test_a_hint_is_the_coachs_and_has_a_meter_only_where_there_is_a_claim(site, table):
    player = site.guest()
    game = begun(site, player, table)
    told = ok(player.post(f"/games/{game['id']}/hint"))
    view = stored_match(site, game).view(game["seat"])
    assert told["hint"] == coach.hint(view).to_json()
    assert (told["meter"] is not None) == (table == "georgian3")
    assert list(told["places"]) == [*map(str, view.rules.pack)]
    assert player.look(game)["assisted"]


def test_no_byte_of_a_hint_changes_when_a_computer_partners_cards_are_swapped(site):
    player, rng = site.guest(), random.Random(1)
    game = begun(site, player, "burkozel seats=4 to=1")
    game = player.await_turn(ok(player.act(game, game["view"]["legal"][0])))
    match, seat = stored_match(site, game), game["seat"]
    twins = [twin for _ in range(40) if (twin := match_twin(match, seat, rng))][:5]
    assert len({each.view((seat + 2) % 4).hand for each in (match, *twins)}) > 1
    told = set()
    for each in (match, *twins):
        set_position(site, game, each.present.deal.deck, each.present.actions)
        told.add(player.post(f"/games/{game['id']}/hint").raise_for_status().content)
    assert len(told) == 1


@each_table
def test_a_game_is_replayed_reviewed_and_checked_for_every_seat(site, table):
    player = site.guest()
    game = finished(site, player, f"{table} to=1")
    record = Record.parse(player.get(f"/games/{game['id']}/record").text)
    seats = range(record.rules.seats)
    computers = [seat for seat in seats if seat != game["seat"]]

    replay = replay_of(player, game)
    assert (replay["seat"], replay["computers"]) == (game["seat"], computers)
    assert (replay["winners"], replay["forfeited_by"]) == (game["outcome"]["winners"], None)
    assert [view["seat"] for view in replay["views"]] == [*seats]
    assert replay["actions"] == [*map(str, record.actions)]
    pasted = paste(site, record)
    assert pasted == replay | {"seat": None, "record": pasted["record"]}

    review = ok(player.get(f"/games/{game['id']}/review"))
    assert coach.MatchReview.from_json(review) == coach.review(record)
    assert ok(player.post("/reviews", json={"record": pasted["record"]})) == review

    moves = ok(player.get(f"/games/{game['id']}/honesty"))["moves"]
    turns = zip(replay["stops"], replay["actions"], strict=False)
    theirs = [(stop["turn"], action) for stop, action in turns if stop["turn"] in computers]
    assert [(move["seat"], move["recomputed"]) for move in moves] == theirs


def test_sides_that_tie_win_no_deal_but_share_the_game(site):
    match = played_out("burkozel seats=3 to=1", is_wanted=lambda match: len(match.winners) == 2)
    replay = paste(site, Record.from_match(match))
    assert (replay["winner"], replay["winners"]) == (None, [*match.winners])
    assert (replay["deals"][0]["winner"], replay["deals"][0]["winners"]) == (None, [])


def test_each_deal_of_a_match_names_both_partners_who_won_it(site):
    match = played_out("burkozel seats=4 to=6", is_wanted=lambda match: all(match.score))
    deals = paste(site, Record.from_match(match))["deals"]
    seats = {0: [0, 2], 1: [1, 3], None: []}
    assert [deal["winners"] for deal in deals] == [seats[each.winner] for each in match.results]


@pytest.mark.parametrize("table", ["standard", "burkozel seats=3", "georgian5 seats=4"])
def test_a_replay_says_who_resigned_against_the_computer(site, table):
    player = site.guest()
    game = begun(site, player, table)
    ok(player.post(f"/games/{game['id']}/resign"))
    pasted = paste(site, player.get(f"/games/{game['id']}/record").text)
    for replay in (replay_of(player, game), pasted):
        assert (replay["ended"], replay["forfeited_by"]) == ("resigned", game["seat"])


def test_a_record_does_not_tell_which_of_two_partners_resigned(site):
    rules = Rules.parse("georgian5 seats=4")
    match = Match.start(rules).deal(rules.pack)
    replay = paste(site, Record.from_match(match, result_fields(match, (1, 3), "resigned")))
    assert (replay["ended"], replay["winners"]) == ("resigned", [1, 3])
    assert (replay["forfeited_by"], replay["computers"]) == (None, [])


def test_each_line_of_progress_has_its_game_and_its_own_seats_costs(site):
    player = site.guest()
    played = [rash_claim(site, player), finished(site, player, "burkozel seats=4 to=1")]
    reviews = [ok(player.get(f"/games/{game['id']}/review")) for game in played]
    progress = ok(player.get("/me/progress"))
    own = [review["seats"][game["seat"]] for game, review in zip(played, reviews, strict=True)]
    assert [line["rules"]["name"] for line in progress["games"]] == ["standard", "burkozel"]
    assert [line["costs"] for line in progress["games"]] == [seat["costs"] for seat in own]
    assert all(seat["costs"] for seat in own)


def test_a_table_that_computers_fill_gives_no_hint_and_has_only_their_moves_checked(site):
    host, partner, game = shared_table(site)
    for person in (host, partner):
        assert refusal(person.post(f"/games/{game['id']}/hint"))[1] == "no_hints"
    ok(partner.post(f"/games/{game['id']}/resign"))
    replay = replay_of(host, game)
    assert (replay["computers"], replay["winners"], replay["forfeited_by"]) == ([1, 3], [1, 3], 2)
    moves = ok(host.get(f"/games/{game['id']}/honesty"))["moves"]
    assert {move["seat"] for move in moves} == {1, 3}
    assert all(move["played"] == move["recomputed"] for move in moves)
