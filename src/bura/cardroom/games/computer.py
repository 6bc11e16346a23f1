"""The computer as an opponent."""

from collections.abc import Iterable
from contextlib import suppress

from bura import bots, fair
from bura.cardroom.games.deals import match_of
from bura.cardroom.games.game import secret_of, seeds_of
from bura.cardroom.refusal import Refusal
from bura.rules import Action, Rules
from bura.store.games import Game, Seat

_WITH_RAISES = Rules(to=7, raises=True)


def opponents() -> dict[str, float]:
    """The computer players on offer, weakest first, each with its score against `steady`."""
    return {name: bots.strength(name) for name in bots.names()}


def load_opponents() -> None:
    """Read their weights now, so that no player waits for it."""
    for name in bots.names():
        bots.get(name, _WITH_RAISES)


def bot_version(opponent: str, rules: Rules) -> str:
    # The ladder only: the baselines that measure it can think for a long time.
    with suppress(bots.UnknownBot):
        if opponent.strip().lower().partition("@")[0] in bots.names():
            bot = bots.get(opponent, rules)
            if bots.knows(bot, rules):
                return bot.name
            raise Refusal(
                "unsupported_rules", because="bot_lacks_rules", name=bot.name, rules=rules
            )
    raise Refusal("unknown_opponent", names=", ".join((*bots.names(), "friend", "anyone")))


def computers_at(bot: str, numbers: Iterable[int]) -> list[Seat]:
    return [Seat(number, bot=bot, seed=fair.HOUSE_SEED, is_bot=True) for number in numbers]


def computers_choice(game: Game) -> Action:
    """What the computer plays. It is handed its own view and a seed, and nothing else."""
    match = match_of(game)
    seat = game.seats[match.turn or 0]
    seed = fair.action_seed(secret_of(game), seeds_of(game), match.action_count)
    return bots.get(seat.bot or "").choose(match.view(seat.number), seed)
