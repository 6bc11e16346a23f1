"""Accounts."""

import json

from playwright.sync_api import expect

from tests import decks
from tests.site import PASSWORD, ok, refusal

_REFUSED = ("status of 4",)


def test_a_guest_signs_up_keeps_everything_and_signs_in_elsewhere(visit):
    phone = visit(language="fa", by="touch")
    phone.expected_errors = _REFUSED
    phone.deal(decks.DEALT_MOSCOW).verdict()
    phone.go("/account").inspect("account-guest")
    phone.submit("sign-up", name="<b>علی</b>", password=PASSWORD)
    expect(phone("#sign-up .refusal")).to_contain_text("نام باید ۲ تا ۲۴")
    phone.submit("sign-up", name="علی")
    expect(phone("#recovery h1")).to_be_focused()
    phone.inspect("recovery-code")
    with phone.page.expect_download() as download:
        phone.press("#save-code")
    assert phone("#recovery-code").text_content() in download.value.path().read_text()
    phone.press("#code-kept")
    expect(phone("#account-forms h1 bdi")).to_have_text("علی")

    laptop = visit("/account", size="desktop", by="keyboard")
    laptop.expected_errors = _REFUSED
    laptop.submit("sign-in", name="علي", password="wrong password")
    expect(laptop("#sign-in .refusal")).to_have_text("The name or the password is wrong.")
    laptop.submit("sign-in", password=PASSWORD)
    expect(laptop("#sign-out")).to_be_visible()
    laptop.press("#play")
    expect(laptop("#balance")).to_have_text("Balance: 101,000,000 rials")

    phone.submit("sign-out-everywhere")
    expect(phone("#sign-in")).to_be_visible()
    expect(laptop.go("/account")("#sign-in")).to_be_visible()


def test_a_recovery_code_sets_a_new_password_which_can_be_changed(visit, site):
    code = site.account("Omid").recovery_code
    player = visit("/account")
    player.press("#forgotten summary")
    player.submit("recover", name="omid", recovery_code=code, password="second password")
    expect(player("#recovery-code")).not_to_be_empty()
    assert player("#recovery-code").text_content() != code
    player.press("#code-kept")
    player.submit("change-password", password="second password", new_password="third password")
    expect(player("#password-changed")).to_have_text("Your password is changed.")
    player.submit("sign-out")
    player.submit("sign-in", name="Omid", password="third password")
    expect(player("#account-forms h1")).to_have_text("Omid")


def test_a_lost_recovery_code_is_replaced(visit, site):
    player = visit("/rules").become(site.account("Omid")).go("/account")
    player.press("#lost-code summary")
    player.submit("new-code", password=PASSWORD)
    expect(player("#recovery")).to_be_visible()
    body = {"name": "Omid", "recovery_code": player("#recovery-code").text_content()}
    ok(site.client().post("/recoveries", json={**body, "password": "second password"}))


def test_a_token_works_until_it_is_revoked_and_its_label_stays_text(visit, site):
    player = visit("/rules", language="fa").become(site.account("Omid")).go("/account")
    player.submit("new-token", label="<img src=x>")
    expect(player("#token")).not_to_be_empty()
    player.inspect("token")
    program = site.client(headers={"Authorization": f"Bearer {player('#token').text_content()}"})
    assert program.me()["name"] == "Omid"
    player.page.keyboard.press("Escape")
    expect(player("#tokens bdi")).to_have_text("<img src=x>")
    player.inspect("account")
    player.press("#tokens button")
    expect(player("#tokens li")).to_have_count(0)
    assert refusal(program.get("/me")) == (401, "not_signed_in")


def test_a_player_exports_their_data_and_deletes_it(visit, site):
    player = visit("/rules", language="ru", color_scheme="dark").become(site.account("Иван"))
    with player.go("/account").page.expect_download() as download:
        player.press("[href$=export]")
    assert json.loads(download.value.path().read_bytes())["account"]["name"] == "Иван"
    player.press("[data-opens=delete-dialog]")
    player.inspect("delete")
    player.submit("delete", password=PASSWORD)
    expect(player("#sign-up")).to_be_visible()
    assert refusal(site.client().get("/players/Иван")) == (404, "no_such_player")
