"""A move's idempotency key is kept with the move, and a retry's answer is built from the game."""

from enum import StrEnum
from typing import NamedTuple

from bura.cardroom import retries
from bura.cardroom.games import clocks
from bura.cardroom.games.deals import present_deal, read_opening
from bura.cardroom.games.game import Status, ended_by_rules, forfeiter_of
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Action
from bura.store import games, moves
from bura.store.games import Game, StoredDeal
from bura.store.moves import Move


class Path(StrEnum):
    POST = "post"
    SOCKET = "socket"


class MoveKey(NamedTuple):
    text: str
    path: Path
    # What the first release filed the move's answer under.
    route: str = ""
    body: str = ""


def find(
    tx: Transaction, game: Game, seat: int, key: MoveKey, action: Action, version: int
) -> Game | str | None:
    """If this is a retry, the game as that move left it, or the answer that was stored for it."""
    kept = moves.with_key(tx.connection, game.id, seat, retries.short_digest(key.text))
    for move in kept:
        if (move.version, move.action) == (version + 1, str(action)):
            return _as_of(tx, game, move)
    for move in kept:
        if move.path == key.path:
            if move.made_ms + retries.KEY_LIFE_MS >= tx.now_ms:
                raise Refusal("key_reused")
            moves.remove(tx.connection, move)
    if game.has_stored_answers:
        return retries.recall(tx, game.seats[seat].player_id or "", key.route, key.text, key.body)
    return None


def row_of(moved: Game, seat: int, key: MoveKey, action: Action) -> Move:
    return Move(
        game_id=moved.id,
        seat=seat,
        key=retries.short_digest(key.text),
        path=key.path.value,
        version=moved.version,
        action=str(action),
        made_ms=moved.changed_ms,
        due_ms=moved.due_ms,
        reserves_ms=" ".join(map(str, clocks.reserves(moved) or ())),
        is_assisted=bool(moved.is_assisted),
    )


def _as_of(tx: Transaction, game: Game, move: Move) -> Game:
    stored = (*games.earlier_deals(tx.connection, game.id), present_deal(game))
    played = move.version - _versions_of_seating(game)
    *earlier, deal = (each for each in stored if _version_dealt(each) < played)
    reserves = dict(enumerate(map(int, move.reserves_ms.split())))
    then = game._replace(
        status=Status.PLAYING,
        version=move.version,
        changed_ms=move.made_ms,
        opening=deal.opening,
        deck=deal.deck,
        actions="\n".join(deal.actions.splitlines()[: played - _version_dealt(deal)]),
        reason=None,
        due_ms=move.due_ms,
        rematch_id=None,
        is_assisted=move.is_assisted,
        seats=tuple(
            seat._replace(reserve_ms=reserves.get(seat.number), has_won=False)
            for seat in game.seats
        ),
        earlier=(),
    )
    then = ended_by_rules(then)
    if then.reason:
        return then._replace(status=Status.OVER, earlier=tuple(earlier))
    return then._replace(ended_ms=None)


def _versions_of_seating(game: Game) -> int:
    """How often somebody sat down or left before the deal."""
    since = _version_dealt(present_deal(game)) + len(game.actions.splitlines())
    return game.version - since - (forfeiter_of(game) is not None)


def _version_dealt(deal: StoredDeal) -> int:
    """Each deck and each action is one version, counted here from the first deck."""
    return deal.number + (read_opening(deal.opening).actions_before if deal.opening else 0)
