"""A full collection holds every table, and is rare. So nothing that ends may wait for one."""

import gc
import weakref

import pytest
from starlette.websockets import WebSocket
from websockets.server import ServerProtocol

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
