"""A game against the computer over HTTP, and every way that a request is refused."""

import json
import re
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

import bura
from bura.cardroom import retries
from bura.coach import verify
from bura.rules import Objection, Record
from bura.web import rates
from bura.web.codes import MESSAGES
from tests import decks
from tests.site import QUIET_DECK, Site, hear, ok, refusal, together, wait_until

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("opponent", bura.bots.names())
def test_a_game_against_each_bot_is_paid_and_verifies(any_site, opponent):
    player = any_site.guest()
    promised = player.me()["commitment"]
    game = player.finish(
        ok(player.create(opponent=opponent, stake="۴٬۳۰۰٫۵۰", commitment=promised))
    )
    paid = {
        0: ("8601.00", "100004300.50"),
        1: ("0.00", "99995699.50"),
        None: ("4300.50", "100000000.00"),
    }
    assert (game["outcome"]["payout"], player.me()["balance"]) == paid[game["outcome"]["winner"]]
    record = Record.parse(player.get(f"/games/{game['id']}/record").content)
    assert "from its own view" in " ".join(verify(record, commitment=promised, seed="test"))


def test_a_dealt_moscow_is_paid_by_the_deal_itself(any_site):
    any_site.decks.append(decks.DEALT_MOSCOW)
    player = any_site.guest()
    assert (
        ok(player.create())["outcome"].items()
        >= {"winner": 0, "reason": "moscow", "payout": "20000.00"}.items()
    )
    assert player.me()["balance"] == "100010000.00"


def test_a_refill_waits_until_balance_and_held_money_are_below_the_least_stake(any_site):
    player = any_site.guest()
    any_site.decks += [QUIET_DECK] * 3
    games = [ok(player.create(stake=stake)) for stake in ("44000000", "44000000", "11999000")]
    for game in games:
        assert refusal(player.post("/me/refill")) == (409, "refill_not_needed")
        ok(player.post(f"/games/{game['id']}/resign"))
    answers = together(*[lambda: player.post("/me/refill")] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
    assert player.me()["balance"] == "100001000.00"


def test_a_refused_game_changes_nothing(site):
    player = site.guest()
    before = player.me()
    for body, code in [
        ({"stake": "4299.99"}, "stake_too_low"),
        ({"stake": "44249980.54"}, "stake_too_high"),
        ({"stake": "lots"}, "bad_amount"),
        ({"stake": 5000.5}, "bad_field"),
        ({"seed": ""}, "bad_seed"),
        ({"opponent": "ismcts"}, "unknown_opponent"),
        ({"rules": "bura_wins=never"}, "bad_rules"),
        ({"commitment": "0" * 64}, "stale_commitment"),
        ({"comitment": "0" * 64}, "unknown_field"),
    ]:
        assert refusal(player.create(**body))[1] == code
    for content, code in [
        ("{", "bad_json"),
        ("[" * 8000, "bad_json"),
        (b"\xff", "bad_json"),
        ("{}", "missing_field"),
        (" " * 16385, "too_large"),
        (iter([b" " * 9000] * 2), "too_large"),
    ]:
        assert refusal(player.post("/games", content=content, headers=JSON))[1] == code
    assert player.me() == before


def test_a_refused_action_changes_nothing(any_site):
    first, second, game = any_site.table()
    assert refusal(first.act(game, "lead As")) == (422, "not_in_hand")
    assert refusal(first.act(game, "lead 6c 7d")) == (422, "mixed_suits")
    assert refusal(second.act(game, "lead 7c")) == (409, "not_your_turn")
    assert refusal(first.act(game | {"version": 10**30}, "lead 6c")) == (409, "stale_version")
    keyed = {"headers": {"Idempotency-Key": "k"}}
    assert refusal(first.act({"id": "a%00b", "version": 1}, "claim", **keyed)) == (
        404,
        "no_such_game",
    )
    assert first.look(game) == game
    ok(first.act(game, "Lead 6♣"))
    assert refusal(first.act(game, "lead 6c")) == (409, "stale_version")


def test_a_stranger_is_not_told_of_a_game_against_the_computer(site):
    game, stranger = ok(site.guest().create()), site.guest()
    for route in ("", "/record"):
        assert refusal(stranger.get(f"/games/{game['id']}{route}")) == (404, "no_such_game")
    assert refusal(stranger.join(game)) == (404, "no_such_game")
    with stranger.socket(game) as socket:
        hear(socket, "error", code="no_such_game")
    assert refusal(site.client().get(f"/games/{game['id']}")) == (401, "not_signed_in")


def test_a_repeated_post_gets_its_first_answer_and_no_second_effect(any_site):
    any_site.stop_clock()

    def create(player, stake="5000"):
        body = {"opponent": "friend", "stake": stake, "seed": "s"}
        return player.post("/games", json=body, headers={"Idempotency-Key": "k"})

    player = any_site.guest()
    assert refusal(create(player, "1"))[1] == "stake_too_low"  # and that is not kept
    (answer,) = {each.text for each in together(*[lambda: create(player)] * 5)}
    assert player.me()["held"] == "5000.00"
    assert refusal(create(player, "6000")) == (422, "key_reused")
    assert create(any_site.guest()).text != answer
    any_site.pass_time(retries.KEY_LIFE_MS + 1)
    assert ok(create(player, "6000"))["stake"] == "6000.00"


def test_refusals_come_in_the_readers_language(site):
    player = site.guest()
    player.headers["Accept-Language"] = "de, fa-IR;q=0.8, en;q=0.5"
    assert "۴٬۳۰۰" in player.create(stake="1").json()["message"]


def test_every_refusal_has_a_message():
    sources = "".join(path.read_text("utf-8") for path in Path(bura.__file__).parent.rglob("*.py"))
    raised = set(re.findall(r'Refusal\(\s*"(\w+)"', sources))
    assert len(raised) > 30
    assert raised | set(Objection) <= MESSAGES.keys()


def test_cookies_are_guarded_and_other_sites_pages_are_refused(site):
    browser = site.client()
    answer = browser.post("/guests")
    assert re.search("HttpOnly.*SameSite=lax", answer.headers["set-cookie"])
    assert "default-src 'self'" in browser.get(f"{site.url}/").headers["content-security-policy"]
    for origin in ("http://elsewhere.example", "null", "http://["):
        assert refusal(browser.post("/me/refill", headers={"Origin": origin})) == (
            403,
            "foreign_origin",
        )
    with pytest.raises(InvalidStatus, match="403"):
        site.guest().socket(origin="http://elsewhere.example").__enter__()


FEW_GUESTS = rates.NEW_GUESTS._replace(most=20)


@pytest.fixture
def few_guests(monkeypatch):
    monkeypatch.setattr("bura.web.api.players.NEW_GUESTS", FEW_GUESTS)


def new_guests_allowed(sites, forwarded):
    clients = [site.client() for site in sites]
    answers = [
        clients[number % len(clients)].post(
            "/guests", headers={"X-Forwarded-For": forwarded(number)}
        )
        for number in range(FEW_GUESTS.most + 2)
    ]
    return sum(answer.status_code == 200 for answer in answers)


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, few_guests):
    most = FEW_GUESTS.most
    with Site(tmp_path / "direct", rate_limits=True) as site:
        assert new_guests_allowed([site], lambda number: f"192.0.2.{number}") == most
        assert int(site.client().post("/guests").headers["Retry-After"]) > 0
    with Site(tmp_path / "proxied", rate_limits=True, proxies="127.0.0.1") as site:
        assert new_guests_allowed([site], lambda number: f"192.0.2.{number}") == most + 2
        assert new_guests_allowed([site], lambda number: f"192.0.2.{number}, 198.51.100.1") == most
        assert new_guests_allowed([site], lambda number: f"2001:db8::{number}") == most
        proxy = "::ffff:127.0.0.1"  # as a server on `--host ::` sees it
        assert new_guests_allowed([site], lambda number: f"203.0.113.{number}, {proxy}") == most + 2


@pytest.mark.parametrize("field", ["seed", "commitment", "opponent", "invite", "stake", "rules"])
def test_half_of_a_surrogate_pair_is_refused_in_any_field(site, field):
    body = json.dumps({"opponent": "friend", "stake": "10000", "seed": "test", field: "a\ud800"})
    answer = site.guest().post("/games", content=body, headers=JSON | {"Idempotency-Key": "k"})
    assert refusal(answer) == (422, "bad_field")
    assert field in answer.json()["message"]


def test_a_rate_holds_across_servers(postgresql, redis, few_guests):
    options = {"rate_limits": True, "redis": redis.url, "proxies": "127.0.0.1"}
    address = postgresql.new_database()
    with Site(address, **options) as here, Site(address, **options) as there:
        wait_until(lambda: here.room.bus.is_connected and there.room.bus.is_connected)
        assert new_guests_allowed([here, there], lambda _: "192.0.2.1") == FEW_GUESTS.most


def test_actions_and_password_guesses_have_rates(tmp_path, monkeypatch):
    monkeypatch.setattr("bura.web.api.commands.ACTIONS", rates.Rate("actions", 3, 600))
    with Site(tmp_path / "bura.sqlite3", rate_limits=True) as site:
        player = site.guest()
        assert [player.post("/me/refill").status_code for _ in range(4)] == [409, 409, 409, 429]
        guess = {"name": "Nobody", "password": "a wild guess"}
        answers = [player.post("/sessions", json=guess) for _ in range(rates.PASSWORDS.most + 1)]
        assert [answer.status_code for answer in answers[-2:]] == [403, 429]


def test_the_probes_and_metrics_report_on_the_site(site):
    first, _, game = site.table()
    assert ok(first.get("/ready")) == {"status": "ok", "redis": None}
    ok(first.post(f"/games/{game['id']}/resign"))
    with first.socket(game) as socket:
        hear(socket, "game")
        metrics = first.get(f"{site.url}/metrics").text
    for line in (
        "bura_sockets 1.0",
        "bura_database_up 1.0",
        'bura_endings_total{reason="resigned"} 1.0',
    ):
        assert line in metrics.splitlines()
    assert '/games/{id}/resign",status="200"} 1.0' in metrics
    assert game["id"] not in metrics
    assert "/api/v1/games/{id}/join" in ok(first.get("/openapi.json"))["paths"]
