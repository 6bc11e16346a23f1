"""The lobby's socket with `?changes=true`, and the shared reading beneath both of its forms."""

import asyncio
import json
import random
from contextlib import ExitStack, aclosing

import pytest

from bura.cardroom.live import shared_feed
from bura.cardroom.live.shared_feed import SharedFeed
from bura.store import StorageError
from bura.web.api import lobby_changes
from bura.web.api.lobby_changes import LobbyChanges, change_text
from tests.lobbies import applied, as_listed, changing_lobbies
from tests.site import hear, ok


class Source:
    """What a feed reads: the next lobby, once `change` is called."""

    def __init__(self, seed=0):
        self.reads = 0
        self.error = None
        self._lobbies = changing_lobbies(random.Random(seed))
        self.feed = SharedFeed(self._read, longest_gap_seconds=60)
        self.change()

    def change(self):
        self.lobby = next(self._lobbies)
        self.feed.mark_stale()

    async def _read(self):
        self.reads += 1
        lobby, error, self.error = self.lobby, self.error, None
        await asyncio.sleep(0)
        if error:
            self.feed.mark_stale()
            raise error
        return lobby


@pytest.fixture
def unpaced(monkeypatch):
    monkeypatch.setattr(shared_feed, "_SHORTEST_GAP_SECONDS", 0)
    monkeypatch.setattr(lobby_changes, "BYTES_PER_SECOND", float("inf"))


def watching(client):
    return client.socket(query="?changes=true")


@pytest.mark.parametrize("seed", range(5))
def test_changes_applied_equal_the_whole_lobby_for_watchers_of_any_pace(unpaced, seed):
    async def watch():
        rng, source = random.Random(seed), Source(seed)
        changes = LobbyChanges(source.feed)
        feeds = [changes.follow() for _ in range(4)]
        held, versions, wholes = [None] * 4, [None] * 4, [0] * 4
        for _ in range(100):
            for number, feed in enumerate(feeds):
                if number == 0 or rng.random() < 1 / (number + 1):
                    message = json.loads(await anext(feed))
                    assert message["from"] in (None, versions[number])
                    wholes[number] += message["from"] is None
                    held[number] = applied(held[number], message)
                    versions[number] = message["version"]
                    assert held[number] == as_listed(source.lobby)
            source.change()
        return wholes

    prompt, *slow = asyncio.run(watch())
    assert prompt == 1
    assert min(slow) > 1


def test_a_crowd_that_arrives_together_shares_one_read_and_one_encoding(unpaced):
    async def arrive():
        source = Source()
        changes = LobbyChanges(source.feed)
        feeds = [changes.follow() for _ in range(250)]
        wholes = [source.feed.follow() for _ in range(250)]
        await asyncio.gather(*map(anext, feeds + wholes))
        assert source.reads == 1
        source.change()
        assert len({*map(id, await asyncio.gather(*map(anext, feeds)))}) == 1
        assert source.reads == 2

    asyncio.run(arrive())


def test_a_reader_who_arrives_during_a_read_waits_for_a_later_one(unpaced):
    async def arrive():
        source = Source()
        early = asyncio.create_task(source.feed.current())
        while not source.reads:
            await asyncio.sleep(0)
        source.change()
        assert await source.feed.current() == source.lobby != await early

    asyncio.run(arrive())


def test_a_failed_read_refuses_an_arrival_and_only_delays_a_watcher(unpaced):
    async def fail():
        source = Source()
        changes = LobbyChanges(source.feed)
        source.error = StorageError("the disk is away")
        with pytest.raises(StorageError):
            await anext(changes.follow())
        async with aclosing(changes.follow()) as feed:
            held = applied(None, json.loads(await anext(feed)))
            source.error = StorageError("the disk is away")
            source.change()
            assert applied(held, json.loads(await anext(feed))) == as_listed(source.lobby)

    asyncio.run(fail())


def test_nothing_runs_once_the_last_watcher_leaves_and_the_next_is_not_told_old_news(unpaced):
    async def leave():
        source = Source()
        changes = LobbyChanges(source.feed)
        feed = changes.follow()
        await anext(feed)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(feed), 0.01)
        for _ in range(10):  # a cancellation takes a turn for each task that it passes through
            await asyncio.sleep(0)
        assert asyncio.all_tasks() == {asyncio.current_task()}
        source.change()
        assert applied(None, json.loads(await anext(changes.follow()))) == as_listed(source.lobby)

    asyncio.run(leave())


def test_the_pause_after_a_change_pays_for_its_bytes(monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

        async def sleep(self, seconds):
            self.now += max(0, seconds)

    async def watch():
        source, sent = Source(), 0
        feed = LobbyChanges(source.feed).follow()
        await anext(feed)
        for _ in range(50):
            source.change()
            text = await anext(feed)
            assert sent == pytest.approx(clock.now * lobby_changes.BYTES_PER_SECOND)
            sent += len(text.encode())

    clock = Clock()
    monkeypatch.setattr(shared_feed, "_SHORTEST_GAP_SECONDS", 0)
    monkeypatch.setattr(lobby_changes, "time", clock)
    monkeypatch.setattr(lobby_changes, "asyncio", clock)
    asyncio.run(watch())
    assert lobby_changes.BYTES_PER_SECOND < 4_000


def test_a_list_that_has_not_changed_is_left_out():
    lobby = next(each for each in changing_lobbies(random.Random(0)) if len(each.offers) == 3)
    message = json.loads(change_text(lobby, lobby._replace(offers=lobby.offers[::2]), 8))
    counts = {"unlisted": lobby.online.unlisted, "guests": lobby.online.guests}
    assert (
        message
        == {"type": "change", "from": 7, "version": 8, "rules": [], "offers": [0, 2]} | counts
    )


def test_both_forms_of_the_socket_follow_an_offer_to_its_game(any_site):
    sara, guest = any_site.account("سارا"), any_site.guest()
    with ExitStack() as stack:
        old, new = stack.enter_context(guest.socket()), stack.enter_context(watching(guest))
        first = hear(new, "change")
        assert first == {"type": "change", "from": None, "version": 1, "rules": []} | {
            "unlisted": 0,
            "guests": 0,
        }
        offer = sara.offer(opponent="anyone", rules="burkozel")
        change = hear(new, "change")
        assert change["from"] == 1
        assert change["rules"] == [offer["rules"]]
        assert change["offers"] == [[offer["id"], offer["stake"], 0, 1, "سارا", 0]]
        whole = hear(old, "lobby", lambda it: it["offers"])
        assert whole["offers"] == ok(guest.get("/lobby"))["offers"]
        assert whole["offers"][0]["commitment"] == guest.look(offer)["commitment"]
        ok(guest.join(offer))
        ((*terms, one, other),) = hear(new, "change", offers=[])["games"]
        assert terms == [offer["id"], offer["stake"], 0]
        assert sorted([one, other], key=str) == [["سارا", 0], [None, 0]]


def test_a_watcher_of_changes_is_told_why_their_socket_closes(site):
    sara = site.account("Sara")
    with sara.socket(query="?changes=perhaps") as misspelt:
        assert hear(misspelt, "error")["code"] == "bad_field"
    with watching(sara) as socket:
        hear(socket, "change")
        ok(sara.post("/me/sign-out", json={}))
        assert hear(socket, "error")["code"] == "not_signed_in"
