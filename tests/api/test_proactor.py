"""asyncio's own Proactor loop, over a stand-in for the part that only Windows has."""

import asyncio
import errno
import gc
import socket
import sys
import time
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing

import pytest
from fastapi import FastAPI

from bura.web import create_server


class Proactor:
    """Each accept has the next of these outcomes. Nothing is ever read."""

    def __init__(self, *outcomes):
        self._outcomes = list(outcomes)

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        self.accepting = self._loop.create_future()
        match self._outcomes and self._outcomes.pop(0):
            case "no sockets left":
                raise OSError(errno.EMFILE, "Too many open files")
            case "caller gone":
                self.accepting.set_exception(OSError(errno.EINVAL, "The network name is gone"))
            case socket.socket() as caller:
                self.accepting.set_result((caller, None))
        return self.accepting

    def recv_into(self, *_):
        return self._loop.create_future()

    def select(self, timeout):
        time.sleep(0.001)

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


def servers_loop_on_windows(proactor):
    def proactor_loop(given=proactor):
        return BaseProactorEventLoop(given)

    app = FastAPI()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asyncio, "IocpProactor", lambda: proactor, raising=False)
        patch.setattr(asyncio, "ProactorEventLoop", proactor_loop, raising=False)
        patch.setattr(sys, "platform", "win32")
        return create_server(app).config.get_loop_factory()()


@pytest.mark.parametrize("failure", ["caller gone", "no sockets left"])
def test_on_windows_the_site_still_listens_after_a_failed_accept(listener, failure):
    served = []

    class Serving(asyncio.Protocol):
        def connection_made(self, transport):
            served.append(transport)

    async def serve_one_and_stop():
        async with await loop.create_server(Serving, sock=listener), asyncio.timeout(30):
            while not served and listener.fileno() != -1:
                await asyncio.sleep(0.001)
            assert listener.fileno() != -1
            served[0].abort()
        await asyncio.sleep(0.001)

    ours, theirs = socket.socketpair()
    proactor = Proactor(failure, failure, ours)
    with ours, theirs, closing(servers_loop_on_windows(proactor)) as loop:
        assert isinstance(loop, BaseProactorEventLoop)  # a selector there holds 512 sockets
        loop.run_until_complete(serve_one_and_stop())
        assert proactor.accepting.cancelled()
        assert not asyncio.all_tasks(loop)


def test_a_failed_accept_is_not_logged_as_a_crash_but_a_crash_is(caplog):
    async def accept_coro():  # as asyncio names it
        raise ConnectionResetError

    async def crash():
        raise LookupError

    with closing(servers_loop_on_windows(Proactor())) as loop:
        loop.run_until_complete(asyncio.wait(map(loop.create_task, (accept_coro(), crash()))))
        gc.collect()
    assert [record.exc_info[0] for record in caplog.records] == [LookupError]
