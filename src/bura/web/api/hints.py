"""The route for help at a running game against the computer."""

from typing import Any

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom.study import hints
from bura.web.api.wire_views import places_json
from bura.web.context import PlayerId, site_of
from bura.web.rates import Rate

router = APIRouter()

HINTS = Rate("hints", most=60, seconds=60)  # for each player


class HelpJson(TypedDict):
    version: int
    hint: dict[str, Any] | None  # None off turn
    meter: dict[str, Any] | None  # None where nobody claims
    places: dict[str, str]


@router.post("/games/{id}/hint")
async def get_hint(request: Request, player_id: PlayerId, id: str) -> HelpJson:
    """Each action's win chance, the claim meter and the cards seen. Marks the game `assisted`.

    In a match the actions include the calls, and the chances are of winning the match.
    """
    site = site_of(request)
    await site.rates.spend(HINTS, player_id)
    game = await site.room.write(lambda tx: hints.assist(tx, player_id, id))
    assert game.view is not None
    hint, meter, places = await site.room.queues.short.run(hints.help_for, game.view)
    return {
        "version": game.version,
        "hint": hint.to_json() if hint else None,
        "meter": meter.to_json() if meter else None,
        "places": places_json(places),
    }
