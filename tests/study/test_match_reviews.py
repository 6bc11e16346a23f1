"""Reviews of matches: today's, and those that an earlier release stored."""

import json
import zlib

import pytest
from sqlalchemy import select

from bura import coach
from bura.store.coaching import reviews
from tests.site import ok
from tests.study.games import rash_claim
from tests.study.matches import OLD_REVIEW, WRONG_FOLD, places_of, store_old_review, timid_match


def review(player, game, **query):
    return ok(player.get(f"/games/{game['id']}/review", params=query))


def test_a_review_finds_a_wrong_fold_and_a_missed_raise_and_progress_names_them(site):
    player, game = timid_match(site)
    reviewed = review(player, game)
    assert places_of("wrong_fold", reviewed) == [WRONG_FOLD]
    assert places_of("missed_raise", reviewed)
    progress = ok(player.get("/me/progress"))
    assert {cost["kind"] for cost in progress["costs"]} >= {"wrong_fold", "missed_raise"}

    [counted] = progress["games"]
    decisions = [each for deal in reviewed["deals"] for each in deal["review"]["decisions"]]
    shares = [each["loss"] / each["stakes"]["swing"] for each in decisions if each["seat"] == 0]
    assert counted["loss"] == pytest.approx(sum(shares), abs=0.001)
    assert counted["rules"] == game["rules"]


def test_an_earlier_judges_review_stands_until_it_is_asked_for_afresh_and_is_then_kept(any_site):
    player, game = timid_match(any_site)
    store_old_review(any_site, game)
    old = json.loads(OLD_REVIEW)
    assert review(player, game) == old
    assert ok(player.get("/me/progress"))["games"][0]["loss"] == old["seats"][0]["loss"]

    fresh = review(player, game, afresh=True)
    assert fresh["format"] == coach.MATCH_REVIEW_FORMAT
    assert review(player, game) == review(player, game, afresh=True) == fresh
    [counted] = ok(player.get("/me/progress"))["games"]
    assert counted["decisions"] == fresh["seats"][0]["decisions"] > old["seats"][0]["decisions"]
    with any_site.database.reading() as connection:
        kept = connection.scalars(select(reviews.c.compressed).order_by(reviews.c.judge))
        assert [json.loads(zlib.decompress(each)) for each in kept] == [old, fresh]


def test_a_single_deal_keeps_the_judge_that_its_stored_reviews_have(site):
    player = site.guest()
    game = rash_claim(site, player)
    assert review(player, game) == review(player, game, afresh=True)
    with site.database.reading() as connection:
        assert list(connection.scalars(select(reviews.c.judge))) == ["champion@1 format 1"]


def test_a_review_is_compressed_only_for_a_caller_who_can_read_that(site):
    player, game = timid_match(site)
    packed, plain = (
        player.get(f"/games/{game['id']}/review", headers={"Accept-Encoding": encoding})
        for encoding in ("gzip", "identity")
    )
    assert packed.content == plain.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 4
