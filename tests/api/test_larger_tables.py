"""Tables of three and four: choosing seats, leaving, filling, and what is paid."""

import csv
import io
import json

import pytest

import bura
from bura import fair
from bura.cardroom.games import clocks
from bura.cardroom.people.players import MOST_RELEASES
from bura.verification import verify
from tests.larger_tables import FOUR, STAKED, THREE, UNTOUCHED, post
from tests.site import (
    PASSWORD,
    hear,
    ok,
    plain_choice,
    play_out,
    purse,
    refusal,
    seat_all,
    together,
    wait_until,
)


def record_of(player, game):
    return player.get(f"/games/{game['id']}/record").text


def finish(people, game):
    """`people` is by seat. The computer plays the others."""
    first = next(iter(people.values()))
    while not (game := first.look(game))["outcome"]:
        if (player := people.get(game["view"]["turn"])) and (now := player.look(game))["view"][
            "legal"
        ]:
            ok(player.act(now, plain_choice(now["view"])))
    return game


@pytest.mark.parametrize(
    "rules",
    ["georgian3 to=2", "georgian5 to=2", FOUR, "burkozel to=2", THREE, "burkozel seats=4 to=2"],
)
def test_the_champion_takes_every_other_seat_and_the_record_verifies(site, rules):
    player = site.guest()
    game = player.finish(ok(player.create(opponent="champion", rules=rules)))
    seats, winners = bura.Rules.parse(rules).seats, game["outcome"]["winners"]
    assert game["proof"]["seeds"] == ["test", *["house"] * (seats - 1)]
    share = 10_000 * seats / len(winners) * (0 in winners) if winners else 10_000
    assert game["outcome"]["payout"] == f"{share:.2f}"
    assert "Every move of champion@2" in " ".join(verify(record_of(player, game)))


def test_people_choose_their_seats_and_the_last_one_deals(site):
    host, *others = (site.guest() for _ in range(4))
    offer = host.offer(rules=FOUR, seed="a")
    assert (offer["seat"], offer["seats"][1:]) == (0, [None] * 3)
    waiting = ok(others[0].join(offer, seat=2, seed="c"))
    assert (waiting["status"], waiting["role"], waiting["seat"]) == ("open", "opponent", 2)
    assert (waiting["view"], waiting["proof"], purse(others[0])) == (None, None, STAKED)
    assert ok(others[1].join(offer, seed="b"))["seat"] == 1
    game = ok(others[2].join(offer, seed="d"))
    assert (game["status"], game["seat"], game["view"]["seat"]) == ("playing", 3, 3)

    game = play_out([host, others[1], others[0], others[2]], game)
    secret, seeds = bytes.fromhex(game["proof"]["server_seed"]), ["a", "b", "c", "d"]
    assert game["proof"]["seeds"] == seeds
    assert game["outcome"]["deals"][0]["leader"] == fair.first_leader(secret, seeds)
    assert verify(record_of(host, game), commitment=offer["commitment"], seed="c")
    assert sorted(purse(each)[0] for each in (host, *others)) == [
        *["100010000.00"] * 2,
        *["99990000.00"] * 2,
    ]


def test_each_bad_request_for_a_seat_has_its_refusal_and_holds_nothing(site):
    host, sitter, other = site.guest(), site.guest(), site.account("Other")
    offer = host.offer(rules=THREE)
    ok(sitter.join(offer, seat=1))
    assert refusal(sitter.join(offer, seat=2)) == (409, "already_seated")
    assert refusal(host.join(offer)) == (409, "already_seated")
    for seat in (0, 1):
        assert refusal(other.join(offer, seat=seat)) == (409, "seat_taken")
    for seat in (-1, 3, 10**30):
        assert refusal(other.join(offer, seat=seat)) == (422, "no_such_seat")
    assert refusal(other.join(offer, seat=True)) == (422, "bad_field")
    assert refusal(other.join(offer, seed="house")) == (422, "reserved_seed")
    assert refusal(other.create(rules=THREE, seed="house")) == (422, "reserved_seed")
    assert refusal(post(other, offer, "leave")) == (403, "not_your_offer")
    assert refusal(post(sitter, offer, "fill")) == (403, "not_your_offer")
    assert refusal(post(host, offer, "fill", opponent="nobody")) == (422, "unknown_opponent")
    challenge = host.create(opponent="friend", rules=THREE, invite="Other")
    assert refusal(challenge) == (422, "only_for_two")
    assert [*map(purse, (host, sitter, other))] == [STAKED, STAKED, UNTOUCHED]

    of_two = host.offer()
    assert refusal(other.join(of_two, seat=1)) == (422, "no_such_seat")
    assert refusal(post(host, of_two, "fill")) == (409, "nothing_to_fill")


@pytest.mark.parametrize("route", ["leave", "cancel"])
def test_leaving_refunds_once_tells_no_secret_and_coming_back_stakes_afresh(site, route):
    host, leaver, last = site.guest(), site.guest(), site.guest()
    offer = host.offer(rules=THREE, seed="hosts-seed")
    ok(leaver.join(offer, seat=2, seed="first-seed"))
    with leaver.inbox() as inbox:
        assert hear(inbox, "me")["games"][0]["empty_seats"] == 1
        left = post(leaver, offer, route)
        hear(inbox, "me", games=[], held="0.00")
    assert (ok(left)["status"], ok(left)["role"], ok(left)["proof"]) == ("open", "spectator", None)
    assert "-seed" not in left.text + json.dumps(host.look(offer))
    assert refusal(post(leaver, offer, route)) == (403, "not_your_offer")
    assert (purse(leaver), leaver.me()["unfinished"]) == (UNTOUCHED, [])

    ok(leaver.join(offer, seat=1, seed="second-seed"))
    assert purse(leaver) == STAKED
    game = ok(last.join(offer, seed="last"))
    assert refusal(post(leaver, game, route)) == (409, "offer_gone")
    game = play_out([host, leaver, last], game)
    assert game["proof"]["seeds"] == ["hosts-seed", "second-seed", "last"]


def test_somebody_who_left_has_no_part_in_the_game(site):
    host, leaver = site.guest(), site.guest()
    offer = host.offer(rules=THREE)
    ok(leaver.join(offer))
    ok(post(leaver, offer, "leave"))
    finish({0: host}, ok(post(host, offer, "fill", opponent="novice")))
    assert (ok(leaver.get("/me/export"))["games"], purse(leaver)) == ([], UNTOUCHED)


def test_coming_and_going_has_a_limit_and_does_not_prolong_the_offer(site):
    site.stop_clock()
    host, restless = site.guest(), site.guest()
    offer = host.offer(rules=FOUR)
    site.pass_time(1_000)
    for _ in range(MOST_RELEASES):
        ok(restless.join(offer))
        ok(post(restless, offer, "leave"))
    assert refusal(restless.join(offer)) == (409, "too_many_returns")
    assert host.look(offer)["expires_in_ms"] == clocks.LINK_LIFE_MS - 1_000


@pytest.mark.parametrize("how", ["expired", "cancelled"])
def test_a_table_that_never_fills_returns_every_stake(site, how):
    site.stop_clock()
    players = [site.guest() for _ in range(3)]
    offer = seat_all(players, rules=FOUR)
    assert [*map(purse, players)] == [STAKED] * 3
    if how == "expired":
        site.pass_time(clocks.LINK_LIFE_MS)
    else:
        ok(post(players[0], offer, "cancel"))
    outcome = wait_until(lambda: players[2].look(offer)["outcome"])
    assert (outcome["reason"], outcome["payout"]) == (how, "10000.00")
    assert [*map(purse, players)] == [UNTOUCHED] * 3


def test_of_those_who_race_for_one_seat_one_has_it(any_site):
    site = any_site
    offer, racers = site.guest().offer(rules=FOUR), [site.guest() for _ in range(6)]
    answers = together(*(lambda each=each: each.join(offer, seat=2) for each in racers))
    assert [refusal(each) for each in answers if each.is_error] == [(409, "seat_taken")] * 5
    assert [*map(purse, racers)] == [UNTOUCHED if it.is_error else STAKED for it in answers]


def test_a_player_who_asks_for_two_seats_at_once_has_one(any_site):
    site = any_site
    offer, player = site.guest().offer(rules=FOUR), site.guest()
    answers = together(*(lambda seat=seat: player.join(offer, seat=seat) for seat in (1, 2, 3)))
    assert [refusal(each) for each in answers if each.is_error] == [(409, "already_seated")] * 2
    assert purse(player) == STAKED


def test_a_balance_backs_no_more_tables_than_it_covers(any_site):
    site = any_site
    offers = [site.guest().offer(rules=FOUR, stake="40000000") for _ in range(3)]
    player = site.guest()
    answers = together(*(lambda offer=offer: player.join(offer) for offer in offers))
    assert [refusal(each) for each in answers if each.is_error] == [(409, "insufficient_balance")]
    assert purse(player) == ("20000000.00", "80000000.00")


@pytest.mark.parametrize("route", ["cancel", "fill"])
def test_the_last_join_and_the_hosts_cancel_or_fill_cannot_both_succeed(any_site, route):
    site = any_site
    for _ in range(6):
        host, sitter, late = (site.guest() for _ in range(3))
        offer = seat_all([host, sitter], rules=THREE)
        joined, closed = together(
            lambda late=late, offer=offer: late.join(offer),
            lambda host=host, offer=offer: post(host, offer, route),
        )
        assert [refusal(each) for each in (joined, closed) if each.is_error] == [
            (409, "offer_gone")
        ]
        assert purse(late) == (UNTOUCHED if joined.is_error else STAKED)
        assert purse(sitter) == (UNTOUCHED if route == "cancel" and joined.is_error else STAKED)


def test_computers_fill_the_empty_seats_and_get_no_hints_for_anybody(site):
    host, rival = site.guest(), site.guest()
    offer = host.offer(rules=FOUR)
    ok(rival.join(offer, seat=3))
    game = ok(post(host, offer, "fill", opponent="sharp"))
    assert [seat["is_computer"] for seat in game["seats"]] == [False, True, True, False]
    for player in (host, rival):
        assert refusal(post(player, game, "hint")) == (403, "no_hints")
    with host.socket(game) as socket:
        hear(socket, "presence", seats=[True, True, True, False], spectators=0)

    game = finish({0: host, 3: rival}, game)
    record = record_of(rival, game)
    assert "Every move of sharp@2" in " ".join(verify(record))
    assert bura.Record.parse(record).fields["Seeds"] == "test house house joiner"
    page = site.client().get(f"{site.url}/games/{game['id']}")
    assert "people/game.js" in page.text


def test_a_shared_pot_gives_its_odd_hundredth_to_the_lowest_seat(site):
    players, game = site.larger_table("burkozel seats=3", stake="5000.01")
    outcome = ok(post(players[1], game, "resign"))["outcome"]
    assert (outcome["winners"], outcome["winner"], outcome["forfeited_by"]) == ([0, 2], None, 1)
    assert [each.look(game)["outcome"]["payout"] for each in players] == [
        "7500.02",
        "0.00",
        "7500.01",
    ]
    assert verify(record_of(players[0], game))


@pytest.mark.parametrize("reason", ["resigned", "timeout"])
def test_everybody_is_told_who_gave_the_game_up(site, reason):
    site.stop_clock()
    players, game = site.larger_table("burkozel seats=4", clock=True)
    turn = game["view"]["turn"]
    loser = turn if reason == "timeout" else (turn + 1) % 4
    if reason == "timeout":
        site.pass_time(clocks.MOVE_MS + clocks.RESERVE_MS)
    else:
        ok(post(players[loser], game, "resign"))
    for told in (*players, site.guest()):
        outcome = wait_until(lambda told=told: told.look(game)["outcome"])
        assert (outcome["reason"], outcome["forfeited_by"]) == (reason, loser)
        assert outcome["winners"] == sorted([(loser + 1) % 4, (loser + 3) % 4])


def test_a_retried_move_gets_its_first_answer_however_many_came_and_went(site):
    players, restless = [site.guest() for _ in range(3)], site.guest()
    site.stop_clock()
    offer = players[0].offer(rules="burkozel seats=3")
    ok(restless.join(offer))
    ok(post(restless, offer, "leave"))
    game = [ok(player.join(offer)) for player in players[1:]][-1]
    moves = []
    while game["view"]["deal_number"] < 2 or len(game["view"]["trick"]) < 2:
        player = players[game["view"]["turn"] or 0]
        if (game := player.look(game))["view"]["legal"]:
            asked = (game, plain_choice(game["view"]))
            headers = {"Idempotency-Key": str(len(moves))}
            game = ok(player.act(*asked, headers=headers))
            moves.append((player, asked, headers, game))
    ok(post(players[0], game, "resign"))
    for player, asked, headers, first in moves:
        assert ok(player.act(*asked, headers=headers)) == first


def test_a_rematch_keeps_the_seats_and_the_computers_and_waits_for_everybody(site):
    people = [site.guest() for _ in range(3)]
    played = ok(post(people[0], seat_all(people, rules="burkozel seats=4"), "fill"))
    ok(post(people[0], played, "resign"))
    offer = ok(post(people[2], played, "rematch", seed="c"))
    assert [seat["is_invited"] for seat in offer["seats"]] == [True, True, False, False]
    assert people[1].me()["challenges"] == [offer["id"]]
    assert refusal(site.guest().join(offer)) == (403, "not_invited")
    assert refusal(people[1].join(offer, seat=0)) == (409, "seat_taken")
    assert ok(people[1].join(offer, seed="gone"))["status"] == "open"
    assert ok(post(people[1], offer, "leave"))["role"] == "invited"
    ok(people[1].join(offer, seed="b"))
    game = ok(people[0].join(offer, seed="a"))
    assert (game["status"], game["series"]["wins"]) == ("playing", [0, 1, 0, 1])
    game = ok(post(people[1], game, "resign"))
    assert game["proof"]["seeds"] == ["a", "b", "c", "house"]
    assert verify(record_of(people[0], game))

    declined = ok(post(people[0], game, "rematch", seed="again"))
    ok(people[1].join(declined))
    assert ok(post(people[2], declined, "cancel"))["outcome"]["reason"] == "declined"
    assert [*map(purse, people)] == [UNTOUCHED] * 3


def test_a_host_alone_with_computers_is_dealt_a_rematch_at_once(site):
    host = site.guest()
    played = ok(post(host, host.offer(rules=THREE), "fill"))
    ok(post(host, played, "resign"))
    game = ok(post(host, played, "rematch", seed="again"))
    assert (game["status"], game["view"]["turn"]) == ("playing", 0)


def test_leaving_never_ends_an_offer(site):
    (host, leaver, _), played = site.larger_table(THREE)
    ok(post(host, played, "resign"))
    rematch = ok(post(host, played, "rematch", seed="again"))
    ok(leaver.join(rematch))
    assert ok(post(leaver, rematch, "leave"))["role"] == "invited"
    assert refusal(post(leaver, rematch, "leave")) == (403, "not_your_offer")
    assert refusal(post(host, rematch, "leave")) == (409, "host_cannot_leave")
    assert host.look(rematch)["status"] == "open"


def test_a_table_that_is_cancelled_shows_no_seed_but_the_hosts(site):
    host, _ = players = [site.guest(), site.guest()]
    cancelled = ok(post(host, seat_all(players, rules=THREE), "cancel"))
    assert cancelled["proof"]["seeds"] == ["test", "", ""]


def test_the_others_at_a_table_learn_the_name_that_a_guest_takes(site):
    host, guest = players = [site.guest(), site.guest()]
    with host.socket(seat_all(players, rules=THREE)) as socket:
        hear(socket, "game")
        ok(guest.post("/accounts", json={"name": "Anna", "password": PASSWORD}))
        assert hear(socket, "game")["seats"][1]["name"] == "Anna"


def test_history_profiles_and_the_spreadsheet_say_what_was_played_and_with_whom(any_site):
    site = any_site
    players = [site.account(name) for name in ("Anna", "Boris", "Cyrus", "Dina")]
    game = seat_all(players, rules="burkozel seats=4 discards=open")
    ok(post(players[3], game, "resign"))
    history = players[1].get(f"{site.url}/history").text
    for words in (
        "Burkozel — Two against two — Match to 12 — Open discards",
        "Your partner resigned",
    ):
        assert words in history
    assert "With <bdi>Dina</bdi>" in history
    (row,) = csv.DictReader(io.StringIO(players[0].get("/me/games.csv").text))
    assert (row["opponent"], row["result"], row["paid"]) == ("Boris, Dina", "won", "20000.00")
    standing = ok(players[0].get("/players/Cyrus"))
    assert standing["played"] == {"burkozel seats=4": [1, 1]}
    assert "Burkozel — Two against two" in players[0].get(f"{site.url}/players/Cyrus").text
