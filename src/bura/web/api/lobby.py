"""Routes for finding people in the lobby, and for keeping out of their way."""

from collections.abc import AsyncGenerator
from functools import lru_cache

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import Field
from typing_extensions import TypedDict

from bura.cardroom import Transaction
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.views import Person
from bura.cardroom.live import lobby
from bura.cardroom.live.lobby import Lobby
from bura.cardroom.people import bot_accounts, names, privacy
from bura.cardroom.people.ratings import Rating
from bura.web.api.bodies import Body
from bura.web.api.commands import perform
from bura.web.api.sockets import serve, wants_changes
from bura.web.api.wire import PersonJson, dumps, person_json
from bura.web.api.wire_views import RulesJson, rules_json
from bura.web.context import PlayerId, site_of, token_of

router = APIRouter(tags=["people"])


class Hiding(Body):
    is_hidden: bool = Field(description="Whether the lobby leaves you out of those online.")


class Blocking(Body):
    name: str = Field(max_length=100)
    is_blocked: bool = Field(default=True, description="False lifts your block.")


class RatedJson(PersonJson):
    rating: int | None
    is_provisional: bool


class MemberJson(RatedJson):
    is_playing: bool


class OnlineJson(TypedDict):
    players: list[MemberJson]
    unlisted: int
    guests: int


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
    online: OnlineJson


class RepertoireJson(TypedDict):
    rules: list[RulesJson] | None


class HiddenJson(TypedDict):
    is_hidden: bool


class BlockedJson(TypedDict):
    is_blocked: bool


class PrivacyJson(HiddenJson):
    blocked: list[str]


@router.get("/lobby")
async def get_lobby(request: Request) -> LobbyJson:
    """The newest open offers, games to watch, and who is online."""
    return _lobby_json(await site_of(request).room.read(lobby.listing))


@router.websocket("/lobby/live")
async def live_lobby(socket: WebSocket) -> None:
    site, token = site_of(socket), token_of(socket) or ""

    def follow(player_id: str) -> AsyncGenerator[Lobby | str, None]:
        feed = site.lobby_changes if wants_changes(socket) else site.room.feeds.lobby
        return site.room.feeds.watch_shared(player_id, token, feed.follow())

    await serve(socket, follow, lambda news: news if isinstance(news, str) else lobby_message(news))


@router.get("/players/{name}/rules")
async def get_rules_played(request: Request, name: str) -> RepertoireJson:
    """What a bot account may be challenged to. It is null for a person, who plays anything."""
    known = await site_of(request).room.read(lambda tx: bot_accounts.plays(names.find(tx, name)))
    return {"rules": None if known is None else [rules_json(read_rules(each)) for each in known]}


@router.get("/me/privacy")
async def get_privacy(request: Request, player_id: PlayerId) -> PrivacyJson:
    """Whether you are hidden, and the names that you have blocked."""
    found = await site_of(request).room.read(lambda tx: privacy.settings(tx, player_id))
    return {"is_hidden": found.is_hidden, "blocked": found.blocked}


@router.post("/me/privacy", response_model=HiddenJson)
async def set_privacy(request: Request, player_id: PlayerId, body: Hiding) -> Response:
    """Hide from the list of those online, or show again. Your offers are listed either way."""

    def command(tx: Transaction) -> HiddenJson:
        privacy.set_hidden(tx, player_id, to=body.is_hidden)
        return {"is_hidden": body.is_hidden}

    return await perform(request, player_id, body, command)


@router.post("/me/blocks", response_model=BlockedJson)
async def set_block(request: Request, player_id: PlayerId, body: Blocking) -> Response:
    """Outside tournaments, you and that account are then never seated together."""

    def command(tx: Transaction) -> BlockedJson:
        (privacy.block if body.is_blocked else privacy.unblock)(tx, player_id, body.name)
        return {"is_blocked": body.is_blocked}

    return await perform(request, player_id, body, command)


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
                "creator": _rated_json(offer.creator, offer.rating),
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
        "online": {
            "players": [
                {**_rated_json(member.person, member.rating), "is_playing": member.is_playing}
                for member in shown.online.members
            ],
            "unlisted": shown.online.unlisted,
            "guests": shown.online.guests,
        },
    }


def _rated_json(person: Person, rating: Rating | None) -> RatedJson:
    return {
        **person_json(person),
        "rating": rating.value if rating else None,
        "is_provisional": bool(rating and rating.is_provisional),
    }
