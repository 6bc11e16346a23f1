"""A rename, and what is left of the old name."""

import re

from bura.cardroom.people.moderation import follow_ups
from tests.club import act_on, admin, give_up_to, logged, operator, page, sign_in, tables_holding
from tests.site import DAY_MS, PASSWORD, hear, ok, refusal, seat_both, wait_until


def test_the_old_name_leaves_every_game_offer_and_kept_answer(any_site, monkeypatch):
    monkeypatch.setattr(follow_ups, "_SIGNED_AT_ONCE", 2)
    site = any_site
    olga, rude, sara = operator(site), site.account("Insult"), site.account("Sara")
    give_up_to(site, rude, sara, games=3)
    *players, running = seat_both(rude, sara, site.decks)
    rude.offer(opponent="anyone")
    keys = [{"Idempotency-Key": f"invitation {number}"} for number in range(3)]
    invitation = {"opponent": "friend", "stake": "10000", "seed": "a", "invite": "Insult"}
    for key in keys:
        ok(sara.post("/games", json=invitation, headers=key))
    tournament = ok(
        rude.post("/tournaments", json={"name": "Friday", "rounds": 1}, headers=keys[0])
    )
    for player in (rude, sara):
        ok(player.post(f"/tournaments/{tournament['id']}/join", headers=keys[0]))
    assert {"accounts", "answers", "seats"} <= tables_holding(site, "Insult")

    assert ok(act_on(olga, "Insult", "rename", name=" omid ")) == {"name": "omid"}

    assert tables_holding(site, "Insult") == {"acts", "former_names"}
    assert ok(sara.post("/games", json=invitation, headers=keys[0]))["invited"] == "omid"
    assert "Insult" not in sara.get("/me/export").text + sara.get("/lobby").text
    wait_until(lambda: "Insult" not in sara.get(f"/tournaments/{tournament['id']}").text)
    assert refusal(sara.get("/players/Insult")) == (404, "no_such_player")
    moved = ok(players[0].act(running, "lead 6c"))  # a move made before the rename is not stale
    assert {each["name"] for each in moved["players"]} == {"omid", "Sara"}
    assert logged(site)[-1] == ("Olga", "rename", "omid", "Insult")


def test_a_game_that_was_played_as_a_guest_stays_nameless(site):
    guest, sara = site.guest(), site.account("Sara")
    game = seat_both(guest, sara, site.decks)[-1]
    ok(guest.post("/accounts", json={"name": "Insult", "password": PASSWORD}))
    admin(site, "rename", "Insult", "Omid")
    assert {each["name"] for each in sara.look(game)["players"]} == {None, "Sara"}


def test_the_owner_learns_the_new_name_and_signs_in_with_either(site):
    rude = site.account("Insult")
    with rude.inbox() as inbox:
        hear(inbox, "me", name="Insult")
        name = re.search(r"Player \d{6}", admin(site, "rename", "Insult"))[0]
        hear(inbox, "me", name=name)
    assert f"from <bdi>Insult</bdi> to <bdi>{name}</bdi>" in page(site, rude, "/account").text
    site.stop_clock().pass_time(30 * DAY_MS)
    assert "Insult" not in page(site, rude, "/account").text
    ok(sign_in(site, "insult"))
    ok(sign_in(site, name))
    recovery = {"name": "Insult", "recovery_code": rude.recovery_code, "password": PASSWORD}
    ok(site.client().post("/recoveries", json=recovery))


def test_a_former_name_is_nobody_elses_and_can_be_given_back(site):
    olga = operator(site)
    site.account("Omid"), site.account("Sara")
    ok(act_on(olga, "Omid", "rename", name="Nima"))
    for answer in (
        site.guest().post("/accounts", json={"name": "OMID", "password": PASSWORD}),
        act_on(olga, "Sara", "rename", name="Omid"),
        act_on(olga, "Sara", "rename", name="nima"),
        act_on(olga, "Sara", "rename", name="Admin Sara"),
    ):
        assert refusal(answer) == (409, "name_taken")
    assert refusal(act_on(olga, "Sara", "rename", name="<b>")) == (422, "bad_name")
    assert refusal(act_on(olga, "Nobody", "rename")) == (404, "no_such_player")
    assert ok(act_on(olga, "Omid", "rename", name="Omid")) == {"name": "Omid"}


def test_erasure_takes_former_names_and_reports_too(site):
    olga, rude, sara = operator(site), site.account("Insult"), site.account("Sara")
    ok(sara.post("/reports", json={"name": "Insult", "text": "Insult is rude"}))
    ok(act_on(olga, "Insult", "resolve-reports"))
    ok(sara.post("/reports", json={"name": "Insult", "text": "Insult again"}))
    ok(rude.post("/reports", json={"name": "Sara", "text": "Insult me, will she"}))
    kept = {"json": {"player": "Insult", "name": "Omid"}, "headers": {"Idempotency-Key": "rename"}}
    ok(olga.post("/admin/rename", **kept))
    exported = ok(rude.get("/me/export"))["moderation"]
    assert exported["former_names"] == ["Insult"]
    assert [each["text"] for each in exported["reports"]] == ["Insult me, will she"]
    assert [each["act"] for each in exported["acts"]] == ["rename"]
    ok(rude.post("/me/delete", json={"password": PASSWORD}))
    assert tables_holding(site, "Insult") == tables_holding(site, "Omid") == set()
    ok(olga.post("/me/delete", json={"password": PASSWORD}))
    assert logged(site)[-1] == ("Olga", "rename", None, "")
