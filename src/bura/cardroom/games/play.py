"""A game from its deal to its end: what players do, and what the table does by itself."""

from collections.abc import Mapping
from typing import NamedTuple

from bura.cardroom import retries
from bura.cardroom.games import clocks, move_keys, offers, progress
from bura.cardroom.games.computer import bot_version, computers_at
from bura.cardroom.games.deals import match_of, present_deal
from bura.cardroom.games.game import (
    Kind,
    Lapse,
    Status,
    ended,
    ended_by_rules,
    is_between_deals,
    seated,
)
from bura.cardroom.games.move_keys import MoveKey
from bura.cardroom.games.offers import Terms
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.records.ending import Ending
from bura.rules import Action, IllegalAction, Objection
from bura.store import games, moves
from bura.store.games import Game, Seat
from bura.store.moves import Step


class MoveRequest(NamedTuple):
    player_id: str
    game_id: str
    action: Action
    version: int
    key: MoveKey | None


class Due(NamedTuple):
    """The table's own turn, at a game as it was seen."""

    seen: Game
    computers_action: Action | None

    @property
    def game_id(self) -> str:
        return self.seen.id


def start_against_computer(
    tx: Transaction, player_id: str, opponent: str, terms: Terms
) -> GameView:
    """The bot takes every other seat."""
    bot = bot_version(opponent, terms.rules)
    others = computers_at(bot, range(1, terms.rules.seats))
    offer = offers.put_up(tx, Seat(0, player_id), Kind.COMPUTER, terms, others)
    return view_of(progress.deal_first(tx, offer, offer), player_id, tx.now_ms)


def answer(moved: Game | str, player_id: str) -> GameView | str:
    """What `move` gave, as the player's view of that moment."""
    return moved if isinstance(moved, str) else view_of(moved, player_id, moved.changed_ms)


def move(
    tx: Transaction,
    player_id: str,
    game_id: str,
    action: Action,
    version: int,
    key: MoveKey | None = None,
) -> Game | str:
    """The game as the move left it, on a retry too. Text is an answer stored before an upgrade."""
    if key:
        retries.check_key(key.text)
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if key and (earlier := move_keys.find(tx, game, seat, key, action, version)):
        return earlier
    moved = progress.advance(tx, game, _played(tx, game, seat, action, version))
    if key:
        moves.add(tx.connection, move_keys.row_of(moved, seat, key, action))
    return moved


def move_all(tx: Transaction, requests: Mapping[str, MoveRequest | Due]) -> list[Game]:
    """Do what is plain among these, by game, with one read and one write for them all.

    Gives the games that need no more. The rest are left for `move` and `act_for_table`: retries,
    refusals, endings, and whatever changes a reserve.
    """
    steps, overtaken = [], []
    for game in games.lock_free_ones(tx.connection, requests):
        request = requests[game.id]
        if isinstance(request, MoveRequest):
            steps.append(_players_step(tx, game, request))
        elif _is_due(tx, game, request.seen):
            steps.append(_tables_step(tx, game, request.computers_action))
        else:
            overtaken.append(game)
    return progress.advance_all(tx, [*filter(None, steps)]) + overtaken


def resign(tx: Transaction, player_id: str, game_id: str) -> GameView:
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    return view_of(_forfeit(tx, game, seat, Ending.RESIGNED), player_id, tx.now_ms)


def act_for_table(tx: Transaction, seen: Game, computers_action: Action | None) -> None:
    """Do what has come due: the computer's action, the next deal, an offer's expiry, or a forfeit.

    Nothing happens if the game has moved on since it was seen, so any server may try this.
    """
    game = games.lock(tx.connection, seen.id)
    if not (game and _is_due(tx, game, seen)):
        return
    if computers_action:
        progress.advance(tx, game, _with_action(game, computers_action))
    elif is_between_deals(game):
        progress.deal_next(tx, game)
    elif clocks.was_down(tx):
        return
    elif game.status == Status.OPEN:
        offers.lapse(tx, game, Lapse.EXPIRED)
    else:
        _forfeit(tx, game, match_of(game).turn or 0, Ending.TIMEOUT)


def _is_due(tx: Transaction, game: Game, seen: Game) -> bool:
    return game.version == seen.version and game.due_ms is not None and game.due_ms <= tx.now_ms


def _players_step(tx: Transaction, game: Game, request: MoveRequest) -> Step | None:
    player_id, _, action, version, key = request
    try:
        _, seat = seated(game, player_id)
        moved = _played(tx, game, seat, action, version)
        if key:
            retries.check_key(key.text)
    except Refusal:
        return None
    if game.has_stored_answers or not _is_plain(game, moved):
        return None
    moved = progress.stamped(tx, game, moved)
    return Step(moved, move_keys.row_of(moved, seat, key, action) if key else None)


def _tables_step(tx: Transaction, game: Game, computers_action: Action | None) -> Step | None:
    if computers_action:
        moved, finished_deal = _with_action(game, computers_action), None
    elif is_between_deals(game):
        moved, finished_deal = progress.with_next_deal(tx, game), present_deal(game)
    else:
        return None
    if not _is_plain(game, ended_by_rules(moved)):
        return None
    return Step(progress.stamped(tx, game, moved), finished_deal=finished_deal)


def _is_plain(game: Game, moved: Game) -> bool:
    return moved.seats == game.seats and not moved.reason


def _played(tx: Transaction, game: Game, seat: int, action: Action, version: int) -> Game:
    """The game with the action and the time that it took, not yet saved."""
    if version != game.version:
        raise Refusal("stale_version")
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    if match_of(game).turn not in (seat, None):
        raise Refusal(Objection.NOT_YOUR_TURN)
    try:
        return ended_by_rules(_with_action(clocks.charge(tx, game, seat), action))
    except IllegalAction as illegal:
        raise Refusal(illegal.code) from None


def _forfeit(tx: Transaction, game: Game, seat: int, how: Ending) -> Game:
    lost = ended(game, match_of(game).winners_without(seat), how)
    return progress.advance(tx, game, lost._replace(forfeited_by=seat))


def _with_action(game: Game, action: Action) -> Game:
    return game._replace(actions=f"{game.actions}\n{action}".lstrip())
