"""The pages with a table on them."""

from fastapi import APIRouter, Request, Response

from bura.cardroom.games import computer, history
from bura.cardroom.games.game import Kind
from bura.rules import Rules
from bura.rules.presets import PRESETS
from bura.wallet import LEAST_STAKE, MOST_STAKE
from bura.web.context import find_player, site_of
from bura.web.rendering import render

router = APIRouter()

FACTS = {
    "card_points": {str(card.rank): card.points for card in Rules().pack},
    "presets": PRESETS,
    "least": LEAST_STAKE,
    "most": MOST_STAKE,
}


async def render_table(request: Request, template: str, /, **values: object) -> Response:
    """A page that includes facts.html, as any that extends table.html does."""
    return render(request, template, opponents=computer.opponents(), **FACTS, **values)


@router.get("/")
async def front(request: Request) -> Response:
    """One page holds the stake box and the table, so that a new deal needs no page load."""
    return await render_table(request, "play.html")


@router.get("/games/{id}")
async def game(request: Request, id: str) -> Response:
    """It only reads, and needs no cookie, so a chat app's preview of a link takes no seat."""
    player_id = await find_player(request)
    found = await site_of(request).room.read(lambda tx: history.look(tx, player_id, id))
    if found.kind == Kind.COMPUTER:
        return await front(request)
    origin = str(request.base_url).rstrip("/")
    return await render_table(request, "people/game.html", game=found, origin=origin)
