"""An operator's link that sets a new password."""

import asyncio
from functools import partial

import pytest

from tests.club import admin, logged, operator, sign_in, tables_holding
from tests.site import DAY_MS, PASSWORD, QUIET_DECK, ok, refusal, seat_both, together

NEW = "a new password"
SPENT = (403, "bad_reset_link")


def link_for(operator, name):
    key = {"Idempotency-Key": "link"}
    path = ok(operator.post("/admin/reset-link", json={"player": name}, headers=key))["path"]
    assert path.startswith("/reset#")
    return path.partition("#")[2]


def use(site, secret, password=NEW, **options):
    return site.client().post("/resets", json={"secret": secret, "password": password}, **options)


def test_a_link_works_once_and_ends_every_other_way_in(any_site):
    site = any_site
    olga, omid = operator(site), site.account("Omid")
    api_token = ok(omid.post("/me/tokens", json={"label": "bot"}))["token"]
    secret = link_for(olga, "Omid")
    assert tables_holding(site, secret) == set()
    assert ok(site.client().post("/resets/check", json={"secret": secret})) == {"name": "Omid"}
    assert refusal(use(site, secret, "short")) == (422, "bad_password")
    omid.me()  # making the link signs nobody out

    answers = together(*[partial(use, site, secret)] * 3)

    assert sorted(answer.status_code for answer in answers) == [200, 403, 403]
    (new,) = (answer.json() for answer in answers if answer.is_success)
    for token, status in ((omid.token, 401), (api_token, 401), (new["token"], 200)):
        assert (
            site.client(headers={"Authorization": f"Bearer {token}"}).get("/me").status_code
            == status
        )
    recovery = {"name": "Omid", "recovery_code": omid.recovery_code, "password": PASSWORD}
    assert refusal(site.client().post("/recoveries", json=recovery))[1] == "wrong_recovery_code"
    assert refusal(sign_in(site, "Omid"))[1] == "wrong_password"
    ok(sign_in(site, "Omid", NEW))
    assert refusal(use(site, secret)) == SPENT
    assert [each[:2] for each in logged(site)[1:]] == [
        ("Olga", "make_reset"),
        ("Olga", "use_reset"),
    ]


@pytest.mark.parametrize("is_against_computer", [True, False])
def test_a_link_waits_until_no_game_is_running(site, is_against_computer):
    olga, omid = operator(site), site.account("Omid")
    secret = link_for(olga, "Omid")
    omid.offer()  # an offer has no cards
    if is_against_computer:
        game = ok(omid.create(rules="standard to=7"))
    else:
        game = seat_both(omid, olga, site.decks)[-1]
    assert refusal(use(site, secret)) == (409, "game_running")
    assert refusal(olga.post("/resets/check", json={"secret": secret})) == (409, "game_running")
    ok(omid.post(f"/games/{game['id']}/resign"))
    ok(use(site, secret))


def test_a_game_that_is_dealt_while_the_password_is_hashed_still_stops_the_link(site, monkeypatch):
    olga, omid = operator(site), site.account("Omid")
    secret, offer, slow_hash = link_for(olga, "Omid"), omid.offer(), site.room.passwords.hash

    async def hash_after_a_deal(password):
        site.decks.append(QUIET_DECK)
        await asyncio.to_thread(olga.join, offer)
        return await slow_hash(password)

    monkeypatch.setattr(site.room.passwords, "hash", hash_after_a_deal)
    assert refusal(use(site, secret)) == (409, "game_running")
    assert omid.look(offer)["status"] == "playing"


def test_a_lost_answer_is_made_good_only_for_the_same_request(site):
    site.account("Omid")
    secret, key = (
        admin(site, "reset-link", "Omid").strip().partition("#")[2],
        {"Idempotency-Key": "k"},
    )
    lost = ok(use(site, secret, headers=key))
    assert refusal(use(site, secret, "another password", headers=key))[1] == "wrong_password"
    assert refusal(use(site, secret, headers={"Idempotency-Key": "other"})) == SPENT
    assert ok(use(site, secret, headers=key))["recovery_code"] != lost["recovery_code"]


@pytest.mark.parametrize(
    "event",
    [
        lambda site, olga, omid: site.pass_time(DAY_MS),
        lambda site, olga, omid: link_for(olga, "Omid"),
        lambda site, olga, omid: ok(
            omid.post("/me/password", json={"password": PASSWORD, "new_password": PASSWORD})
        ),
        lambda site, olga, omid: admin(site, "add-operator", "Omid"),
        lambda site, olga, omid: admin(site, "remove-operator", "Olga"),
        lambda site, olga, omid: admin(site, "ban", "Olga"),
    ],
    ids=["a day", "another link", "a new password", "promotion", "maker removed", "maker banned"],
)
def test_a_link_stops_working(site, event):
    site.stop_clock()
    olga, omid = operator(site), site.account("Omid")
    secret = link_for(olga, "Omid")
    event(site, olga, omid)
    assert refusal(use(site, secret)) == SPENT
    ok(sign_in(site, "Omid"))
