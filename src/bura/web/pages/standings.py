"""The leaderboards, the ladder, and players' profiles."""

from fastapi import APIRouter, Request, Response

from bura.cardroom.people import ladder, names, standings
from bura.cardroom.people.ratings import boards, careers
from bura.cardroom.people.ratings.careers import Career
from bura.cardroom.people.ratings.weights import SEVERAL
from bura.cardroom.people.standings import Standing
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.rules.options import DEFAULT_GAME
from bura.web.context import find_player, profile_of, site_of
from bura.web.pages import rating_graph
from bura.web.pages.articles import moment
from bura.web.rendering import render

router = APIRouter()


@router.get("/leaderboard")
async def leaderboard(request: Request, game: str = DEFAULT_GAME, bots: bool = False) -> Response:
    game, room = boards.game_named(game), site_of(request).room
    me = await profile_of(request)
    ranked = await room.read(lambda tx: boards.leaderboard(tx, game, bots=bots))
    mine = None
    if me and me.name and me.is_bot == bots:
        mine = (await room.read(lambda tx: boards.ratings_of(tx, me.id))).get(game)
    values = {"game": game, "bots": bots, "me": me, "mine": mine, "several": SEVERAL}
    return render(request, "people/leaderboard.html", players=ranked, **values)


@router.get("/ladder")
async def climb(request: Request, game: str = DEFAULT_GAME) -> Response:
    game, player_id = boards.game_named(game), await find_player(request)
    rungs = await site_of(request).room.read(lambda tx: ladder.of(tx, player_id, game))
    values = {"game": game, "steps": ladder.STEPS, "next_level": ladder.next_level(rungs)}
    return render(request, "people/ladder.html", rungs=rungs, **values)


@router.get("/players/{name}")
async def profile(request: Request, name: str, game: str = "") -> Response:
    """The graph is of the game that is asked for, or else of the one played most."""
    me, asked = await profile_of(request), game and boards.game_named(game)

    def query(tx: Transaction) -> tuple[Standing, str, Career]:
        account = names.find(tx, name)
        player = standings.standing_of(tx, account)
        shown = asked or next(iter(player.ratings), DEFAULT_GAME)
        reader_id = me.id if me and me.name and me.id != account.player_id else None
        return player, shown, careers.career(tx, account.player_id, shown, reader_id)

    player, game, career = await site_of(request).room.read(query)
    return render(
        request,
        "people/profile.html",
        player=player,
        game=game,
        career=career,
        graph=rating_graph.draw(career.points) if career.points else None,
        played={Rules.parse(rules): figures for rules, figures in player.played.items()},
        me=me,
        moment=moment,
    )
