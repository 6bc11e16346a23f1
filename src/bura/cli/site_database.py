"""Running one of the cardroom's queries or commands on a site's database, from outside the site."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bura.cardroom import Refusal, Runtime, Transaction
from bura.cardroom.people.moderation.follow_ups import FollowUps
from bura.cardroom.runner import Runner
from bura.cli.output import fail
from bura.cli.settings import read_settings
from bura.store import Database, StorageError, migrations
from bura.web.codes import EXACT_MESSAGES, MESSAGES

T = TypeVar("T")


def read(database: str | None, query: Callable[[Transaction], T]) -> T:
    return _run(database, lambda runner: runner.read(query))


def write(database: str | None, command: Callable[[Transaction], T]) -> T:
    async def work(runner: Runner) -> T:
        done = await runner.write(command)
        await FollowUps(runner).finish()
        return done

    return _run(database, work)


def _run(database: str | None, work: Callable[[Runner], Awaitable[T]]) -> T:
    address = read_settings(database=database).database

    async def run(store: Database) -> T:
        return await work(Runner(store, Runtime()))

    try:
        # A misspelt path must not make a database, nor a newer release migrate under an older site.
        with Database.open_to_read(address) as store:
            if store.revision() != migrations.newest():
                fail(f"the database {store.name} is an older release's: run bura serve on it first")
        with Database.open(address, migrate=False) as store:
            return asyncio.run(run(store))
    except StorageError as error:
        fail(str(error))
    except Refusal as refusal:
        message = EXACT_MESSAGES.get(refusal.because or "", MESSAGES[refusal.code][1])
        fail(message[0].lower() + message[1:].format_map(refusal.details))
