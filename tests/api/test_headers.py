"""HEAD, the content security policy, and forwarded headers."""

import re
import socket
from pathlib import Path

import pytest

from bura.web import assets
from tests.site import Site, hear, ok, refusal, wait_until

FORWARDED = {"X-Forwarded-For": "192.0.2.7"}


def test_head_is_answered_as_get_is(site):
    player, _, game = site.table()
    ok(player.post(f"/games/{game['id']}/resign"))
    script = re.search(r'src="(/static/[^"]+\.js)"', player.get(site.url).text)[1]
    documented = ok(player.get("/openapi.json"))["paths"]
    paths = [path for path, methods in documented.items() if "get" in methods]
    paths += ["/", "/rules", "/games/{id}", "/metrics", "/favicon.ico", "/nowhere", script]
    for path in paths:
        address = site.url + re.sub(r"{\w+}", game["id"], path)
        got, headed = player.get(address), player.head(address)
        assert headed.status_code == got.status_code != 405, path
        assert headed.headers.get("content-type") == got.headers.get("content-type"), path


@pytest.mark.parametrize(
    ("name", "kind"), [("js/fair/check.js", "text/javascript"), ("css/cards.css", "text/css")]
)
def test_a_script_or_a_style_loses_its_comments_and_nothing_else(site, name, kind):
    written = (Path(assets.__file__).parent / "static" / name).read_text("utf-8").splitlines()
    answer = site.client().get(f"{site.url}{assets.address()}/{name}")
    assert answer.headers["content-type"] == f"{kind}; charset=utf-8"
    assert "immutable" in answer.headers["cache-control"]
    kept = ["" if line.lstrip().startswith(("//", "/*", "*")) else line for line in written]
    assert answer.text.splitlines() == kept != written


def test_head_gives_the_length_and_no_body(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.sendall(b"HEAD /api/v1/health HTTP/1.1\r\nHost: bura\r\nConnection: close\r\n\r\n")
        head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
    length = len(site.client().get("/health").content)
    assert (head.split()[1], body) == (b"200", b"")
    assert f"content-length: {length}".encode() in head.splitlines()


def test_head_is_counted_under_its_route_and_never_posts(site):
    client = site.client()
    assert client.head("/guests").status_code == 405
    client.head(f"{site.url}/rules")
    counted = 'method="HEAD",route="/rules",status="200"'
    wait_until(lambda: counted in client.get(f"{site.url}/metrics").text, 10)


def connect_sources(site, host):
    policy = site.client().get(site.url, headers={"Host": host}).headers["content-security-policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    return directives["connect-src"]


@pytest.mark.parametrize("host", ["bura.example", "192.168.1.5:8731", "XN--mgb.example.:443"])
def test_the_policy_names_the_sites_own_sockets(site, host):
    assert connect_sources(site, host) == f"'self' ws://{host.lower()} wss://{host.lower()}"


def test_a_host_that_is_not_plainly_one_stays_out_of_the_policy(site):
    for host in ("*", "*.example", "a; script-src *", "a b", "a,b", "a/b", "a:*", "[::1]:80", ""):
        assert connect_sources(site, host) == "'self'", host


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize("listed", ["", "10.0.0.0/8,::1"])
@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP"])
def test_an_unlisted_proxy_is_warned_of_once_and_by_no_address(tmp_path, caplog, listed, header):
    with Site(tmp_path / "bura.sqlite3", proxies=listed) as site:
        for number in range(3):
            ok(site.client().get("/health", headers={header: f"192.0.2.{number}"}))
    (warning,) = warnings(caplog)
    assert "--trusted-proxies or BURA_TRUSTED_PROXIES" in warning
    assert not re.search(r"\d", warning)


def test_a_listed_proxy_and_a_direct_caller_bring_no_warning(site, tmp_path, caplog):
    with site.guest().socket() as live:
        hear(live, "lobby")
    with Site(tmp_path / "proxied.sqlite3", proxies="127.0.0.0/8") as proxied:
        assert refusal(proxied.client().get("/me", headers=FORWARDED)) == (401, "not_signed_in")
    assert warnings(caplog) == []
