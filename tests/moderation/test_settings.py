"""Invite-only mode, and the notice to all."""

from bura.store import StorageError, settings
from tests.club import admin, logged, operator, page, sign_in
from tests.site import PASSWORD, hear, ok, refusal, wait_until

SHUT_OUT = (403, "invite_only")


def test_strangers_need_the_link_and_those_already_here_carry_on(any_site):
    site = any_site
    olga, early = operator(site), site.guest()
    game = olga.offer()
    path = ok(olga.post("/admin/invite-only", json={"on": True}))["path"]
    assert ok(olga.post("/admin/invite-only", json={"on": True})) == {"path": path}

    stranger, account = site.client(), {"name": "Omid", "password": PASSWORD}
    for code in ("", "wrong", "رمز"):
        assert refusal(stranger.post("/guests", params={"invitation": code})) == SHUT_OUT
    assert refusal(stranger.post("/accounts", json=account)) == (401, "not_signed_in")
    assert 'id="invite-only"' in page(site, stranger, f"/games/{game['id']}").text
    assert 'id="invite-only"' not in page(site, early, "/").text
    ok(early.post("/accounts", json=account))
    ok(sign_in(site, "Omid"))

    assert page(site, stranger, path).status_code == 200
    assert 'id="invite-only"' not in page(site, stranger, "/").text
    ok(stranger.post("/guests"))
    ok(stranger.join(game))
    ok(site.client().post("/guests", params={"invitation": path.rpartition("/")[2]}))


def test_a_replaced_link_lets_nobody_else_in(site):
    assert "open to all" in admin(site, "invitation", "--replace", status=1)
    old = admin(site, "invite-only", "on").strip()
    member, late = site.client(), site.client()
    page(site, member, old), page(site, late, old)
    ok(member.post("/guests"))
    new = admin(site, "invitation", "--replace", "--site", f"{site.url}/").strip()
    assert refusal(late.post("/guests")) == SHUT_OUT
    assert refusal(late.get(site.url + old)) == (404, "bad_invitation")
    assert page(site, member, old).status_code == late.get(new).status_code == 200
    ok(late.post("/guests"))
    assert admin(site, "invite-only", "off") == "The site is open to all.\n"
    site.guest()
    assert [each[1] for each in logged(site)] == [
        "invite_only",
        "replace_invitation",
        "open_to_all",
    ]


def test_a_notice_reaches_every_server_and_stays_text(two_sites):
    first, second = two_sites
    olga, reader = operator(first), second.guest()
    with reader.inbox() as inbox:
        hear(inbox, "me", notice=None)
        ok(olga.post("/admin/notice", json={"text": "<b>At\n8</b>\u202e\0\x1b"}))
        assert hear(inbox, "me", lambda me: me["notice"])["notice"]["text"] == "<b>At 8</b>"
        for site, path in ((first, "/"), (second, "/rules"), (second, "/no-such-page")):
            assert "&lt;b&gt;At 8&lt;/b&gt;" in page(site, site.client(), path).text
        assert "<b>At" not in page(first, olga, "/admin").text
        assert admin(first, "notice", "--remove") == "There is no notice.\n"
        hear(inbox, "me", notice=None)
    assert refusal(olga.post("/admin/notice", json={"text": "x" * 201})) == (422, "bad_notice")
    assert logged(first)[1:] == [
        ("Olga", "post_notice", None, "<b>At 8</b>"),
        (None, "remove_notice", None, ""),
    ]


def test_pages_show_the_notice_without_asking_the_database(site, monkeypatch):
    admin(site, "notice", "Tonight at eight")
    site.stop()
    site.start()

    def fail(connection, name):
        raise StorageError("the database is away")

    monkeypatch.setattr(settings, "get", fail)
    assert "Tonight at eight" in page(site, site.client(), "/").text


def test_a_stranger_who_is_shut_out_does_not_read_the_notice(site):
    member = site.guest()
    admin(site, "invite-only", "on")
    admin(site, "notice", "Tonight at eight")
    wait_until(lambda: "Tonight at eight" in page(site, member, "/").text)
    assert "Tonight at eight" not in page(site, site.client(), "/").text
