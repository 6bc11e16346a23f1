"""Tournaments as JSON."""

from functools import lru_cache
from itertools import islice

from msgspec import Raw, json
from typing_extensions import TypedDict

from bura.cardroom.games.deals import read_rules
from bura.cardroom.tournaments import standings
from bura.cardroom.tournaments.overview import Board, Listed, Overview
from bura.cardroom.tournaments.standings import Placed
from bura.cardroom.tournaments.tournament import PLAYED
from bura.wallet import Amount
from bura.web.api.wire import PersonJson, person_json
from bura.web.api.wire_views import RulesJson, rules_json


class PlacedJson(PersonJson):
    place: int
    score: float
    buchholz: float
    sonneborn_berger: float
    prize: str
    state: str


class BoardJson(TypedDict):
    number: int
    players: list[PersonJson]  # one for a bye
    game: str | None
    is_dealt: bool
    result: str | None


class ListedJson(TypedDict):
    id: str
    name: str
    status: str
    rules: RulesJson
    round: int
    rounds: int
    entry: str
    entrants: int
    starts_ms: int | None


class TournamentJson(ListedJson):
    version: int
    organiser: str | None
    is_organiser: bool
    sit_seconds: int
    purses: list[str]
    standings: list[PlacedJson]
    boards: list[BoardJson]
    you: PlacedJson | None
    your_board: BoardJson | None
    game: str | None
    next: str | None


class RoundJson(TypedDict):
    boards: list[BoardJson]


def listed_json(listed: Listed) -> ListedJson:
    tournament = listed.tournament
    return {
        "id": tournament.id,
        "name": tournament.name,
        "status": tournament.status,
        "rules": rules_json(read_rules(tournament.rules)),
        "round": tournament.round,
        "rounds": tournament.rounds,
        "entry": str(Amount(tournament.entry)),
        "entrants": listed.entrants,
        "starts_ms": tournament.starts_ms,
    }


def tournament_json(
    overview: Overview, player_id: str, most: int | None = None
) -> dict[str, object]:
    """A `TournamentJson` for `dumps`. With `most`, only that many standings, and their boards."""
    tournament, count = overview.tournament, len(overview.placed)
    you, board = overview.placed.get(player_id), overview.present.get(player_id)
    placed, boards = _encoded_lists(overview, most)
    purses = standings.purses(tournament.entry, count)
    return {
        **listed_json(Listed(tournament, count)),
        "version": tournament.version,
        "organiser": overview.organiser,
        "is_organiser": tournament.organiser_id == player_id,
        "sit_seconds": tournament.sit_ms // 1000,
        "purses": [str(Amount(each)) for each in purses if each],
        "standings": placed,
        "boards": boards,
        "you": _placed_json(you) if you else None,
        "your_board": board_json(overview, board) if board else None,
        "game": overview.game_of(player_id),
        "next": tournament.next_id,
    }


def board_json(overview: Overview, board: Board) -> BoardJson:
    return {
        "number": board.number,
        "players": [person_json(overview.person(each)) for each in board.player_ids],
        "game": board.game_id,
        "is_dealt": board.game_id in overview.dealt or board.result in PLAYED,
        "result": board.result,
    }


@lru_cache(maxsize=32)  # they are nearly all of it, and the same for a thousand readers
def _encoded_lists(overview: Overview, most: int | None) -> tuple[Raw, Raw]:
    placed = [*map(_placed_json, islice(overview.placed.values(), most))]
    present = dict.fromkeys(islice(overview.present.values(), most))
    boards = [board_json(overview, each) for each in present]
    return Raw(json.encode(placed)), Raw(json.encode(boards))


def _placed_json(placed: Placed) -> PlacedJson:
    entrant = placed.entrant
    return {
        "name": entrant.name,
        "is_bot": bool(entrant.is_bot),
        "place": placed.place,
        "score": placed.score,
        "buchholz": placed.buchholz,
        "sonneborn_berger": placed.sonneborn_berger,
        "prize": str(Amount(entrant.prize)),
        "state": entrant.state,
    }
