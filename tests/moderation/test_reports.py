"""Players' reports, flagged pairs and void ratings."""

import json
from functools import partial

from bura.cardroom import Transaction
from bura.cardroom.people import moderation
from bura.cardroom.people.moderation import reports
from bura.web.api import reports as route
from tests.club import act_on, admin, give_up_to, logged, operator, page, play_rated
from tests.site import Site, ok, refusal, together, wait_until

FULL = (409, "too_many_reports")


def report(client, name, text="Rude"):
    return client.post("/reports", json={"name": name, "text": text})


def waiting(site):
    return json.loads(admin(site, "reports", "--json"))["reports"]


def test_reports_wait_as_text_until_they_are_resolved(any_site):
    site = any_site
    olga, sara = operator(site), site.account("Sara")
    site.account("Omid")
    ok(report(sara, "omid", "<script>x</script>\n\x1b[2J\0"))
    ok(report(site.guest(), "Omid", "ناسزا می‌گوید"))
    seen = waiting(site)
    assert [(each["player"], each["reporter"], each["text"]) for each in seen] == [
        ("Omid", "Sara", "<script>x</script> [2J"),
        ("Omid", None, "ناسزا می‌گوید"),
    ]
    assert "by a guest\tناسزا می‌گوید\n" in admin(site, "reports")
    assert "&lt;script&gt;x" in page(site, olga, "/admin").text

    assert ok(act_on(olga, "Omid", "resolve-reports", up_to=seen[-1]["number"])) == {"count": 2}
    ok(report(sara, "Omid", "Again"))
    old_tab = act_on(olga, "Omid", "resolve-reports", up_to=seen[-1]["number"])
    assert refusal(old_tab) == (404, "no_such_report")
    admin(site, "resolve", "Omid")
    assert admin(site, "reports") == "No report is waiting.\n"
    assert [(who, detail) for who, _, _, detail in logged(site)[1:]] == [
        *(("Olga", each["text"]) for each in seen),
        (None, "Again"),
    ]
    assert "&lt;script&gt;x" in page(site, olga, "/admin/log").text


def test_a_bad_report_is_refused(site):
    sara = site.account("Sara")
    site.account("Omid")
    for text in ("", " \u200f\n", "x" * (reports.LONGEST + 1)):
        assert refusal(report(sara, "Omid", text)) == (422, "bad_report")
    assert refusal(report(sara, "Sara")) == (422, "own_report")
    assert refusal(report(sara, "Nobody")) == (404, "no_such_player")
    assert refusal(report(site.client(), "Omid")) == (401, "not_signed_in")
    ok(report(sara, "Omid", "x" * reports.LONGEST))
    assert refusal(report(sara, "Omid")) == (409, "already_reported")
    assert f"At most {reports.LONGEST} characters" in page(site, sara, "/players/Omid").text


def test_the_queue_has_limits_that_a_crowd_cannot_pass(any_site, monkeypatch):
    site = any_site
    for name, most in (("MOST_BY_ONE", 2), ("MOST_ABOUT_ONE", 3), ("MOST_IN_ALL", 5)):
        monkeypatch.setattr(reports, name, most)
    for name in ("Omid", "Nima", "Reza"):
        site.account(name)
    eager = site.guest()
    ok(report(eager, "Omid")), ok(report(eager, "Nima"))
    assert refusal(report(eager, "Reza")) == FULL
    for name, count in (("Omid", 4), ("Reza", 5)):
        answers = together(*(partial(report, site.guest(), name) for _ in range(5)))
        assert {refusal(answer) for answer in answers if not answer.is_success} == {FULL}
        assert len(waiting(site)) == count


def test_new_guests_do_not_get_an_address_round_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(route, "REPORTS", route.REPORTS._replace(most=2))
    with Site(tmp_path / "bura.sqlite3", rate_limits=True) as site:
        site.account("Omid")
        assert [report(site.guest(), "Omid").status_code for _ in range(3)] == [200, 200, 429]


def test_a_pair_that_trades_results_is_flagged_and_its_ratings_are_voided(any_site):
    site = any_site
    olga, cheat, puppet = operator(site), site.account("Cheat"), site.account("Puppet")
    play_rated(site, cheat, puppet)
    assert admin(site, "pairs") == "No pair is flagged.\n"
    give_up_to(site, cheat, puppet, games=6)
    (pair,) = wait_until(lambda: json.loads(admin(site, "pairs", "--json"))["pairs"])
    assert (pair["first"], pair["second"], pair["given_up"]) == ("Cheat", "Puppet", 6)
    assert "/admin/players/Puppet" in page(site, olga, "/admin").text
    assert cheat.me()["rating"] is not None
    assert ok(act_on(olga, "Cheat", "void-ratings")) == {"count": 1}
    assert cheat.me()["rating"] is None
    assert logged(site)[-1] == ("Olga", "void_ratings", "Cheat", "1")


def test_the_log_has_pages_and_shows_acts_on_tournaments(site):
    olga = operator(site)
    with site.database.writing() as connection:
        tx = Transaction(connection, site.runtime, site.runtime.now_ms())
        for number in range(50):
            moderation.log(tx, olga.me()["id"], "rename_tournament", "abc", f"<i>{number}</i>")
        moderation.log(tx, None, "cancel_tournament", "abc", "Friday")
    first = page(site, olga, "/admin/log").text
    assert (first.count("<li data-act"), first.count('href="/tournaments/abc"')) == (50, 50)
    assert "Tournament cancelled" in first
    assert "<i>" not in first
    assert 'href="/admin/log?before=3"' in first
    last = page(site, olga, "/admin/log?before=3").text
    assert (last.count("<li data-act"), "?before=" in last.partition("<main>")[2]) == (2, False)
    assert admin(site, "log", "--most", 1).endswith(
        "\t(command line)\tcancel_tournament\tabc\tFriday\n"
    )
