"""Finding a game: links, the lobby, pairing, challenges and rematches."""

from bura import fair
from bura.cardroom.games import clocks, offers
from bura.coach import verify
from bura.rules import Record
from tests.site import (
    QUIET_DECK,
    hear,
    ok,
    play_out,
    purse,
    refusal,
    seat_both,
    together,
    wait_until,
)

RICH = "100000000.00"


def cancel(client, game):
    return client.post(f"/games/{game['id']}/cancel")


def rematch(client, game):
    return client.post(f"/games/{game['id']}/rematch", json={"seed": "again"})


def test_two_friends_play_a_fair_game_that_verifies(any_site):
    creator, joiner = any_site.guest(), any_site.guest()
    promised = creator.me()["commitment"]
    offer = creator.offer(commitment=promised)
    assert (offer["status"], offer["view"], offer["proof"]) == ("open", None, None)
    assert joiner.look(offer)["commitment"] == promised != creator.me()["commitment"]

    game = ok(joiner.join(offer, commitment=promised))
    players = (joiner, creator) if game["seat"] == 0 else (creator, joiner)
    game = play_out(players, game)

    secret = bytes.fromhex(game["proof"]["server_seed"])
    assert game["proof"]["seeds"] == ["test", "joiner"]
    assert players[fair.creator_seat(secret, "test", "joiner")] is creator
    assert verify(
        Record.parse(creator.get(f"/games/{game['id']}/record").text), commitment=promised
    )
    assert sum(float(player.me()["balance"]) for player in players) == 2 * float(RICH)


def test_opening_a_link_takes_no_seat(site):
    offer, friend = site.guest().offer(), site.guest()
    assert site.client().get(f"{site.url}/games/{offer['id']}").status_code == 200
    with friend.socket(offer) as socket:
        assert hear(socket, "game")["role"] == "spectator"
    assert (friend.look(offer)["status"], purse(friend)) == ("open", (RICH, "0.00"))


def test_an_offer_holds_its_stake_and_cancelling_returns_it_and_shows_the_secret(any_site):
    creator = any_site.guest()
    offer = creator.offer()
    assert purse(creator) == ("99990000.00", "10000.00")
    assert refusal(cancel(any_site.guest(), offer)) == (403, "not_your_offer")

    gone = ok(cancel(creator, offer))
    assert (
        gone["outcome"].items()
        >= {"winner": None, "reason": "cancelled", "payout": "10000.00"}.items()
    )
    assert fair.commitment(bytes.fromhex(gone["proof"]["server_seed"])) == offer["commitment"]
    assert purse(creator) == (RICH, "0.00")
    assert refusal(any_site.guest().join(offer)) == (409, "offer_gone")
    assert refusal(cancel(creator, offer)) == (409, "offer_gone")


def test_an_offer_that_nobody_takes_expires(any_site):
    any_site.stop_clock()
    creator = any_site.guest()
    in_lobby, by_link = creator.offer(opponent="anyone"), creator.offer()
    any_site.pass_time(clocks.CLOCKED_OFFER_LIFE_MS)
    assert wait_until(lambda: creator.look(in_lobby)["outcome"])["reason"] == "expired"
    assert creator.look(by_link)["status"] == "open"
    any_site.pass_time(clocks.LINK_LIFE_MS)
    wait_until(lambda: purse(creator) == (RICH, "0.00"))


def test_a_bad_join_is_refused_and_leaves_the_seat_free(site):
    creator, joiner = site.guest(), site.guest()
    offer = creator.offer(stake="44000000")
    assert refusal(creator.join(offer)) == (409, "own_offer")
    assert refusal(joiner.join(offer, seed="a:b")) == (422, "bad_seed")
    assert refusal(joiner.join(offer, seed="house")) == (422, "reserved_seed")
    assert refusal(joiner.join(offer, commitment="0" * 64)) == (409, "stale_commitment")
    assert refusal(creator.act(offer, "claim")) == (409, "not_dealt")
    joiner.offer(stake="44000000")
    joiner.offer(stake="44000000")
    assert refusal(joiner.join(offer)) == (409, "insufficient_balance")
    assert creator.look(offer)["status"] == "open"


def test_of_many_who_want_one_seat_one_gets_it(any_site):
    offer, crowd = any_site.guest().offer(), [any_site.guest() for _ in range(6)]
    any_site.decks.append(QUIET_DECK)
    answers = together(*(lambda each=each: each.join(offer) for each in crowd))
    assert sorted(answer.status_code for answer in answers) == [200, *[409] * 5]
    assert sorted(purse(each)[1] for each in crowd) == [*["0.00"] * 5, "10000.00"]


def test_when_joining_races_cancelling_exactly_one_happens(any_site):
    creator, joiner = any_site.guest(), any_site.guest()
    for _ in range(10):
        offer = creator.offer()
        joined, cancelled = together(
            lambda o=offer: joiner.join(o), lambda o=offer: cancel(creator, o)
        )
        assert {joined.status_code, cancelled.status_code} == {200, 409}
        assert (creator.look(offer)["status"] == "cancelled") == (cancelled.status_code == 200)


def test_one_balance_cannot_back_more_stakes_than_it_covers(any_site):
    player, stake = any_site.guest(), "40000000"
    waiting = [any_site.guest().offer(stake=stake) for _ in range(3)]
    any_site.decks += [QUIET_DECK] * 3
    joins = [lambda offer=offer: player.join(offer) for offer in waiting]
    answers = together(*joins, *[lambda: player.create(opponent="friend", stake=stake)] * 3)
    assert sum(answer.status_code == 200 for answer in answers) == 2
    assert purse(player) == ("20000000.00", "80000000.00")


def test_open_offers_are_limited(site):
    creator = site.guest()
    for _ in range(offers.MOST_OPEN):
        creator.offer()
    assert refusal(creator.create(opponent="friend")) == (409, "too_many_offers")


def test_the_lobby_follows_offers_and_games_and_hides_links(any_site):
    creator, joiner = any_site.account("Shirin"), any_site.guest()
    creator.offer()
    nobody = {"players": [], "unlisted": 0, "guests": 0}
    with joiner.socket() as lobby:
        assert hear(lobby, "lobby") == {
            "type": "lobby",
            "offers": [],
            "games": [],
            "online": nobody,
        }
        offer = creator.offer(opponent="anyone")
        (listed,) = hear(lobby, "lobby")["offers"]
        assert (listed["id"], listed["commitment"]) == (offer["id"], offer["commitment"])
        unrated = {"rating": None, "is_provisional": False}
        assert listed["creator"] == {"name": "Shirin", "is_bot": False, **unrated}

        any_site.decks.append(QUIET_DECK)
        assert ok(joiner.join(offer))["clock"]["reserve_ms"] == [60_000, 60_000]
        assert [game["id"] for game in hear(lobby, "lobby", offers=[])["games"]] == [offer["id"]]
        ok(joiner.post(f"/games/{offer['id']}/resign"))
        hear(lobby, "lobby", games=[])


def test_two_who_seek_one_stake_together_find_each_other(any_site):
    def seek(client, stake="۵٬۰۰۰"):
        return ok(client.post("/pairings", json={"stake": stake, "seed": "seek"}))

    seekers = any_site.guest(), any_site.guest()
    other_stake = seek(any_site.guest(), "6000")
    found = together(*(lambda each=each: seek(each) for each in seekers))
    assert found[0]["id"] == found[1]["id"] != other_stake["id"]
    assert sorted(game["role"] for game in found) == ["creator", "spectator"]
    assert sorted(purse(each)[1] for each in seekers) == ["0.00", "5000.00"]


def test_a_challenge_is_for_the_invited_player_alone(any_site):
    creator, invited = any_site.guest(), any_site.account("Вера")
    offer = creator.offer(invite="вера")
    assert (offer["invited"], invited.me()["challenges"]) == ("Вера", [offer["id"]])
    assert refusal(any_site.guest().join(offer)) == (403, "not_invited")
    assert ok(cancel(invited, offer))["outcome"]["reason"] == "declined"
    assert (invited.me()["challenges"], purse(creator)) == ([], (RICH, "0.00"))
    assert refusal(creator.create(opponent="friend", invite="Nobody")) == (404, "no_such_player")
    assert refusal(creator.create(invite="Вера")) == (422, "only_for_friends")
    assert refusal(creator.create(opponent="anyone", clock=False)) == (422, "only_for_friends")


def test_two_who_ask_for_a_rematch_together_get_one_game_with_the_lead_swapped(any_site):
    *players, game = seat_both(
        any_site.guest(), any_site.guest(), any_site.decks, opponent="anyone"
    )
    assert refusal(rematch(players[0], game)) == (409, "no_rematch")
    ok(players[0].post(f"/games/{game['id']}/resign"))
    assert refusal(rematch(any_site.guest(), game)) == (403, "not_seated")

    with players[0].socket(game) as socket:
        hear(socket, "game")
        answers = together(*(lambda each=each: ok(rematch(each, game)) for each in players))
        assert hear(socket, "rematch")["game"] == answers[0]["id"] == answers[1]["id"]
    assert answers[0]["commitment"] != game["commitment"]
    assert ok(players[0].get("/lobby"))["offers"] == []

    invited = [answer["role"] for answer in answers].index("invited")
    second = ok(players[invited].join(answers[0]))
    assert (second["seat"], second["rematch_of"]) == (1 - invited, game["id"])
    second = play_out(players[::-1], second)
    assert verify(Record.parse(players[0].get(f"/games/{second['id']}/record").text))


def test_a_declined_rematch_can_be_offered_again_under_a_new_secret(site):
    first, second, game = site.table()
    ok(first.post(f"/games/{game['id']}/resign"))
    declined = ok(cancel(second, ok(rematch(first, game))))
    again = ok(rematch(second, game))
    assert (again["status"], first.look(game)["rematch"]) == ("open", again["id"])
    assert again["commitment"] != declined["commitment"]
