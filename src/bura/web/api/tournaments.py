"""Routes for tournaments."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import Field
from typing_extensions import TypedDict

from bura.cardroom import Refusal, Transaction
from bura.cardroom.tournaments import entries, organising, overview
from bura.cardroom.tournaments.organising import Plan
from bura.wallet.stake import read_amount
from bura.web.api.bodies import Body, WrittenRules, read_rules
from bura.web.api.commands import perform
from bura.web.api.sockets import serve
from bura.web.api.wire import dumps
from bura.web.api.wire_tournaments import (
    ListedJson,
    RoundJson,
    TournamentJson,
    board_json,
    listed_json,
    tournament_json,
)
from bura.web.context import PlayerId, find_player, site_of, token_of

router = APIRouter(prefix="/tournaments", tags=["tournaments"])

_MOST_LIVE = 100  # of the standings, in a socket's message


class NewTournament(Body):
    name: str
    rules: WrittenRules | None = Field(None, examples=["standard to=3"])
    rounds: int | str = Field(description="A number, or one as typed.")
    entry: str | int | None = Field(None, description="In rials, as typed. Nothing if left out.")
    starts_ms: int | None = Field(None, description="Unix time. Or the organiser starts it.")
    sit_seconds: int = Field(organising.SIT_SECONDS, description="How long a table waits.")
    follows: str | None = Field(
        None, description="A tournament of yours that this repeats.", pattern=r"^\w+$"
    )

    def read_plan(self) -> Plan:
        rounds = str(self.rounds).strip()
        if not (rounds.isdecimal() and len(rounds) < 10):
            raise Refusal("bad_rounds", count=organising.MOST_ROUNDS)
        rules, entry = (
            read_rules(self.rules or ""),
            read_amount(str(self.entry or "").strip() or "0"),
        )
        return Plan(
            self.name, rules, int(rounds), entry, self.starts_ms, self.sit_seconds, self.follows
        )


class Withdrawal(Body):
    name: str | None = Field(None, description="For the organiser: the player to withdraw.")


class TournamentsJson(TypedDict):
    tournaments: list[ListedJson]


@router.get("")
async def list_tournaments(request: Request) -> TournamentsJson:
    """Those that are open or playing, and the latest to finish."""
    return {"tournaments": [*map(listed_json, await site_of(request).room.read(overview.listing))]}


@router.post("", response_model=TournamentJson)
async def create_tournament(request: Request, player_id: PlayerId, body: NewTournament) -> Response:
    """Announce a Swiss tournament. Its organiser plays only if they join it too."""
    plan = body.read_plan()
    return await perform(
        request,
        player_id,
        body,
        lambda tx: tournament_json(
            overview.read(tx, organising.announce(tx, player_id, plan)), player_id
        ),
    )


@router.get("/{id}", response_model=TournamentJson)
async def get_tournament(request: Request, id: str, brief: bool = False) -> Response:
    """`game` is your present game. Sit down at it with `POST /games/{id}/join`.

    With `brief`, `standings` and `boards` are empty, for a program that polls.
    """
    return await _shown(request, await find_player(request) or "", id, 0 if brief else None)


@router.get("/{id}/rounds/{number}")
async def get_round(request: Request, id: str, number: int) -> RoundJson:
    found = await site_of(request).room.tournaments.get(id)
    if not 1 <= number <= found.tournament.round:
        raise Refusal("not_found")
    return {"boards": [board_json(found, each) for each in found.boards if each.round == number]}


@router.post("/{id}/join", response_model=TournamentJson)
async def join_tournament(request: Request, player_id: PlayerId, id: str) -> Response:
    """Enter, until the last round is paired, or come back after an absence."""
    return await _change(request, player_id, id, entries.join)


@router.post("/{id}/withdraw", response_model=TournamentJson)
async def withdraw_from_tournament(
    request: Request, player_id: PlayerId, id: str, body: Withdrawal | None = None
) -> Response:
    """The entry comes back only to somebody who has not been paired yet."""
    if body and body.name is not None:
        return await _change(
            request, player_id, id, partial(organising.withdraw_another, name=body.name), body
        )
    return await _change(request, player_id, id, entries.withdraw)


@router.post("/{id}/start", response_model=TournamentJson)
async def start_tournament(request: Request, player_id: PlayerId, id: str) -> Response:
    """For the organiser. It answers once the first round's tables are open."""
    return await _change(request, player_id, id, organising.start, then_advance=True)


@router.post("/{id}/shorten", response_model=TournamentJson)
async def shorten_tournament(request: Request, player_id: PlayerId, id: str) -> Response:
    """For the organiser: the present round is the last."""
    return await _change(request, player_id, id, organising.shorten)


@router.post("/{id}/cancel", response_model=TournamentJson)
async def cancel_tournament(request: Request, player_id: PlayerId, id: str) -> Response:
    """For the organiser. Every entry goes back."""
    return await _change(request, player_id, id, organising.cancel, then_advance=True)


@router.websocket("/{id}/live")
async def live_tournament(socket: WebSocket, id: str) -> None:
    site, token = site_of(socket), token_of(socket) or ""

    async def follow(player_id: str) -> AsyncGenerator[dict[str, object], None]:
        shown, feed = None, site.room.tournaments.follow(id)
        async with aclosing(site.room.feeds.watch_shared(player_id, token, feed)) as overviews:
            async for each in overviews:
                if (theirs := tournament_json(each, player_id, _MOST_LIVE)) != shown:
                    yield (shown := theirs)

    await serve(socket, follow, lambda shown: dumps({"type": "tournament", **shown}))


async def _change(
    request: Request,
    player_id: str,
    tournament_id: str,
    command: Callable[[Transaction, str, str], None],
    body: Body | None = None,
    *,
    then_advance: bool = False,
) -> Response:
    """Only the fact of it is kept for a retry, since a thousand standings would be too much."""
    await perform(request, player_id, body, lambda tx: command(tx, player_id, tournament_id))
    if then_advance:
        await site_of(request).room.director.advance(tournament_id)
    return await _shown(request, player_id, tournament_id)


async def _shown(
    request: Request, player_id: str, tournament_id: str, most: int | None = None
) -> Response:
    found = await site_of(request).room.tournaments.get(tournament_id)
    return Response(dumps(tournament_json(found, player_id, most)), media_type="application/json")
