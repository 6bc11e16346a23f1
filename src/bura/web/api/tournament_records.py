"""A tournament in one download: its standings, its boards, and the record of every game."""

from collections.abc import AsyncIterator, Iterator

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from bura.cardroom.games import exports
from bura.cardroom.tournaments.overview import Overview
from bura.cardroom.tournaments.tournament import PLAYED
from bura.wallet import Amount
from bura.web.api.downloads import CSV_MARK, as_csv, download, zipped
from bura.web.context import PlayerId, site_of
from bura.web.rates import EXPORTS

router = APIRouter(tags=["tournaments"])


@router.get("/tournaments/{id}/records", response_class=StreamingResponse)
async def download_records(request: Request, player_id: PlayerId, id: str) -> StreamingResponse:
    """A zip archive of the games that have ended, with the standings and boards as CSV."""
    site = site_of(request)
    found = await site.room.tournaments.get(id)
    await site.rates.spend(EXPORTS, player_id)
    played = {each.game_id: each for each in found.boards if each.game_id and each.result in PLAYED}

    async def files() -> AsyncIterator[tuple[str, str]]:
        yield "standings.csv", CSV_MARK + as_csv(_standings(found))
        yield "boards.csv", CSV_MARK + as_csv(_boards(found))
        async for game_id, record in exports.records(site.room, list(played)):
            board = played[game_id]
            yield f"round-{board.round:02}-board-{board.number:03}.txt", record

    return download(
        zipped(files()), f"bura-tournament-{found.tournament.id}.zip", "application/zip"
    )


def _standings(found: Overview) -> Iterator[tuple[str, ...]]:
    yield "tournament", "place", "name", "score", "buchholz", "sonneborn_berger", "prize"
    for entrant, place, *figures in found.placed.values():
        who = (found.tournament.name, str(place), entrant.name or "")
        yield *who, *(f"{each:g}" for each in figures), str(Amount(entrant.prize))


def _boards(found: Overview) -> Iterator[tuple[str, ...]]:
    yield "round", "board", "first", "second", "result", "game"
    for board in found.boards:
        first, second, *_ = *(found.person(each).name or "" for each in board.player_ids), ""
        yield (
            str(board.round),
            str(board.number),
            first,
            second,
            board.result or "",
            board.game_id or "",
        )
