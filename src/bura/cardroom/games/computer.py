"""The computer as an opponent."""

from contextlib import suppress

from bura import bots, fair
from bura.cardroom.games.game import deal_of, seeds_of
from bura.cardroom.refusal import Refusal
from bura.rules import Action
from bura.store.games import Game


def opponents() -> dict[str, float]:
    """The computer players on offer, weakest first, each with its score against `steady`."""
    return {name: bots.strength(name) for name in bots.names()}


def load_opponents() -> None:
    """Read their weights now, so that no player waits for it."""
    for name in bots.names():
        bots.get(name)


def bot_version(opponent: str) -> str:
    # The ladder only: the baselines that measure it can think for a long time.
    with suppress(bots.UnknownBot):
        if opponent.strip().lower().partition("@")[0] in bots.names():
            return bots.get(opponent).name
    raise Refusal("unknown_opponent", names=", ".join((*bots.names(), "friend", "anyone")))


def computers_choice(game: Game) -> Action:
    """What the computer plays. It is handed its own view and a seed, and nothing else."""
    deal = deal_of(game)
    seed = fair.bot_seed(*seeds_of(game), len(deal.actions))
    return bots.get(game.bot or "").choose(deal.view(1), seed)
