"""The queue of reviews, keeping them, and the progress that is drawn from them."""

import json
import multiprocessing
import os
import signal
import zlib
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest
from sqlalchemy import select, update

from bura.cardroom.study.reviews import PASTED_REVIEW_LIFE_MS
from bura.store.coaching import reviews
from bura.web.study_rates import UPLOADS
from tests import decks
from tests.site import Site, ok, play_out, refusal, together
from tests.study.games import RECORD, play, rash_claim, resigned

MOST_LONG_JOBS = 8


def review(player, game):
    return player.get(f"/games/{game['id']}/review")


def worker_of(player):
    """The process that the site starts for its first long job."""
    before = set(multiprocessing.active_children())
    ok(player.post("/replays", content=RECORD))
    [worker] = set(multiprocessing.active_children()) - before
    return worker


@contextmanager
def frozen(worker):
    os.kill(worker.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker.pid, signal.SIGCONT)


def kept_subjects(site):
    with site.database.reading() as connection:
        return list(connection.scalars(select(reviews.c.subject)))


def test_a_review_is_kept_across_a_restart_and_needs_no_more_thought(any_site):
    player = any_site.guest()
    game = rash_claim(any_site, player)
    first = ok(review(player, game))
    any_site.stop()
    any_site.start()
    with frozen(worker_of(player)):
        assert ok(review(player, game)) == first


def test_a_resigned_games_parts_add_up_though_its_review_was_stored_with_no_forfeit(site):
    player = site.guest()
    game = resigned(site, player, "lead Ts As")
    fresh, stored = ok(review(player, game)), ok(review(player, game))
    parts = ("luck", "skill", "guesses", "forfeit")
    totals = [0.5 + sum(seat[part] for part in parts) for seat in fresh["seats"]]
    assert totals == pytest.approx([0, 1])
    for seat in stored["seats"]:
        del seat["forfeit"]
    with site.database.writing() as connection:
        compressed = zlib.compress(json.dumps(stored).encode())
        connection.execute(update(reviews).values(compressed=compressed))
    assert ok(review(player, game)) == fresh


def test_two_servers_that_review_one_game_at_once_keep_one_review(two_sites):
    game = rash_claim(two_sites[0], two_sites[0].guest())
    askers = [site.client() for site in two_sites * 2]
    answers = together(*(lambda asker=asker: ok(review(asker, game)) for asker in askers))
    assert answers == answers[:1] * 4
    assert kept_subjects(two_sites[1]) == [game["id"]]


@pytest.fixture
def short_queue(monkeypatch):
    monkeypatch.setattr("bura.cardroom.study.queues.MOST_LONG_JOBS", MOST_LONG_JOBS)


def test_a_full_queue_says_so_while_play_and_hints_go_on(short_queue, site):
    player = site.guest()
    games = [rash_claim(site, player) for _ in range(MOST_LONG_JOBS + 1)]
    with ThreadPoolExecutor(len(games)) as threads:
        with frozen(worker_of(player)):
            asked = [threads.submit(review, site.client(), game) for game in games]
            turned_away = next(as_completed(asked)).result()
            assert refusal(turned_away) == (429, "coach_busy")
            assert turned_away.headers["retry-after"] == "2"
            live = play(site, player, decks.TRUE_CLAIM)
            assert ok(player.post(f"/games/{live['id']}/hint"))["hint"]
            assert player.finish(live)["outcome"]
        assert sorted(each.result().status_code for each in asked) == [200] * MOST_LONG_JOBS + [429]
    assert all(ok(review(player, game)) for game in games)


def test_uploads_that_wait_take_only_so_much_memory(site, monkeypatch):
    monkeypatch.setattr("bura.cardroom.study.queues.MOST_WAITING_BYTES", len(RECORD.encode()))
    with ThreadPoolExecutor(2) as threads, frozen(worker_of(site.guest())):
        sent = [threads.submit(site.client().post, "/replays", content=RECORD) for _ in range(2)]
        assert refusal(next(as_completed(sent)).result()) == (429, "coach_busy")
    assert sorted(each.result().status_code for each in sent) == [200, 429]


def test_a_worker_that_dies_is_replaced(site):
    player = site.guest()
    game = rash_claim(site, player)
    worker_of(player).kill()
    assert refusal(review(player, game)) == (429, "coach_busy")
    assert ok(review(player, game))["decisions"][0]["grade"] == "blunder"


def test_a_pasted_records_review_lapses_and_a_games_does_not(any_site):
    any_site.stop_clock()
    player = any_site.guest()
    game, later = rash_claim(any_site, player), rash_claim(any_site, player)
    ok(review(player, game))
    for name in ("one", "another"):
        ok(player.post("/reviews", json={"record": f"Player-0: {name}\n{RECORD}"}))
    assert len(kept_subjects(any_site)) == 2
    any_site.pass_time(PASTED_REVIEW_LIFE_MS + 1000)
    ok(review(player, later))
    assert sorted(kept_subjects(any_site)) == sorted([game["id"], later["id"]])


def test_a_player_may_upload_only_so_often_and_their_address_more(tmp_path):
    with Site(tmp_path / "bura.sqlite3", rate_limits=True) as site:
        client = site.guest()
        for _ in range(UPLOADS.most):
            ok(client.post("/replays", content=RECORD))
        assert refusal(client.post("/replays", content=RECORD)) == (429, "rate_limited")
        stranger = site.client()
        answers = [stranger.post("/replays", content=RECORD) for _ in range(20 * UPLOADS.most)]
        assert sum(answer.status_code == 200 for answer in answers) == 19 * UPLOADS.most


def test_progress_names_the_most_costly_mistake_and_leaves_out_games_with_hints(any_site):
    player = any_site.guest()
    games = [rash_claim(any_site, player) for _ in range(2)]
    helped = play(any_site, player, decks.TRUE_CLAIM)
    ok(player.post(f"/games/{helped['id']}/hint"))
    player.finish(helped)
    play(any_site, player, decks.TRUE_CLAIM)
    ids = [game["id"] for game in games]
    assert ok(player.get("/me/progress")) == {"games": [], "costs": [], "unreviewed": ids[::-1]}

    losses = [ok(review(player, game))["decisions"][0]["loss"] for game in games]
    progress = ok(player.get("/me/progress"))
    assert [(each["id"], each["mistakes"]) for each in progress["games"]] == [(i, 1) for i in ids]
    assert progress["costs"] == [{"kind": "early_claim", "loss": pytest.approx(sum(losses))}]
    assert progress["unreviewed"] == []


def test_each_of_two_people_gets_the_progress_of_their_own_seat(site):
    *players, game = site.table()
    play_out(players, game)
    seats = ok(review(players[0], game))["seats"]
    assert seats[0]["luck"] != seats[1]["luck"]
    for player, seat in zip(players, seats, strict=True):
        [mine] = ok(player.get("/me/progress"))["games"]
        assert (mine["loss"], mine["luck"]) == (seat["loss"], seat["luck"])
