"""Put the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import APIRouter, FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.routing import BaseRoute

from bura.cardroom import Cardroom
from bura.web import assets, pages, refusals
from bura.web.api import (
    accounts,
    admin,
    exports,
    games,
    health,
    hints,
    honesty,
    inbox,
    live,
    lobby,
    offers,
    players,
    progress,
    puzzles,
    replays,
    reports,
    reviews,
    standings,
    tournament_records,
    tournaments,
)
from bura.web.api.lobby_changes import LobbyChanges
from bura.web.context import API, Site
from bura.web.guard import Guard
from bura.web.metrics import Measuring, Metrics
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
    app.state.site = Site(room, Rates(room.bus, is_on=rate_limits), LobbyChanges(room.feeds.lobby))
    app.router.routes += _routes()
    app.mount(assets.address(), assets.create_app())
    for kind in refusals.EXPECTED:
        app.add_exception_handler(kind, pages.refuse)
    app.add_middleware(Guard)
    _measure(app, Metrics(room))
    return app


@cache
def _routes() -> list[BaseRoute]:
    """Shared by the apps of a process, since FastAPI builds every schema anew for each include."""
    site = APIRouter()
    club = (lobby, standings, tournaments, tournament_records, reports, admin)
    for part in (games, offers, live, inbox, players, *club, accounts, exports, health):
        site.include_router(part.router, prefix=API, responses=refusals.DOCUMENTED)
    for part in (replays, reviews, honesty, hints, puzzles, progress):
        site.include_router(part.router, prefix=API, tags=["coach"], responses=refusals.DOCUMENTED)
    site.include_router(pages.router, include_in_schema=False)
    return site.routes


def _measure(app: FastAPI, metrics: Metrics) -> None:
    @app.get("/metrics", include_in_schema=False)
    async def show_metrics() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    app.add_middleware(Measuring, metrics=metrics)
