"""The browser's own check of the shuffle, on plain HTTP."""

import hashlib
import hmac
import json
import random

from playwright.sync_api import expect

from bura import Record, coach
from bura.web import assets
from tests import decks
from tests.reference import CASES


def test_a_fair_game_against_the_champion_checks_out_and_its_record_verifies(visit):
    player = visit(language="fa")
    assert player.page.evaluate("crypto.subtle") is None
    expect(player("#commitment")).not_to_be_empty()
    shown = player("#commitment").text_content()
    player.press("#more-terms summary")
    player("#lucky").fill("Lucky ۷")
    player.deal(opponent="champion").finish()
    assert player.check_deal() == ["holds"] * 5
    player.inspect("check")

    with player.page.expect_download() as download:
        player.press("#check [data-record]")
    record = Record.parse(download.value.path().read_bytes())
    assert record.fields["Seeds"].endswith("-Lucky_7 house")
    assert "champion@" in " ".join(coach.verify(record, commitment=shown))


def test_a_stacked_deck_fails_the_check(visit):
    player = visit().deal(decks.DEALT_MOSCOW).finish()
    assert player.check_deal() == ["holds", "holds", "holds", "fails", "fails"]
    expect(player("#check-verdict")).to_contain_text("does not check out")


def test_a_site_that_swaps_its_secret_after_the_commitment_is_caught(visit, monkeypatch):
    monkeypatch.setattr("bura.cardroom.people.players.take_secret", lambda *_: "ab" * 32)
    player = visit().deal().finish()
    assert player.check_deal() == ["fails", "fails", "holds", "holds", "holds"]


def test_a_browser_that_did_not_see_the_commitment_does_not_vouch_for_it(visit):
    player = visit().deal().finish()
    player.page.evaluate("localStorage.clear()")
    assert player.check_deal() == ["unknown", "holds", "unknown", "holds", "holds"]


def test_the_browsers_hashes_and_shuffle_agree_with_pythons(visit):
    page, folder = visit().page, f"{assets.address()}/js/fair"
    rng = random.Random(1)
    pairs = [(rng.randbytes(size), rng.randbytes(130 - size)) for size in range(131)]
    found = page.evaluate(
        """async ([folder, pairs]) => {
          const { sha256, hmac, fromHex, toHex } = await import(`${folder}/sha256.js`);
          const bytes = pairs.map((pair) => pair.map(fromHex));
          return bytes.map(([a, b]) => [sha256(a), hmac(a, b)].map(toHex));
        }""",
        [folder, [[a.hex(), b.hex()] for a, b in pairs]],
    )
    assert found == [
        [hashlib.sha256(a).hexdigest(), hmac.digest(a, b, "sha256").hex()] for a, b in pairs
    ]
    for case in json.loads((CASES / "shuffles.json").read_text()):
        deck = page.evaluate(
            """async ([folder, { server_seed, seeds }]) =>
              (await import(`${folder}/shuffle.js`)).shuffle(server_seed, seeds).join(" ")""",
            [folder, case],
        )
        assert deck == case["deck"]
