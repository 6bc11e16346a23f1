"""What a tournament refuses, and what its audit finds."""

from functools import partial

import pytest

from bura.cardroom.games.audit import audit
from bura.cardroom.tournaments import entries, organising
from tests.site import DAY_MS, PASSWORD, ok, refusal, together
from tests.tournaments.evening import Evening


def test_only_its_organiser_runs_it_and_only_accounts_take_part(site):
    evening = Evening(site, 1)
    assert refusal(evening.do("Anna", "start")) == (409, "too_few_entrants")
    evening.players |= {"Boris": site.account("Boris"), "guest": site.guest()}
    for act, body in (
        ("start", None),
        ("cancel", None),
        ("shorten", None),
        ("withdraw", {"name": "Anna"}),
    ):
        assert refusal(evening.do("Boris", act, json=body)) == (403, "not_organiser")
    assert refusal(evening.do("guest", "join")) == (403, "needs_account")
    terms = {"name": "Mine", "rounds": 1}
    assert refusal(evening.players["guest"].post("/tournaments", json=terms)) == (
        403,
        "needs_account",
    )
    repeat = terms | {"follows": evening.look()["id"]}
    assert refusal(evening.players["Boris"].post("/tournaments", json=repeat)) == (
        403,
        "not_organiser",
    )
    assert ok(evening.host.post("/tournaments", json=repeat))["id"] == evening.look()["next"]
    assert ok(site.client().get(evening.path))["game"] is None
    assert len(ok(site.client().get("/tournaments"))["tournaments"]) == 2


def test_bad_terms_are_refused_by_their_cause(any_site):
    host = any_site.account("Anna")
    for terms, code in (
        ({"name": " \u200f\0 "}, "bad_tournament_name"),
        ({"name": "\u3164\u2800"}, "bad_tournament_name"),
        ({"name": "x" * 61}, "bad_tournament_name"),
        ({"rules": "burkozel seats=3"}, "tournament_of_two"),
        ({"rules": "poker"}, "bad_rules"),
        *(({"rounds": rounds}, "bad_rounds") for rounds in (0, -1, 21, 10**30, "", "two", "2.5")),
        ({"rounds": 2.5}, "bad_field"),
        ({"entry": "lots"}, "bad_amount"),
        ({"entry": -5000}, "bad_amount"),
        ({"entry": "1"}, "bad_entry"),
        ({"entry": "999999999999"}, "bad_entry"),
        ({"starts_ms": 5}, "bad_start"),
        ({"starts_ms": 10**30}, "bad_start"),
        ({"sit_seconds": 1}, "bad_sitting_time"),
        ({"follows": "\0"}, "bad_field"),
    ):
        answer = host.post("/tournaments", json={"name": "Friday", "rounds": 3} | terms)
        assert refusal(answer) == (422, code), terms
    assert refusal(host.get("/tournaments/%00")) == (404, "no_such_tournament")
    assert refusal(host.get(f"{any_site.url}/tournaments/new?follows=%00")) == (422, "bad_field")
    assert ok(host.get("/tournaments")) == {"tournaments": []}
    for entry in ("", " ", "۰", "0.00", 0, None):
        made = ok(
            host.post("/tournaments", json={"name": " شبِ\n بورا ", "rounds": " ۳ ", "entry": entry})
        )
        assert (made["name"], made["rounds"], made["entry"]) == ("شبِ بورا", 3, "0.00")


def test_the_limits_hold_against_a_crowd(any_site, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 3)
    monkeypatch.setattr(entries, "MOST_REFUNDS", 2)
    monkeypatch.setattr(organising, "MOST_OF_ONE_ORGANISER", 2)
    monkeypatch.setattr(organising, "MOST_ON_THE_SITE", 3)
    evening = Evening(any_site, 2, entry=5000)
    for act in ("withdraw", "join", "withdraw"):
        ok(evening.do("Boris", act))
    assert refusal(evening.do("Boris", "join")) == (409, "too_many_withdrawals")
    crowd = [any_site.account(name) for name in ("Cyrus", "Dina", "Elham", "Farid")]
    answers = together(*(partial(each.post, f"{evening.path}/join") for each in crowd))
    assert [refusal(each) for each in answers if each.is_error] == [(409, "tournament_full")] * 2

    terms = {"name": "More", "rounds": 1}
    answers = together(*[partial(evening.host.post, "/tournaments", json=terms)] * 3)
    assert [refusal(each) for each in answers if each.is_error] == [
        (409, "too_many_tournaments")
    ] * 2
    ok(crowd[0].post("/tournaments", json=terms))
    assert refusal(crowd[1].post("/tournaments", json=terms)) == (409, "site_has_many_tournaments")


@pytest.mark.parametrize(
    ("forgery", "fault"),
    [
        ("UPDATE entrants SET prize = 0", "has prizes that its standings do not give"),
        ("UPDATE boards SET result = 'draw'", "has a result that its games do not give"),
        ("UPDATE tournaments SET entry = entry * 2", "does not agree with its ledger entries"),
        ("UPDATE tournaments SET round = 2", "has lost a round"),
        (
            "UPDATE entries SET transfer_id = 'tournament:x:y' WHERE transfer_id LIKE '%award'",
            "an unknown tournament",
        ),
    ],
)
def test_the_audit_finds_a_forgery(site, forgery, fault):
    evening = Evening(site, 2, rounds=1, entry=5000)
    evening.start()
    evening.play_round()
    with site.database.writing() as connection:
        connection.exec_driver_sql(forgery)
        assert fault in " ".join(audit(connection).faults)
        connection.rollback()


def test_an_organiser_cannot_take_the_entries_by_starting_early_or_clearing_the_field(site):
    site.stop_clock()
    evening = Evening(site, 3, entry=5000, starts_ms=site.runtime.now_ms() + DAY_MS)
    assert refusal(evening.do("Anna", "start")) == (409, "entries_at_stake")
    ok(evening.do("Anna", "withdraw", json={"name": "Cyrus"}))
    assert evening.money("Cyrus") == (0, 0)
    site.pass_time(DAY_MS)
    evening.after_round(0)
    assert refusal(evening.do("Anna", "withdraw", json={"name": "Boris"})) == (
        409,
        "entries_at_stake",
    )
    deleting = evening.players["Boris"].post("/me/delete", json={"password": PASSWORD})
    assert refusal(deleting) == (409, "games_unfinished")
    assert "A tournament holds your entry" in deleting.json()["message"]


def test_a_player_with_no_room_for_another_offer_still_sits_down(site, monkeypatch):
    monkeypatch.setattr("bura.cardroom.games.offers.MOST_OPEN", 0)
    evening = Evening(site, 2)
    game_id = evening.start()["game"]
    brief = ok(evening.host.get(f"{evening.path}?brief=true"))
    assert (brief["game"], brief["standings"], brief["boards"]) == (game_id, [], [])
    assert evening.sit("Anna", "Boris")["status"] == "playing"
