"""Who may use the operators' routes, and what those routes can never show."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from bura.web import create_app
from bura.web.context import TOKEN_COOKIE
from tests.club import act_on, admin, logged, operator, page, sign_in
from tests.site import QUIET_DECK, Site, ok, refusal, seat_both


def operators_routes(site):
    """Whatever is under /admin, or is served from one of the operators' modules."""
    found = [
        (method, re.sub(r"\{\w+\}", "Omid", route.path))
        for route in iter_route_contexts(create_app(site.room).routes)
        if "/admin" in (route.path or "") or "admin" in getattr(route.endpoint, "__module__", "")
        for method in route.methods  # a socket has none, and would need a test of its own
    ]
    assert {("GET", "/admin"), ("POST", "/api/v1/admin/ban")} < set(found)
    return found


def test_every_operators_route_refuses_all_but_an_operators_session(site):
    olga, omid, former = operator(site), site.account("Omid"), operator(site, "Former")
    admin(site, "remove-operator", "Former")
    api_token = ok(olga.post("/me/tokens", json={"label": "a script"}))["token"]
    callers = [
        ("", (401, "not_signed_in")),
        (site.guest().token, (403, "needs_operator")),
        (omid.token, (403, "needs_operator")),
        (former.token, (403, "needs_operator")),
        (api_token, (403, "needs_session")),
    ]
    before, client = logged(site), site.client()
    for method, path in operators_routes(site):
        for token, expected in callers:
            cookie, bearer = f"{TOKEN_COOKIE}={token}", f"Bearer {token}"
            for headers in (
                {"Cookie": cookie},
                {"Authorization": bearer},
                {"Authorization": bearer, "Cookie": f"{TOKEN_COOKIE}={olga.token}"},
            ):
                headers = {name: value.strip() for name, value in headers.items()}
                answer = client.request(
                    method, site.url + path, json={"player": "Omid"}, headers=headers
                )
                assert refusal(answer) == expected, (method, path, headers)
    assert logged(site) == before
    for method, path in operators_routes(site):
        assert olga.request(method, site.url + path, json={}).status_code not in (401, 403, 500)


def test_no_operators_page_changes_with_the_hidden_cards(tmp_path):
    def pages_with(deck, file):
        with Site(tmp_path / file) as site:
            olga, omid, sara = operator(site), site.account("Omid"), site.account("Sara")
            seat_both(omid, sara, site.decks, deck)
            ok(sara.post("/reports", json={"name": "Omid", "text": "He sees my cards"}))
            paths = [path for method, path in operators_routes(site) if method == "GET"]
            varying = f"<time.*?</time>|{olga.me()['id']}"
            shown = [re.sub(varying, "", page(site, olga, path).text) for path in paths]
            return shown, omid.look({"id": omid.me()["unfinished"][0]})["view"]["hand"]

    cards = QUIET_DECK.split()
    first, hand = pages_with(QUIET_DECK, "first")
    second, other_hand = pages_with(" ".join(cards[7:13] + cards[6::-1] + cards[13:]), "second")
    assert hand != other_hand
    assert first == second


@pytest.mark.parametrize("act", ["rename", "ban", "void-ratings", "reset-link"])
def test_an_operator_cannot_act_on_an_operator(site, act):
    olga = operator(site)
    operator(site, "Reza")
    for name in ("Reza", "Olga"):
        assert refusal(act_on(olga, name, act)) == (403, "operator_protected")
    admin(site, act, "Reza")
    assert logged(site)[-1][0] is None


def test_a_ban_takes_the_role_away_for_good(site):
    operator(site)
    admin(site, "ban", "Olga")
    assert admin(site, "add-operator", "Olga", status=1) == "bura: that player is banned.\n"
    admin(site, "unban", "Olga")
    headers = {"Authorization": f"Bearer {ok(sign_in(site, 'Olga'))['token']}"}
    assert refusal(site.client().get(f"{site.url}/admin", headers=headers))[1] == "needs_operator"


def test_only_an_operators_account_page_links_to_the_tools(site):
    assert 'href="/admin"' in page(site, operator(site), "/account").text
    assert 'href="/admin"' not in page(site, site.account("Omid"), "/account").text
