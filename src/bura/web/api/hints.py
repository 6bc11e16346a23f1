"""Help at a running game against the computer. It is worked out from the player's view alone."""

from typing import Any

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura import coach
from bura.cardroom.games import play
from bura.rules import View
from bura.web.context import PlayerId, site_of
from bura.web.queues import queues_of
from bura.web.rates import Rate

router = APIRouter()

HINTS = Rate("hints", most=60, seconds=60)  # for each player


class HelpJson(TypedDict):
    version: int
    hint: dict[str, Any] | None  # None off turn
    meter: dict[str, Any]
    places: dict[str, str]


@router.post("/games/{id}/hint")
async def get_hint(request: Request, player_id: PlayerId, id: str) -> HelpJson:
    """Each action's win chance, the claim meter and the cards seen. Marks the game `assisted`."""
    site = site_of(request)
    await site.rates.spend(HINTS, player_id)
    game = await site.room.write(lambda tx: play.assist(tx, player_id, id))
    assert game.view is not None
    return await queues_of(request).short.run(_help_json, game.version, game.view)


def places_json(view: View) -> dict[str, str]:
    return {str(card): str(place) for card, place in coach.track(view).items()}


def _help_json(version: int, view: View) -> HelpJson:
    return {
        "version": version,
        "hint": coach.hint(view).to_json() if view.legal else None,
        "meter": coach.claim_meter(view).to_json(),
        "places": places_json(view),
    }
