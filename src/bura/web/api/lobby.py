"""Routes for finding people in the lobby."""

from functools import lru_cache

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom.live import lobby
from bura.cardroom.live.lobby import Lobby
from bura.web.api.wire import PersonJson, dumps, person_json
from bura.web.api.wire_views import RulesJson, rules_json
from bura.web.context import site_of

router = APIRouter(tags=["people"])


class RatedJson(PersonJson):
    rating: int | None


class OfferJson(TypedDict):
    id: str
    stake: str
    rules: RulesJson
    commitment: str
    creator: RatedJson
    empty_seats: int


class OnShowJson(TypedDict):
    id: str
    stake: str
    rules: RulesJson
    players: list[PersonJson]


class LobbyJson(TypedDict):
    offers: list[OfferJson]
    games: list[OnShowJson]


@router.get("/lobby")
async def get_lobby(request: Request) -> LobbyJson:
    """The newest open offers, and games to watch."""
    return _lobby_json(await site_of(request).room.read(lobby.listing))


@lru_cache(maxsize=1)  # every socket is sent the same one
def lobby_message(shown: Lobby) -> str:
    return dumps({"type": "lobby", **_lobby_json(shown)})


def _lobby_json(shown: Lobby) -> LobbyJson:
    return {
        "offers": [
            {
                "id": offer.id,
                "stake": str(offer.stake),
                "rules": rules_json(offer.rules),
                "commitment": offer.commitment,
                "creator": {**person_json(offer.creator), "rating": offer.rating},
                "empty_seats": offer.empty_seats,
            }
            for offer in shown.offers
        ],
        "games": [
            {
                "id": game.id,
                "stake": str(game.stake),
                "rules": rules_json(game.rules),
                "players": [*map(person_json, game.players)],
            }
            for game in shown.games
        ],
    }
