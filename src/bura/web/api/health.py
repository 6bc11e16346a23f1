"""Routes for an operator's probes."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom import Refusal
from bura.web.context import site_of

router = APIRouter(tags=["site"])


class HealthJson(TypedDict):
    status: str


class ReadyJson(HealthJson):
    redis: bool | None


@router.get("/health")
async def health() -> HealthJson:
    """The server has started, and is answering."""
    return {"status": "ok"}


@router.get("/ready")
async def ready(request: Request) -> ReadyJson:
    """A 503 while the database takes no writes. Games go on without Redis, so that is only told."""
    room = site_of(request).room
    if not room.timekeeper.is_beating:
        raise Refusal("storage_failed")
    return {"status": "ok", "redis": room.bus.is_connected if room.bus.is_shared else None}
