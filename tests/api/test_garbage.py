"""A full collection holds every table, and is rare. So nothing that ends may wait for one."""

import asyncio
import gc
import weakref

import pytest
from starlette.websockets import WebSocket
from websockets.server import ServerProtocol

from bura.store import Database, boards, offers
from bura.web import garbage
from tests.site import hear, ok, wait_until


@pytest.fixture(autouse=True)
def only_the_servers_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def sockets_grown_old():
    gc.collect()
    found = [each for each in gc.get_objects() if type(each) in (WebSocket, ServerProtocol)]
    return [*map(weakref.ref, found)]


@pytest.mark.parametrize("closed_by", ["page", "site"])
def test_a_closed_socket_is_freed_without_a_full_collection(site, closed_by):
    player, earlier = site.account("Ann"), sockets_grown_old()
    with player.inbox() as socket:
        hear(socket, "me")
        parts = [each for each in sockets_grown_old() if each not in earlier]
        assert {type(each()) for each in parts} == {WebSocket, ServerProtocol}
        if closed_by == "site":
            ok(player.post("/me/sign-out"))
            hear(socket, "error", code="not_signed_in")
    wait_until(lambda: all(each() is None for each in parts), 10)


def test_the_server_collects_young_cycles_by_itself(site):
    class Knot:
        def __init__(self):
            self.itself = self

    knot = weakref.ref(Knot())
    wait_until(lambda: knot() is None, 10)


def test_what_is_asked_every_second_leaves_no_cycles(address):
    def ask(connection, now_ms):
        offers.with_rivals(connection, now_ms, now_ms)
        boards.due_tournaments(connection, now_ms, made_by_ms=now_ms, ended_since_ms=now_ms)

    with Database.open(address) as database, database.reading() as connection:
        ask(connection, 1)  # compiles them
        gc.collect()
        for now_ms in range(20):
            ask(connection, now_ms)
        assert gc.collect() < 20


def test_a_full_collection_waits_until_the_heap_has_grown_by_a_quarter(monkeypatch):
    readings = [1_000, 1_249, 1_250, 1_100, 1_374, 1_375, 800, 999]
    taken, collected_at = [], []

    def blocks():
        taken.append(readings.pop(0))
        return taken[-1]

    monkeypatch.setattr(garbage, "_FULL_SECONDS", 0)
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", blocks)
    monkeypatch.setattr(gc, "collect", lambda age=2: age == 2 and collected_at.append(taken[-1]))
    with pytest.raises(IndexError):  # the readings have run out
        asyncio.run(garbage.keep_collecting())
    assert collected_at == [1_250, 1_375]
