"""A long export is written by a child process, a page at a time, and only as fast as it is read."""

import asyncio

from bura.cardroom.games import exports, history
from bura.web.api.exports import _csv_of
from tests.site import ok


def finished_games(player, count):
    games = [ok(player.create()) for _ in range(count)]
    for game in games:
        player.post(f"/games/{game['id']}/resign")
    return [game["id"] for game in games]


def test_an_export_in_pages_is_the_same_as_in_one_and_the_server_writes_only_the_first(
    site, monkeypatch
):
    def noting(stored, *rest):
        written_here.append(stored.game.id)
        return past_game(stored, *rest)

    player = site.guest()
    ids = finished_games(player, 6)
    whole = [player.get(path).content for path in ("/me/export", "/me/games.csv")]
    written_here, past_game = [], history.past_game
    monkeypatch.setattr(exports, "PAGE_SIZE", 2)
    monkeypatch.setattr(history, "past_game", noting)
    assert [player.get(path).content for path in ("/me/export", "/me/games.csv")] == whole
    assert written_here == ids[:3:-1] * 2

    async def records():
        return [each async for each in exports.records(site.room, ids[1:])]

    assert asyncio.run(records()) == [
        (each, player.get(f"/games/{each}/record").text) for each in ids[1:]
    ]


def test_an_export_reads_only_one_page_ahead_of_its_reader(site, monkeypatch):
    def noting(*arguments):
        reads.append(arguments)
        return staked(*arguments)

    async def first_page():
        pages = exports.games_of(site.room, player_id, _csv_of, with_records=False)
        page = await anext(pages)
        await pages.aclose()
        return page

    player = site.guest()
    ids, player_id = finished_games(player, 5), player.me()["id"]
    reads, staked = [], history.staked
    monkeypatch.setattr(exports, "PAGE_SIZE", 1)
    monkeypatch.setattr(history, "staked", noting)
    assert asyncio.run(first_page()).decode().startswith(ids[-1])
    assert len(reads) == 2
