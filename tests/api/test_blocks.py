"""Two of whom one has blocked the other are never seated together, and neither learns who did."""

import pytest

from bura.cardroom import Transaction
from bura.cardroom.games import clocks
from bura.cardroom.people import privacy
from bura.store import offers
from tests.site import ok, refusal, seat_both, together

THREE = "burkozel seats=3"


def block(client, name, **body):
    return client.post("/me/blocks", json={"name": name, **body})


def seek(client, **body):
    return ok(client.post("/pairings", json={"stake": "5000", "seed": "seek", **body}))


@pytest.fixture
def foes(any_site):
    sara, omid = any_site.stop_clock().account("سارا"), any_site.account("امید")
    ok(block(sara, "اميد"))  # as an Arabic keyboard spells it
    return sara, omid


def test_neither_can_challenge_or_join_the_other_and_both_hear_the_same(foes):
    sara, omid = foes
    answers = [sara.create(opponent="friend", invite="امید")]
    answers += [omid.create(opponent="friend", invite="سارا")]
    answers += [sara.join(omid.offer(opponent="anyone")), omid.join(sara.offer())]
    assert {refusal(answer) for answer in answers} == {(403, "cannot_meet")}
    assert len({answer.text for answer in answers}) == 1
    assert [ok(each.get("/me/privacy"))["blocked"] for each in foes] == [["امید"], []]


def test_only_its_maker_lifts_a_block(foes):
    sara, omid = foes
    ok(block(omid, "سارا", is_blocked=False))
    ok(block(sara, "امید"))
    offer = sara.offer()
    assert refusal(omid.join(offer)) == (403, "cannot_meet")
    assert ok(block(sara, "امید", is_blocked=False)) == {"is_blocked": False}
    ok(omid.join(offer))


def test_pairing_passes_over_the_other_and_calls_no_rival(any_site, foes):
    def rivals():
        now_ms = any_site.runtime.now_ms()
        with any_site.database.reading() as connection:
            return {each.id for each in offers.with_rivals(connection, now_ms, now_ms)}

    for stake, (first, second) in (("5000", foes), ("6000", foes[::-1])):
        made = [seek(each, stake=stake, attended=True) for each in (first, second)]
        assert [offer["role"] for offer in made] == ["creator", "creator"]
        assert ok(second.post(f"/games/{made[1]['id']}/pair"))["id"] == made[1]["id"]
    assert rivals() == set()
    any_site.guest().offer(opponent="anyone", stake="6000")
    assert rivals() == {offer["id"] for offer in made}


def test_pairing_sends_nobody_to_a_table_where_the_other_sits_or_is_expected(any_site, foes):
    sara, omid = foes
    table = seek(any_site.guest(), rules=THREE)
    assert seek(sara, rules=THREE)["id"] == table["id"]
    own = seek(omid, rules=THREE)
    assert own["role"] == "creator"
    ok(sara.join(table, seat=1))
    any_site.pass_time(clocks.RESERVATION_MS)
    assert ok(omid.post(f"/games/{own['id']}/pair"))["id"] == own["id"]
    assert refusal(omid.join(table, seat=2)) == (403, "cannot_meet")


def test_a_block_ends_their_challenges_and_rematches_and_nothing_else(any_site):
    sara, omid, ivan = map(any_site.account, ("Sara", "Omid", "Ivan"))
    *_, played = seat_both(sara, omid, any_site.decks)
    *_, running = seat_both(sara, omid, any_site.decks)
    ok(sara.post(f"/games/{played['id']}/resign"))
    rematch = f"/games/{played['id']}/rematch"
    ended = [ok(omid.post(rematch, json={"seed": "again"})), omid.offer(invite="Sara")]
    ended += [sara.offer(invite="Omid")]
    kept = [ivan.offer(invite="Sara"), omid.offer(invite="Ivan"), omid.offer(), running]
    ok(block(sara, "Omid"))
    reasons = [omid.look(offer)["outcome"]["reason"] for offer in ended]
    assert reasons == ["declined", "declined", "cancelled"]
    assert [omid.look(game)["outcome"] for game in kept] == [None] * 4
    assert (sara.me()["held"], omid.me()["held"]) == ("10000.00", "30000.00")
    assert refusal(omid.post(rematch, json={"seed": "more"})) == (403, "cannot_meet")


def test_of_two_who_wait_at_one_table_the_host_stays_or_else_the_blocker_leaves(any_site):
    host, sara, omid = map(any_site.account, ("Hamid", "Sara", "Omid"))
    table = host.offer(rules="burkozel seats=4")
    ok(sara.join(table, seat=1))
    ok(omid.join(table, seat=2))
    ok(block(sara, "Omid"))
    assert [each.look(table)["role"] for each in (sara, omid)] == ["spectator", "opponent"]
    ok(block(host, "Omid"))
    assert [each.look(table)["role"] for each in (host, omid)] == ["creator", "spectator"]
    assert (sara.me()["held"], omid.me()["held"]) == ("0.00", "0.00")


def test_no_challenge_slips_past_a_block_made_at_the_same_moment_on_another_server(two_sites):
    first, second = two_sites
    sara, omid = first.account("Sara"), second.account("Omid")
    for _ in range(10):
        challenges = [lambda: omid.create(opponent="friend", invite="Sara")] * 3
        ok(together(lambda: block(sara, "Omid"), *challenges)[0])
        assert (sara.me()["challenges"], omid.me()["held"]) == ([], "0.00")
        ok(block(sara, "Omid", is_blocked=False))


def test_bad_blocks_are_refused(site, monkeypatch):
    monkeypatch.setattr(privacy, "MOST_BLOCKED", 1)
    sara, _, _ = map(site.account, ("Sara", "Omid", "Ivan"))
    assert refusal(block(sara, "SARA")) == (409, "own_block")
    assert refusal(block(sara, "No\0body")) == (404, "no_such_player")
    assert refusal(block(site.client(), "Sara")) == (401, "not_signed_in")
    for _ in range(2):
        ok(block(sara, "Omid"))
    assert refusal(block(sara, "Ivan")) == (409, "too_many_blocks")


def test_a_players_choices_are_exported_and_forgotten(any_site, foes):
    sara, omid = foes
    ok(omid.post("/me/privacy", json={"is_hidden": True}))
    omids, offer = omid.me()["id"], sara.offer()
    with any_site.database.writing() as connection:
        tx = Transaction(connection, any_site.runtime, 0)
        assert privacy.export(tx, omids) == {"is_hidden": True, "blocked": []}
        privacy.forget(tx, omids)
        assert privacy.export(tx, omids) == {"is_hidden": False, "blocked": []}
    ok(omid.join(offer))
