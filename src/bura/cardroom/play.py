"""A game from its deal to its payout."""

from contextlib import suppress

from bura import bots, fair
from bura.cardroom import players
from bura.cardroom.game import (
    Status,
    deal_of,
    is_computers_turn,
    seat_of,
    seeds_of,
    settlement,
)
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.cardroom.views import GameView, view_of
from bura.rules import Action, Objection, Rules
from bura.rules.cards import format_cards
from bura.rules.ending import Ending
from bura.store import games, ledger
from bura.store.games import Game
from bura.wallet import Amount, transfers

IDLE_LIMIT_MS = 7 * 24 * 60 * 60 * 1000


def opponents() -> dict[str, float]:
    """The computer players on offer, weakest first, each with its score against `steady`."""
    return {name: bots.strength(name) for name in bots.names()}


def load_opponents() -> None:
    """Read their weights now, so that no player waits for it."""
    for name in bots.names():
        bots.get(name)


def start_against_computer(
    tx: Transaction,
    player_id: str,
    *,
    opponent: str,
    stake: Amount,
    seed: str,
    rules: Rules,
    commitment: str | None = None,
) -> GameView:
    if not fair.is_seed(seed):
        raise Refusal("bad_seed")
    offered = Game(
        id=tx.dealer.new_id(),
        status=Status.PLAYING,
        version=0,
        stake=stake.hundredths,
        rules=str(rules),
        bot=_bot_version(opponent),
        secret=players.take_secret(tx, player_id, commitment),
        creator_id=player_id,
        creator_seed=seed,
        creator_seat=0,
        opponent_seed=fair.HOUSE_SEED,
        created_ms=tx.now_ms,
    )
    games.add(tx.connection, offered)
    players.hold_stake(tx, player_id, offered.id, stake)
    ledger.post(tx.connection, transfers.hold(offered.id, transfers.HOUSE, stake), tx.now_ms)
    deck = tx.dealer.shuffle(*seeds_of(offered), rules)
    return view_of(_advance(tx, offered, offered._replace(deck=format_cards(deck))), 0)


def act(tx: Transaction, player_id: str, game_id: str, action: Action, version: int) -> GameView:
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if version != game.version:
        raise Refusal("stale_version")
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    if objection := deal_of(game).view(seat).objection(action):
        raise Refusal(objection)
    return view_of(_play(tx, game, action), seat)


def resign(tx: Transaction, player_id: str, game_id: str) -> GameView:
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.status != Status.PLAYING:
        raise Refusal(Objection.GAME_OVER)
    return view_of(_advance(tx, game, game._replace(winner=1 - seat, reason=Ending.RESIGNED)), seat)


def computers_choice(game: Game) -> Action:
    """What the computer plays. It is handed its own view and a seed, and nothing else."""
    deal = deal_of(game)
    seed = fair.bot_seed(*seeds_of(game), len(deal.actions))
    return bots.get(game.bot or "").choose(deal.view(1), seed)


def act_for_table(tx: Transaction, seen: Game, computers_action: Action | None) -> None:
    """Do what has come due: the computer's action, or else a forfeit.

    Nothing happens if the game has moved on since it was seen, so this is safe to repeat.
    """
    game = games.lock(tx.connection, seen.id)
    if game != seen or game.due_ms is None or game.due_ms > tx.now_ms:
        return
    if computers_action:
        _play(tx, game, computers_action)
    else:
        winner = 1 - (deal_of(game).turn or 0)
        _advance(tx, game, game._replace(winner=winner, reason=Ending.TIMEOUT))


def seated(game: Game | None, player_id: str) -> tuple[Game, int]:
    """The game and the player's seat. A stranger is not told that the game exists."""
    seat = None if game is None else seat_of(game, player_id)
    if game is None or seat is None:
        raise Refusal("no_such_game")
    return game, seat


def _bot_version(opponent: str) -> str:
    # The ladder only: the baselines that measure it can think for a long time.
    with suppress(bots.UnknownBot):
        if opponent.strip().lower().partition("@")[0] in bots.names():
            return bots.get(opponent).name
    raise Refusal("unknown_opponent", names=", ".join(bots.names()))


def _play(tx: Transaction, game: Game, action: Action) -> Game:
    return _advance(tx, game, game._replace(actions=f"{game.actions}\n{action}".lstrip()))


def _advance(tx: Transaction, old: Game, game: Game) -> Game:
    """Save the game's next version. Every change comes through here, so every ending is paid."""
    game = game._replace(version=old.version + 1)
    if result := deal_of(game).result:
        game = game._replace(winner=result.winner, reason=result.reason)
    if game.reason:
        game = game._replace(status=Status.OVER, ended_ms=tx.now_ms, due_ms=None)
        for player_id, balance in ledger.post(tx.connection, settlement(game), tx.now_ms).items():
            games.settle_seat(tx.connection, player_id, game.id, balance)
    else:
        wait_ms = tx.dealer.bot_delay_ms if is_computers_turn(game) else IDLE_LIMIT_MS
        game = game._replace(due_ms=tx.now_ms + wait_ms)
    games.save(tx.connection, old, game)
    tx.changed.append(game)
    return game
