"""Add the coach to the site."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI

from bura import coach
from bura.web import refusals
from bura.web.coach import hints, honesty, pages, progress, puzzles, replays, reviews
from bura.web.coach.queues import Queues
from bura.web.context import API, note_reader


def install(app: FastAPI) -> None:
    """Add its pages and routes. Its queues open and close with the app."""
    api = APIRouter(prefix=API, tags=["coach"], lifespan=_lifespan)
    for part in (replays, reviews, honesty, hints, puzzles, progress):
        api.include_router(part.router, responses=refusals.DOCUMENTED)
    app.include_router(api)
    app.include_router(pages.router, include_in_schema=False, dependencies=[Depends(note_reader)])


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(coach.warm_up)
    app.state.queues = queues = Queues()
    try:
        yield
    finally:
        await queues.close()
