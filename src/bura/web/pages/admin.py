"""The operators' pages."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Query, Request, Response
from markupsafe import Markup

from bura.cardroom import Transaction
from bura.cardroom.people import ratings
from bura.cardroom.people.moderation import overview, reports, resets, sanctions, settings
from bura.cardroom.tournaments.overview import listing
from bura.web.api.admin import require_operator
from bura.web.context import site_of
from bura.web.pages.articles import moment
from bura.web.rendering import render

_MOST_FOUND = 50
_MOST_REPORTED = 20  # accounts; the rest come up as these are resolved
_LATEST_ACTS = 5

# On the router, so that no new page can be left open.
router = APIRouter(prefix="/admin", dependencies=[Depends(require_operator)])


@router.get("")
async def tools(request: Request) -> Response:
    def query(tx: Transaction) -> dict[str, object]:
        queue, path = reports.queue(tx), settings.invitation_link(tx)
        link = path and str(request.base_url).rstrip("/") + path
        return {
            "queue": list(queue.items())[:_MOST_REPORTED],
            "waiting": sum(map(len, queue.values())),
            "pairs": ratings.suspect_pairs(tx),
            "posted": settings.notice(tx),
            "invitation": link,
            "qr_code": link and _qr_code(link),
            "banned": overview.banned(tx, _MOST_FOUND),
            "log": overview.log_page(tx, _LATEST_ACTS),
        }

    found = await site_of(request).room.read(query)
    return _render(request, "tools", **found, longest_notice=settings.LONGEST_NOTICE)


@router.get("/players")
async def search(request: Request, name: Annotated[str, Query(max_length=100)] = "") -> Response:
    found = await site_of(request).room.read(lambda tx: overview.search(tx, name, _MOST_FOUND))
    return _render(request, "players", found=found, typed=name)


@router.get("/players/{name}")
async def player(request: Request, name: str) -> Response:
    dossier = await site_of(request).room.read(lambda tx: overview.dossier(tx, name))
    limits = {"longest_reason": sanctions.LONGEST_REASON, "link_hours": resets.LIFE_HOURS}
    return _render(request, "player", **dossier._asdict(), **limits)


@router.get("/tournaments")
async def tournaments(request: Request) -> Response:
    return _render(request, "tournaments", listed=await site_of(request).room.read(listing))


@router.get("/log")
async def log(
    request: Request, before: Annotated[int | None, Query(ge=0, lt=1 << 63)] = None
) -> Response:
    size = overview.LOG_PAGE
    found = await site_of(request).room.read(lambda tx: overview.log_page(tx, size + 1, before))
    older = found[size - 1].number if len(found) > size else None
    return _render(request, "log", log=found[:size], older=older)


def _render(request: Request, page: str, /, **values: object) -> Response:
    return render(request, f"admin/{page}.html", moment=moment, **values)


def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, dark="#0b2f2e", light="#fff"))
