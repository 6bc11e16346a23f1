"""Routes that begin a game, or make and take an offer of one."""

from fastapi import APIRouter, Request, Response

from bura.cardroom import GameView, Refusal, Transaction
from bura.cardroom.games import offers, pairing, play, rematches, seating
from bura.cardroom.games.game import Kind
from bura.web.api.bodies import Filling, Joining, NewGame, Offering, Staking
from bura.web.api.commands import perform_on_game
from bura.web.api.wire import GameJson
from bura.web.context import PlayerId

router = APIRouter(tags=["games"])


@router.post("/games", response_model=GameJson)
async def create_game(request: Request, player_id: PlayerId, body: NewGame) -> Response:
    """Hold the stake. Against a bot it deals at once, and a dealt Moscow comes back paid."""
    opponent = body.opponent.strip().lower()
    terms = body.read_terms(has_clock=bool(body.clock), is_rated=not body.unrated)
    if opponent != Kind.FRIEND and body.unrated:
        raise Refusal("only_for_friends", field="unrated")
    if opponent != Kind.FRIEND and body.invite is not None:
        raise Refusal("only_for_friends", field="invite")
    if opponent != Kind.FRIEND and body.clock not in (None, opponent == Kind.ANYONE):
        raise Refusal("only_for_friends", field="clock")

    def command(tx: Transaction) -> GameView:
        if opponent in (Kind.FRIEND, Kind.ANYONE):
            return offers.make(tx, player_id, Kind(opponent), terms, body.invite)
        return play.start_against_computer(tx, player_id, opponent, terms)

    return await perform_on_game(request, player_id, body, command)


@router.post("/games/{id}/join", response_model=GameJson)
async def join(request: Request, player_id: PlayerId, id: str, body: Joining) -> Response:
    """Take a seat. The last one taken deals. `commitment` is the offer's."""

    def command(tx: Transaction) -> GameView:
        asked = (body.seed, body.commitment, body.instead_of)
        return seating.join(
            tx, player_id, id, *asked, number=body.seat, is_attended=bool(body.attended)
        )

    return await perform_on_game(request, player_id, body, command)


@router.post("/games/{id}/fill", response_model=GameJson)
async def fill(
    request: Request, player_id: PlayerId, id: str, body: Filling | None = None
) -> Response:
    """For the host of a table of three or four: computers take the empty seats, and it deals."""
    opponent = (body or Filling()).opponent
    return await perform_on_game(
        request, player_id, body, lambda tx: seating.fill(tx, player_id, id, opponent)
    )


@router.post("/games/{id}/leave", response_model=GameJson)
async def leave(request: Request, player_id: PlayerId, id: str) -> Response:
    """Give up your seat at another's table before the deal, and have your stake back."""
    return await perform_on_game(
        request, player_id, None, lambda tx: seating.leave(tx, player_id, id)
    )


@router.post("/games/{id}/cancel", response_model=GameJson)
async def cancel(request: Request, player_id: PlayerId, id: str) -> Response:
    """Take your offer back, decline one that is meant for you, or leave your seat at another's."""
    return await perform_on_game(
        request, player_id, None, lambda tx: seating.withdraw(tx, player_id, id)
    )


@router.post("/games/{id}/rematch", response_model=GameJson)
async def rematch(request: Request, player_id: PlayerId, id: str, body: Offering) -> Response:
    """Your offer of a rematch. If `role` is `invited` it is theirs: join it with a fresh seed."""
    return await perform_on_game(
        request,
        player_id,
        body,
        lambda tx: rematches.rematch(
            tx, player_id, id, body.seed, body.commitment, is_attended=bool(body.attended)
        ),
    )


@router.post("/pairings", response_model=GameJson)
async def pair(request: Request, player_id: PlayerId, body: Staking) -> Response:
    """A lobby offer on these terms. If `role` is `spectator`, join it with a fresh seed."""
    terms = body.read_terms(has_clock=True)
    return await perform_on_game(
        request, player_id, body, lambda tx: pairing.pair(tx, player_id, terms)
    )


@router.post("/games/{id}/pair", response_model=GameJson)
async def pair_offer(request: Request, player_id: PlayerId, id: str) -> Response:
    """Another's lobby offer on the terms of yours, to join `instead_of` it, or else yours."""
    return await perform_on_game(
        request, player_id, None, lambda tx: pairing.pair_offer(tx, player_id, id)
    )
