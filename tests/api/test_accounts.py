"""Accounts, tokens, ratings, and a player's own data."""

import csv
import io

import pytest
from websockets.exceptions import ConnectionClosed

from bura.cardroom.people import tokens
from bura.coach import verify
from bura.rules import Record
from tests.rated import beat
from tests.site import PASSWORD, hear, ok, refusal, seat_both, together


def holding(site, token):
    return site.client(headers={"Authorization": f"Bearer {token}"})


def sign_in(site, name, password=PASSWORD):
    return site.client().post("/sessions", json={"name": name, "password": password})


def other_device(site, name):
    return holding(site, ok(sign_in(site, name))["token"])


def resigned_game(site, winner, loser):
    *_, game = seat_both(winner, loser, site.decks)
    return ok(loser.post(f"/games/{game['id']}/resign"))


def test_a_guest_who_takes_a_name_keeps_everything_on_every_device(any_site):
    guest = any_site.guest()
    game = guest.finish(ok(guest.create()))
    before = guest.me()
    ok(guest.post("/accounts", json={"name": "  علي رضا ", "password": "رمز يك ۱۲۳۴"}))

    token = ok(sign_in(any_site, "علی\u200cرضا", "رمز یک 1234"))["token"]
    elsewhere = holding(any_site, token)
    assert elsewhere.me() == before | {"name": "علی رضا"}
    assert elsewhere.look(game)["outcome"] == game["outcome"]
    assert refusal(guest.post("/accounts", json={"name": "Other", "password": PASSWORD})) == (
        409,
        "has_account",
    )


def test_wrong_credentials_are_refused(site):
    site.account("Kaveh")
    assert refusal(sign_in(site, "Kaveh", "wrong horse")) == (403, "wrong_password")
    assert refusal(sign_in(site, "Nobody")) == (403, "wrong_password")
    short = {"name": "Other", "password": "seven77"}
    assert refusal(site.guest().post("/accounts", json=short)) == (422, "bad_password")


def test_of_two_who_want_look_alike_names_one_gets_it(any_site):
    def register(name, guest):
        return lambda: guest.post("/accounts", json={"name": name, "password": PASSWORD})

    answers = together(register("Pocca", any_site.guest()), register("Росса", any_site.guest()))
    assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_the_database_holds_no_credential(site, cheap_hashes):
    cheap_hashes.undo()
    site.stop()
    player = site.start().account("Kaveh")
    made = player.post("/me/tokens", json={"label": "bot"}, headers={"Idempotency-Key": "k"})
    with site.database.reading() as connection:
        stored = "\n".join(connection.connection.driver_connection.iterdump())
    assert "$argon2id$v=19$m=65536,t=3,p=4$" in stored
    for secret in (PASSWORD, player.token, player.recovery_code, ok(made)["token"]):
        assert secret not in stored


def test_signing_out_everywhere_ends_every_session_and_its_sockets(any_site):
    player = any_site.account("Kaveh")
    phone, tablet = other_device(any_site, "Kaveh"), other_device(any_site, "Kaveh")
    ok(tablet.post("/me/sign-out"))
    assert refusal(tablet.get("/me")) == (401, "not_signed_in")

    with phone.socket(player.offer()) as socket:
        hear(socket, "game")
        ok(player.post("/me/sign-out", json={"everywhere": True}))
        hear(socket, "error", code="not_signed_in")
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
    assert phone.get("/me").status_code == player.get("/me").status_code == 401


def test_a_guest_cannot_sign_out_and_so_lose_everything(site):
    assert refusal(site.guest().post("/me/sign-out")) == (403, "needs_account")


def test_a_new_password_ends_the_other_sessions(site):
    player = site.account("Kaveh")
    phone = other_device(site, "Kaveh")
    change = {"password": "not the one", "new_password": "battery staple"}
    assert refusal(player.post("/me/password", json=change)) == (403, "wrong_password")
    ok(player.post("/me/password", json=change | {"password": PASSWORD}))
    assert (player.get("/me").status_code, phone.get("/me").status_code) == (200, 401)
    assert sign_in(site, "Kaveh").status_code == 403
    ok(sign_in(site, "Kaveh", "battery staple"))


def test_the_recovery_code_works_once_however_it_is_typed(any_site):
    player = any_site.account("Kaveh")
    bot = holding(any_site, ok(player.post("/me/tokens", json={"label": "bot"}))["token"])
    typed = (
        player.recovery_code.upper()
        .replace("-", " ")
        .translate(str.maketrans("23456789", "۲۳۴۵۶۷۸۹"))
    )
    body = {"name": "kaveh", "recovery_code": typed, "password": "battery staple"}

    recovered = ok(any_site.client().post("/recoveries", json=body))
    assert holding(any_site, recovered["token"]).me()["name"] == "Kaveh"
    assert player.get("/me").status_code == bot.get("/me").status_code == 401
    assert refusal(any_site.client().post("/recoveries", json=body)) == (403, "wrong_recovery_code")
    ok(
        any_site.client().post(
            "/recoveries", json=body | {"recovery_code": recovered["recovery_code"]}
        )
    )


def test_a_lost_recovery_code_is_replaced_with_the_password(site):
    def recover(code):
        body = {"name": "Kaveh", "recovery_code": code, "password": PASSWORD}
        return site.client().post("/recoveries", json=body).status_code

    player = site.account("Kaveh")
    assert refusal(player.post("/me/recovery-code", json={"password": "no"}))[1] == "wrong_password"
    renewed = ok(player.post("/me/recovery-code", json={"password": PASSWORD}))["recovery_code"]
    assert (recover(player.recovery_code), recover(renewed)) == (403, 200)


def test_an_api_token_plays_but_cannot_take_the_account_and_can_be_revoked(any_site):
    player = any_site.account("Robot", is_bot=True)
    made = ok(player.post("/me/tokens", json={"label": " my\u202e\0 bot "}))
    bot = holding(any_site, made.pop("token"))
    assert ok(player.get("/me/tokens"))["tokens"] == [made | {"label": "my bot"}]
    assert bot.offer()["creator"] == {"name": "Robot", "is_bot": True}
    for route, body in {
        "/me/tokens": {"label": "more"},
        "/me/delete": {"password": PASSWORD},
        "/me/sign-out": {"everywhere": True},
        "/me/password": {"password": PASSWORD, "new_password": PASSWORD},
    }.items():
        assert refusal(bot.post(route, json=body)) == (403, "needs_session")

    revoke = f"/me/tokens/{made['id']}/revoke"
    assert refusal(any_site.guest().post(revoke)) == (404, "no_such_token")
    ok(player.post(revoke))
    assert bot.get("/me").status_code == 401


def test_api_tokens_are_limited(site):
    player = site.account("Robot")
    assert refusal(player.post("/me/tokens", json={"label": " "})) == (422, "bad_label")
    for _ in range(tokens.MOST_OF_A_KIND):
        ok(player.post("/me/tokens", json={"label": "bot"}))
    assert refusal(player.post("/me/tokens", json={"label": "bot"})) == (409, "too_many_tokens")


def test_only_games_between_accounts_are_rated(any_site):
    winner, loser = any_site.account("Shirin"), any_site.account("Борис")
    beat(any_site, any_site.guest(), winner)
    assert winner.me()["rating"] is None

    beat(any_site, winner, loser)
    assert winner.me()["rating"] > loser.me()["rating"]
    profile = ok(any_site.client().get("/players/SHIRIN"))
    assert (profile["wins"], profile["losses"], profile["rated_games"]) == (1, 1, 1)
    assert profile["endings"] == {"resigned": [1, 1]}
    assert refusal(winner.get("/players/%00")) == (404, "no_such_player")


def test_an_export_has_every_game_and_no_hidden_card(any_site, monkeypatch):
    monkeypatch.setattr("bura.cardroom.games.exports.PAGE_SIZE", 2)
    player, other = any_site.account("Shirin"), any_site.account("نازنین")
    assert ok(player.get("/me/export"))["games"] == []
    finished = [resigned_game(any_site, player, other)["id"] for _ in range(3)]
    seat_both(player, other, any_site.decks)

    export = ok(player.get("/me/export"))
    running, *past = export["games"]
    assert (export["account"]["name"], export["held"]) == ("Shirin", "10000.00")
    assert (running["record"], running["proof"], running["view"]["hands"]) == (None, None, None)
    assert [Record.parse(game["record"]).fields["Game"] for game in past] == finished[::-1]

    rows = list(
        csv.DictReader(io.StringIO(player.get("/me/games.csv").content.decode("utf-8-sig")))
    )
    assert [row["result"] for row in rows] == ["playing", "won", "won", "won"]
    assert (rows[1]["opponent"], rows[1]["balance"]) == ("نازنین", "100030000.00")


def test_deletion_erases_the_name_and_leaves_the_opponent_a_record_that_verifies(any_site):
    leaver, stayer = any_site.account("Shirin"), any_site.guest()
    game = ok(stayer.join(leaver.offer()))
    stayer.post(f"/games/{game['id']}/resign")
    offer, challenge = leaver.offer(), stayer.offer(invite="Shirin")
    assert refusal(leaver.post("/me/delete", json={"password": PASSWORD})) == (
        409,
        "games_unfinished",
    )
    assert stayer.look(challenge)["status"] == "open"
    ok(leaver.post(f"/games/{offer['id']}/cancel"))
    assert refusal(leaver.post("/me/delete")) == (403, "wrong_password")

    ok(leaver.post("/me/delete", json={"password": PASSWORD}))
    assert (leaver.get("/me").status_code, stayer.me()["held"]) == (401, "0.00")
    record = stayer.get(f"/games/{game['id']}/record").text
    assert "Shirin" not in record + str([stayer.look(each) for each in (game, offer, challenge)])
    assert verify(Record.parse(record))
    any_site.account("Shirin")
