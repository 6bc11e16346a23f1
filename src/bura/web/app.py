"""Put the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from bura.cardroom import Cardroom
from bura.web import assets, pages, refusals
from bura.web.api import games, live, players
from bura.web.context import API, Site
from bura.web.guard import Guard
from bura.web.rates import Rates


def create_app(room: Cardroom, *, rate_limits: bool = True) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with room.running():
            yield

    app = FastAPI(
        title="Bura",
        version="1",
        summary="A card table for play money.",
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.site = Site(room, Rates(is_on=rate_limits))
    for router in (games.router, live.router, players.router):
        app.include_router(router, prefix=API, responses=refusals.DOCUMENTED)
    app.include_router(pages.router, include_in_schema=False)
    app.mount(assets.address(), assets.create_app())
    for kind in refusals.EXPECTED:
        app.add_exception_handler(kind, pages.refuse)
    app.add_middleware(Guard)
    return app
