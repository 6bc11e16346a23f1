"""A player's own data, to take away. It is sent a page at a time, however much there is."""

from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from msgspec import json

from bura.cardroom import GameView
from bura.cardroom.games import exports
from bura.cardroom.games.exports import Exported
from bura.cardroom.games.history import PastGame
from bura.cardroom.people import personal_data
from bura.rules.scoring import best_seats
from bura.web.api.downloads import CSV_MARK, as_csv, download
from bura.web.api.wire import dumps, game_json
from bura.web.context import PlayerId, site_of
from bura.web.rates import EXPORTS

router = APIRouter(tags=["accounts"])

_COLUMNS = (
    *("game", "date_utc", "opponent", "stake", "result", "ended", "paid", "balance"),
    *("rules", "your_score", "their_score"),
)


@router.get("/me/export")
async def export(request: Request, player_id: PlayerId) -> StreamingResponse:
    """All that the site keeps about the player, with the record of each finished game."""
    site = site_of(request)
    await site.rates.spend(EXPORTS, player_id)
    about = await site.room.read(lambda tx: personal_data.export(tx, player_id))

    async def parts() -> AsyncIterator[str | bytes]:
        yield dumps(about).removesuffix("}") + ',"games":['
        comma = b""
        async for games in exports.games_of(site.room, player_id, _json_of, with_records=True):
            yield comma + games
            comma = b","
        yield "]}"

    return download(parts(), "bura-export.json", "application/json")


@router.get("/me/games.csv", response_class=StreamingResponse)
async def export_games(request: Request, player_id: PlayerId) -> StreamingResponse:
    """The player's games for a spreadsheet, newest first."""
    site = site_of(request)
    await site.rates.spend(EXPORTS, player_id)

    async def parts() -> AsyncIterator[str | bytes]:
        yield CSV_MARK + as_csv([_COLUMNS])
        async for rows in exports.games_of(site.room, player_id, _csv_of, with_records=False):
            yield rows

    return download(parts(), "bura-games.csv", "text/csv")


def _json_of(games: Iterable[Exported]) -> bytes:
    """The items of an array, without its brackets."""
    items = [
        {**game_json(past.game), "created_ms": past.game.created_ms, "record": record}
        for past, record in games
    ]
    return json.encode(items)[1:-1]


def _csv_of(games: Iterable[Exported]) -> bytes:
    return as_csv(_row(past) for past, _ in games).encode()


def _row(past: PastGame) -> tuple[str, ...]:
    game, outcome = past.game, past.game.outcome
    rules, side = game.rules, game.rules.side_of(game.seat or 0)
    rivals = [seat for seat in range(rules.seats) if rules.side_of(seat) != side]
    opponents = ", ".join(dict.fromkeys(_name_at(game, seat) for seat in rivals))
    date = datetime.fromtimestamp(game.created_ms // 1000, UTC).strftime("%Y-%m-%d %H:%M:%S")
    start = (game.id, date, opponents, str(game.stake))
    if outcome is None:
        return (*start, "playing", "", "", "", str(game.rules), "", "")
    result = "won" if game.seat in outcome.winners else "lost" if outcome.winners else "draw"
    ending = (result, outcome.reason, str(outcome.payout), str(past.balance_after))
    # Two columns, since a spreadsheet would take 7-5 for a date. A single deal has no score.
    best = best_seats(outcome.score, map(rules.side_of, rivals), rules)[0]
    scores = (outcome.score[side], outcome.score[rules.side_of(best)])
    return (
        *start,
        *ending,
        str(game.rules),
        *(str(x) if game.rules.to > 1 else "" for x in scores),
    )


def _name_at(game: GameView, seat: int) -> str:
    name = game.players[seat].name if game.players else None
    return (game.bot if game.is_computer(seat) else name) or "Guest"
