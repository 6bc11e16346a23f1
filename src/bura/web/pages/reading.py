"""The pages for reading: the rules, the history, and a refusal."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from bura.cardroom import history
from bura.cardroom.history import HistoryPage
from bura.web import assets, refusals
from bura.web.context import API, find_player, site_of
from bura.web.pages.table import FACTS
from bura.web.rendering import render

router = APIRouter()


@router.get("/rules")
async def rules(request: Request) -> Response:
    return render(request, "rules.html", **FACTS)


@router.get("/history")
async def past_games(
    request: Request, before: Annotated[int | None, Query(ge=0, lt=1 << 63)] = None
) -> Response:
    page = HistoryPage([], None)
    if player_id := await find_player(request):
        page = await site_of(request).room.read(lambda tx: history.page(tx, player_id, before))
    return render(request, "history.html", page=page, is_first=before is None, moment=moment)


@router.get("/favicon.ico")
async def icon() -> Response:
    return RedirectResponse(f"{assets.address()}/art/icon.svg")


@router.get("/openapi.json")
async def description() -> Response:
    return RedirectResponse(f"{API}/openapi.json")


async def refuse(request: Request, error: Exception) -> Response:
    """JSON for programs, and a page for people."""
    if request.url.path.startswith("/api/") or "html" not in request.headers.get("accept", ""):
        return refusals.as_json(request, error)
    status, refusal = refusals.explain(request, error)
    return render(request, "refusal.html", status, message=refusal["message"])


def moment(unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms // 1000, UTC)
