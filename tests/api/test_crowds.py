"""The limits stop floods and guesses, and let a club on one address through."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from bura.web import rates
from tests import decks
from tests.site import PASSWORD, Site, hear, ok, refusal, together, wait_until

GUESSES = 30


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "bura.sqlite3", rate_limits=True) as limited:
        yield limited


def sign_in(client, password=PASSWORD, name="Kaveh"):
    return client.post("/sessions", json={"name": name, "password": password})


def use_up_guesses(site):
    stranger = site.client()
    answers = together(*[lambda: sign_in(stranger, "a wild guess")] * (GUESSES + 10))
    assert sorted(each.status_code for each in answers) == [403] * GUESSES + [429] * 10


@pytest.mark.slow
def test_three_hundred_on_one_address_sign_up_sign_in_and_open_a_review(site):
    def arrive(number):
        # Letters that do not look like one another, since look-alikes are one name.
        name = "Member " + "".join("adfgjqsuwz"[int(digit)] for digit in f"{number:03}")
        member = site.account(name)
        member.timeout = 300
        assert sign_in(site.client(), "a slip of the thumb", name).status_code == 403
        ok(sign_in(site.client(), name=name))
        game = ok(member.act(ok(member.create()), "claim"))
        ok(member.get(f"/games/{game['id']}/replay"))
        return member, game

    site.decks += [decks.TRUE_CLAIM] * 300
    with ThreadPoolExecutor(300) as threads:
        members = list(threads.map(arrive, range(300)))
        reviews = threads.map(lambda each: each[0].get(f"/games/{each[1]['id']}/review"), members)
        assert [review.status_code for review in reviews] == [200] * 300


def test_a_short_password_a_taken_name_or_a_right_password_spends_no_try(site):
    site.account("Kaveh")
    guest = site.guest()
    for _ in range(GUESSES + 1):
        short, taken = ({"name": "Kaveh", "password": each} for each in ("short", PASSWORD))
        assert refusal(guest.post("/accounts", json=short)) == (422, "bad_password")
        assert refusal(guest.post("/accounts", json=taken)) == (409, "name_taken")
        ok(sign_in(site.client()))
    ok(guest.post("/accounts", json={"name": "Omid", "password": PASSWORD}))


def test_guessing_is_slow_and_does_not_lock_the_owner_out_of_their_own_device(site):
    site.account("Kaveh")
    site.account("Omid")
    phone, tablet, others = site.client(), site.client(), site.client()
    ok(sign_in(tablet))
    for name in ("Kaveh", "Omid"):  # a phone that two share
        ok(sign_in(phone, name=name))
        ok(phone.post("/me/sign-out"))
    ok(sign_in(others, name="Omid"))

    use_up_guesses(site)
    assert refusal(sign_in(site.client())) == refusal(sign_in(others)) == (429, "rate_limited")
    ok(sign_in(phone))
    wrong = [sign_in((phone, tablet)[n % 2], "a guess").status_code for n in range(GUESSES + 1)]
    assert wrong == [403] * GUESSES + [429]


def test_a_recovery_forgets_the_devices(site):
    code, stolen = site.account("Kaveh").recovery_code, site.client()
    ok(sign_in(stolen))
    use_up_guesses(site)
    body = {"name": "Kaveh", "recovery_code": code, "password": PASSWORD}
    ok((owner := site.client()).post("/recoveries", json=body))
    ok(owner.post("/me/sign-out"))
    assert (sign_in(stolen).status_code, sign_in(owner).status_code) == (429, 200)


def test_a_new_password_forgets_the_other_devices(site):
    site.account("Kaveh")
    owner, stolen = site.client(), site.client()
    for device in (owner, stolen):
        ok(sign_in(device))
    ok(owner.post("/me/password", json={"password": PASSWORD, "new_password": PASSWORD}))
    ok(owner.post("/me/sign-out"))
    use_up_guesses(site)
    assert (sign_in(stolen).status_code, sign_in(owner).status_code) == (429, 200)


def test_guesses_at_many_names_are_limited_for_their_address(site, monkeypatch):
    monkeypatch.setattr("bura.web.api.guesses.WRONG_SIGN_INS", rates.Rate("wrong", 3, 600))
    stranger = site.client()
    assert [sign_in(stranger, name="a" * n).status_code for n in range(2, 6)] == [403] * 3 + [429]


def test_right_passwords_are_not_counted_across_servers_and_wrong_ones_are(postgresql, redis):
    address, options = postgresql.new_database(), {"rate_limits": True, "redis": redis.url}
    with Site(address, **options) as here, Site(address, **options) as there:
        wait_until(lambda: here.room.bus.is_connected and there.room.bus.is_connected)
        here.account("Kaveh")
        for _ in range(GUESSES):
            ok(sign_in(here.client()))
        tries = [sign_in((here, there)[n % 2].client(), "a guess!") for n in range(GUESSES + 1)]
        assert [each.status_code for each in tries] == [403] * GUESSES + [429]


def test_the_pings_of_many_tabs_do_not_use_up_a_players_moves(site):
    player = site.guest()
    with player.socket() as socket:
        for _ in range(rates.ACTIONS.most):
            socket.send(json.dumps({"type": "ping"}))
            hear(socket, "pong")
    ok(player.create())
