"""A guest who owns nothing is cleared after 90 days without a visit, and nobody else ever is."""

import asyncio
import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, select, text

from bura import coach
from bura.cardroom import Transaction
from bura.cardroom.people import idle_guests, tokens
from bura.cardroom.people.idle_guests import IDLE_MS, LONGEST_GAP_MS, VISIT_MS
from bura.cardroom.runner import Runner
from bura.store import Database, guests, heartbeat
from bura.store.copying import copy
from tests.site import DAY_MS, Site, hear, ok, refusal, together, wait_until

LONG_ENOUGH_MS = IDLE_MS + VISIT_MS + 1


@pytest.fixture
def site(any_site):
    return any_site.stop_clock()


def last_beat(site):
    with site.database.reading() as connection:
        return heartbeat.get(connection)


def sweep(site):
    """What the site does each minute, on a connection of its own, as a second server would."""

    async def until_done(database):
        while await idle_guests.clear_some(Runner(database, site.runtime)):
            pass

    with Database.open(site.address) as database:
        asyncio.run(until_done(database))


def stored(site, guest):
    """The guest's token, looked at without counting as a visit."""
    with site.database.reading() as connection:
        return tokens.find(Transaction(connection, site.runtime, 0), guest.token)


def row_counts(site):
    tables = MetaData()
    with site.database.reading() as connection:
        tables.reflect(connection)
        return {
            table.name: connection.scalar(select(func.count()).select_from(table))
            for table in tables.sorted_tables
            if not table.name.startswith("online")
        }


def test_idle_guests_leave_no_row_behind_after_ninety_days_and_not_before(site):
    before = row_counts(site)
    crowd = [site.guest() for _ in range(25)]
    ok(crowd[0].post("/me/privacy", json={"is_hidden": True}, headers={"Idempotency-Key": "a"}))
    site.pass_time(IDLE_MS)
    sweep(site)
    assert row_counts(site)["players"] == 25
    site.pass_time(VISIT_MS + 1)
    together(*[partial(sweep, site)] * 2)
    assert row_counts(site) == before
    assert refusal(crowd[0].get("/me")) == (401, "not_signed_in")


def test_a_running_site_clears_them_by_itself(address, monkeypatch):
    monkeypatch.setattr("bura.cardroom.games.timekeeper._TIDY_SECONDS", 0.05)
    with Site(address) as site:
        guest = site.stop_clock().guest()
        site.pass_time(LONG_ENOUGH_MS)
        wait_until(lambda: stored(site, guest) is None)


def test_a_guest_who_has_anything_is_kept_for_good(site):
    named = site.account("Omid")
    played, offered, puzzled, reported, left, host, idle = (site.guest() for _ in range(7))
    game = ok(played.create())
    played.post(f"/games/{game['id']}/resign")
    ok(offered.post(f"/games/{offered.offer()['id']}/cancel"))
    puzzle = coach.puzzles()[0]
    ok(puzzled.post(f"/puzzles/{puzzle.id}/attempts", json={"action": str(puzzle.best)}))
    ok(reported.post("/reports", json={"name": "Omid", "text": "Rude"}))
    table = host.offer(rules="burkozel seats=3")
    ok(left.join(table, seat=1))
    ok(left.post(f"/games/{table['id']}/leave"))

    site.pass_time(LONG_ENOUGH_MS)
    sweep(site)
    kept = (named, played, offered, puzzled, reported, left, host)
    assert [stored(site, each).seen_ms for each in kept] == [None] * len(kept)
    assert stored(site, idle) is None


def test_a_guest_from_before_the_upgrade_is_never_cleared(tmp_path):
    release = Path(__file__).parents[1] / "release" / "0.1.0"
    token = json.loads((release / "facts.json").read_bytes())["tokens"]["guest"]
    with Site(shutil.copy(release / "bura.sqlite3", tmp_path)) as site:
        old, new = site.stop_clock().client(), site.guest()
        old.token = token
        site.pass_time(LONG_ENOUGH_MS)
        with site.database.reading() as connection:
            assert not guests.owns_anything(connection, stored(site, old).player_id)
        sweep(site)
        assert (bool(stored(site, old)), stored(site, new)) == (True, None)


def test_a_visit_starts_the_ninety_days_again_and_is_written_once_an_hour(site):
    guest = site.guest()
    site.pass_time(IDLE_MS // 2)
    with site.database.writing() as connection:  # the page does not wait for the write
        connection.execute(text("UPDATE tokens SET id = id"))
        assert guest.get(f"{site.url}/rules").status_code == 200
    wait_until(lambda: stored(site, guest).seen_ms == site.runtime.now_ms())
    noted = stored(site, guest)
    site.pass_time(VISIT_MS)
    assert guest.get(f"{site.url}/").status_code == 200
    site.pass_time(IDLE_MS)
    sweep(site)
    assert stored(site, guest) == noted
    site.pass_time(1)
    sweep(site)
    assert stored(site, guest) is None


def test_a_page_that_stays_open_counts_as_a_visit(site):
    def is_online():
        with site.database.reading() as connection:
            lease_ms = connection.scalar(text("SELECT max(until_ms) FROM online_leases"))
        return (lease_ms or 0) > site.runtime.now_ms()

    guest = site.guest()
    with guest.inbox() as inbox:
        hear(inbox, "me")
        site.pass_time(IDLE_MS)
        wait_until(is_online)
        sweep(site)
    assert stored(site, guest).seen_ms == site.runtime.now_ms()


def test_a_guest_who_returns_as_they_are_cleared_is_either_whole_or_unknown(site):
    def clear(token):
        with site.database.writing() as connection:
            tx = Transaction(connection, site.runtime, site.runtime.now_ms())
            return idle_guests.clear(tx, token)

    first, *crowd = [site.guest() for _ in range(20)]
    found = {guest: stored(site, guest) for guest in (first, *crowd)}
    site.pass_time(LONG_ENOUGH_MS)
    first.me()  # between the sweep's read and its write
    assert not clear(found[first])
    for guest in crowd:
        answer, is_cleared = together(guest.create, partial(clear, found[guest]))
        assert answer.status_code == (401 if is_cleared else 200)


def test_a_guest_who_is_cleared_just_after_their_token_was_read_is_unknown(site, monkeypatch):
    def find_and_lose(tx, token):
        monkeypatch.undo()
        found = tokens.find(tx, token)
        together(partial(sweep, site))
        return found

    guest = site.guest()
    site.pass_time(LONG_ENOUGH_MS)
    monkeypatch.setattr(tokens, "find", find_and_lose)
    assert refusal(guest.get("/me")) == (401, "not_signed_in")


@pytest.mark.parametrize(
    "jumps_ms", [[400 * DAY_MS], [-400 * DAY_MS, 400 * DAY_MS + LONGEST_GAP_MS]]
)
def test_downtime_or_a_jump_of_the_clock_is_not_idleness(site, jumps_ms):
    guest = site.guest()
    for jump_ms in jumps_ms:
        site.clock_offset_ms += jump_ms
        sweep(site)
        wait_until(lambda: last_beat(site) == site.runtime.now_ms())
    site.pass_time(IDLE_MS)
    sweep(site)
    assert stored(site, guest)
    site.pass_time(VISIT_MS + 1)
    sweep(site)
    assert stored(site, guest) is None


def test_a_jump_of_the_clock_in_the_middle_of_a_beat_is_not_idleness(site, monkeypatch):
    def lock_and_jump(connection):
        monkeypatch.undo()
        site.clock_offset_ms += 400 * DAY_MS
        return heartbeat.lock(connection)

    guest, later_ms = site.guest(), site.runtime.now_ms() + 400 * DAY_MS
    monkeypatch.setattr(heartbeat, "lock", lock_and_jump)
    wait_until(lambda: last_beat(site) == later_ms)
    sweep(site)
    assert stored(site, guest)


def test_a_restored_copy_passes_its_audit_and_gives_a_retry_its_answer(site, tmp_path):
    idle, player = site.guest(), site.account("سارا")
    site.pass_time(LONG_ENOUGH_MS)
    sweep(site)
    terms = {"opponent": "friend", "stake": "5000", "seed": "a"}
    first = player.post("/games", json=terms, headers={"Idempotency-Key": "a"})
    with Database.open(str(tmp_path / "copy"), migrate=False) as target:
        copy(site.database, target)
    restored = Site(tmp_path / "copy")
    restored.clock_offset_ms = site.clock_offset_ms
    with restored:
        assert stored(restored, idle) is None
        again = restored.client(headers=player.headers)
        assert again.post("/games", json=terms, headers={"Idempotency-Key": "a"}).text == first.text
