"""No session, recovery code or rating is lost to a retry or a race, and erasure is whole."""

import re

import pytest

from tests.club import idempotency_records
from tests.rated import give_up, play_two_tricks
from tests.site import PASSWORD, QUIET_DECK, ok, refusal, seat_both, together

KEY = {"Idempotency-Key": "the same"}


def recover(site, code, password="battery staple", **options):
    body = {"name": "Kaveh", "recovery_code": code, "password": password}
    return site.client().post("/recoveries", json=body, **options)


def delete(client):
    return client.post("/me/delete", json={"password": PASSWORD})


def test_a_new_guest_does_not_replace_a_cookie_that_stands_for_somebody(site):
    browser = site.client(headers={"Origin": site.url})
    first = ok(browser.post("/guests"))["token"]
    ok(browser.create(opponent="friend"))
    assert ok(browser.post("/guests"))["token"] != first
    assert browser.me()["held"] == "10000.00"
    del browser.headers["Origin"]  # a program that relies on its cookie jar changes player
    ok(browser.post("/guests"))
    assert browser.me()["held"] == "0.00"


def test_a_repeated_sign_up_gets_a_fresh_code(any_site):
    guest, body = any_site.guest(), {"name": "Kaveh", "password": PASSWORD}
    lost, fresh = (ok(guest.post("/accounts", json=body, headers=KEY)) for _ in range(2))
    assert refusal(guest.post("/accounts", json=body)) == (409, "has_account")
    other = body | {"password": "not the same"}
    assert refusal(guest.post("/accounts", json=other, headers=KEY)) == (403, "wrong_password")
    assert fresh["recovery_code"] not in idempotency_records(any_site)
    assert recover(any_site, lost["recovery_code"]).status_code == 403
    ok(recover(any_site, fresh["recovery_code"]))


def test_a_repeated_recovery_gets_a_fresh_code_but_only_with_its_key_and_password(any_site):
    spent = any_site.account("Kaveh").recovery_code
    lost, fresh = (ok(recover(any_site, spent, headers=KEY)) for _ in range(2))
    signed_in = any_site.client(headers={"Authorization": f"Bearer {fresh['token']}"})
    assert signed_in.me()["name"] == "Kaveh"
    assert recover(any_site, spent, "another password", headers=KEY).status_code == 403
    assert recover(any_site, spent, headers={"Idempotency-Key": "other"}).status_code == 403
    assert recover(any_site, lost["recovery_code"]).status_code == 403
    for secret in (spent, lost["recovery_code"], fresh["recovery_code"], fresh["token"]):
        assert secret not in idempotency_records(any_site)
    ok(recover(any_site, fresh["recovery_code"]))


def test_a_first_try_that_is_overtaken_does_not_spoil_the_code_on_show(site):
    spent = site.account("Kaveh").recovery_code
    shown = ok(recover(site, spent, headers=KEY))["recovery_code"]
    site.clock_offset_ms -= 60_000  # as a request that began before that one
    assert recover(site, spent, headers=KEY).status_code == 403
    ok(recover(site, shown))


def test_a_repeated_password_change_or_new_token_succeeds_once(any_site):
    player = any_site.account("Kaveh")
    change = {"password": PASSWORD, "new_password": "battery staple"}
    for _ in range(2):
        ok(player.post("/me/password", json=change, headers=KEY))
        made = ok(player.post("/me/tokens", json={"label": "bot"}, headers=KEY))
    assert [token["id"] for token in ok(player.get("/me/tokens"))["tokens"]] == [made["id"]]


def test_a_guest_who_signs_up_while_their_offer_is_open_plays_it_named_and_rated(any_site):
    guest, other = any_site.guest(), any_site.account("Omid")
    *_, running = seat_both(guest, other, any_site.decks)
    offer = guest.offer(opponent="anyone")
    ok(guest.post("/accounts", json={"name": "Sara", "password": PASSWORD}))
    assert ok(other.get("/lobby"))["offers"][0]["creator"]["name"] == "Sara"
    any_site.decks.append(QUIET_DECK)
    assert {each["name"] for each in ok(other.join(offer))["players"]} == {"Sara", "Omid"}
    for game in (running, offer):
        give_up(other, play_two_tricks([guest, other], game))
    assert ok(other.get("/players/Sara"))["rated_games"] == 1


@pytest.mark.parametrize("how", ["join", "create"])
def test_when_deleting_races_staking_exactly_one_happens(any_site, how):
    for _ in range(15):
        leaver, offer = any_site.guest(), any_site.guest().offer()
        any_site.decks[:] = [QUIET_DECK]
        stake = {"join": lambda o=offer, c=leaver: c.join(o), "create": leaver.create}[how]
        answers = together(lambda client=leaver: delete(client), stake)
        assert sorted(answer.status_code for answer in answers) in ([200, 401], [200, 409])


def test_a_deleted_players_name_leaves_everybodys_idempotency_records(any_site):
    leaver, rival, challenger, seeker = map(any_site.account, ("standard", "Omid", "Sara", "Ali"))
    any_site.decks.append(QUIET_DECK)
    game = leaver.offer(opponent="anyone")
    ok(seeker.post("/pairings", json={"stake": "10000", "seed": "a"}, headers=KEY))
    body = {"opponent": "friend", "invite": "standard", "stake": "10000", "seed": "a"}
    challenge = ok(challenger.post("/games", json=body, headers=KEY))
    ok(challenger.post(f"/games/{challenge['id']}/cancel"))
    ok(rival.join(game))
    ok(rival.post(f"/games/{game['id']}/resign", headers=KEY))

    ok(delete(leaver))
    again = ok(rival.post(f"/games/{game['id']}/resign", headers=KEY))
    assert {each["name"] for each in again["players"]} == {None, "Omid"}
    assert again["rules"]["name"] == "standard"
    assert '"standard"' not in idempotency_records(any_site).replace('"standard","bura_wins"', "")


def test_a_rematch_against_a_deleted_player_is_refused_and_holds_nothing(any_site):
    stayer, leaver, game = any_site.table()
    ok(leaver.post(f"/games/{game['id']}/resign"))
    ok(delete(leaver))
    refused = stayer.post(f"/games/{game['id']}/rematch", json={"seed": "again"})
    assert refusal(refused) == (409, "no_rematch")
    assert refused.json()["message"] == "That player has left the site."
    assert stayer.me()["held"] == "0.00"


def test_each_refill_is_in_the_history_once_and_in_its_place(any_site, monkeypatch):
    monkeypatch.setattr("bura.cardroom.games.history.PAGE_SIZE", 3)
    player = any_site.guest()

    def lose(stake):
        any_site.decks.append(QUIET_DECK)
        game = ok(player.create(stake=stake))
        return ok(player.post(f"/games/{game['id']}/resign"))

    for _ in range(2):
        first, *_ = map(lose, ("40000000", "40000000", "20000000"))
        ok(player.post("/me/refill"))
    lose("10000")

    pages, address = [], "/history"
    while address:
        page = player.get(any_site.url + address).text
        pages.append(re.findall(r'<li class="panel (\w+)"', page))
        address = next(iter(re.findall(r'href="(/history\?before=\d+)"', page)), None)
    assert pages == [
        ["lost", "refill", "lost", "lost"],
        ["lost", "refill", "lost", "lost"],
        ["lost"],
    ]
    assert len(ok(player.get("/me/export"))["refills_ms"]) == 2
    assert ok(player.get(f"/games/{first['id']}/balance")) == {"balance": "60000000.00"}
