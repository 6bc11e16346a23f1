"""The pages for reading: the rules, the history, and a refusal."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from bura.cardroom import Refusal, Transaction
from bura.cardroom.games import history
from bura.cardroom.tournaments import careers
from bura.rules import Rules
from bura.rules.options import DEFAULT_GAME
from bura.rules.presets import PRESETS
from bura.web import assets, refusals
from bura.web.context import API, find_player, note_reader, site_of
from bura.web.pages.table import FACTS
from bura.web.rendering import render

router = APIRouter()


@router.get("/rules")
async def standard_rules(request: Request) -> Response:
    return await rules(request, DEFAULT_GAME)


@router.get("/rules/{game}")
async def rules(request: Request, game: str) -> Response:
    if game not in PRESETS:
        raise Refusal("not_found")
    return render(request, f"rules/{game}.html", rules=Rules(name=game), **FACTS)


@router.get("/history")
async def past_games(
    request: Request, before: Annotated[int | None, Query(ge=0, lt=(1 << 63) - 1)] = None
) -> Response:
    player_id = await find_player(request)

    def query(tx: Transaction) -> dict[str, object]:
        if player_id is None:
            return {"lines": [], "entered": []}
        page = history.page(tx, player_id, before)
        return {
            "lines": history.with_refills(tx, player_id, page, before),
            "older": page.older,
            "entered": careers.entered(tx, player_id) if before is None else [],
        }

    found = await site_of(request).room.read(query)
    return render(request, "history.html", **found, is_first=before is None, moment=moment)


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
    await note_reader(request)
    return render(request, "refusal.html", status, **refusal)


def moment(unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms // 1000, UTC)
