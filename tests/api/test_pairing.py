"""Quick pairing: everybody ends seated or waiting, and no two wait on the same terms."""

from collections import Counter

from bura.cardroom.games import clocks
from tests.site import QUIET_DECK, hear, ok, refusal, together


def seek(client, **body):
    return client.post("/pairings", json={"stake": "5000", "seed": "seek", **body})


def pair_offer(client, offer):
    return client.post(f"/games/{offer['id']}/pair")


def two_left_waiting(site):
    """Somebody was handed the first one's offer and never came, and meanwhile the second asked."""
    site.stop_clock()
    first, second = site.guest(), site.guest()
    offers = [ok(seek(first)), ok(seek(site.guest())), ok(seek(second, attended=True))]
    assert offers[0]["id"] == offers[1]["id"] != offers[2]["id"]
    return (first, offers[0]), (second, offers[2])


def test_of_forty_who_press_at_once_all_are_seated_at_the_first_try(any_site):
    def press(client):
        offer = ok(seek(client))
        return offer if offer["role"] == "creator" else ok(client.join(offer))

    crowd = [any_site.guest() for _ in range(40)]
    any_site.decks += [QUIET_DECK] * 20
    games = together(*(lambda each=each: press(each) for each in crowd))
    assert list(Counter(game["id"] for game in games).values()) == [2] * 20
    assert {each.look(game)["status"] for each, game in zip(crowd, games, strict=True)} == {
        "playing"
    }


def test_a_reservation_seats_nobody_and_is_brief(any_site):
    any_site.stop_clock()
    offer, asker = ok(seek(any_site.guest())), any_site.guest()
    handed = ok(seek(asker))
    assert (handed["status"], handed["commitment"]) == ("open", offer["commitment"])
    any_site.pass_time(clocks.RESERVATION_MS // 2)
    assert (ok(seek(asker))["id"], asker.me()["held"]) == (offer["id"], "0.00")
    any_site.pass_time(clocks.RESERVATION_MS // 2)
    assert ok(seek(any_site.guest()))["id"] == offer["id"]


def test_somebody_who_cannot_pay_reserves_nothing(site):
    offer, poor = ok(seek(site.guest(), stake="40000000")), site.guest()
    for _ in range(2):
        poor.offer(stake="40000000")
    assert refusal(seek(poor, stake="40000000")) == (409, "insufficient_balance")
    assert ok(seek(site.guest(), stake="40000000"))["id"] == offer["id"]


def test_two_who_are_left_waiting_are_called_and_paired(any_site):
    (first, theirs), (second, own) = two_left_waiting(any_site)
    any_site.pass_time(clocks.RESERVATION_MS)
    any_site.decks.append(QUIET_DECK)
    with second.inbox() as inbox:
        hear(inbox, "rival", game=own["id"])
        assert ok(pair_offer(second, own))["id"] == theirs["id"]
        assert ok(pair_offer(first, theirs))["id"] == theirs["id"]
        assert ok(second.join(theirs, instead_of=own["id"]))["status"] == "playing"
    assert (second.look(own)["status"], second.me()["held"]) == ("cancelled", "5000.00")
    assert refusal(pair_offer(second, own)) == (409, "offer_gone")


def test_a_player_whose_own_offer_was_taken_meanwhile_is_not_seated_twice(any_site):
    (first, theirs), (second, own) = two_left_waiting(any_site)
    assert refusal(pair_offer(first, own)) == (403, "not_your_offer")
    assert refusal(any_site.guest().join(theirs, instead_of=own["id"])) == (403, "not_your_offer")
    ok(any_site.guest().join(own))
    assert refusal(second.join(theirs, instead_of=own["id"])) == (409, "offer_gone")
    assert first.look(theirs)["status"] == "open"


def test_pairing_passes_over_a_maker_who_is_away(site):
    site.stop_clock()
    deserted = ok(seek(site.guest(), attended=True))
    site.pass_time(clocks.ATTENDANCE_MS + clocks.PAGE_TURN_MS)
    assert ok(seek(site.guest()))["id"] != deserted["id"]
