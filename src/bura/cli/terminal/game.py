"""One game against the computer, dealt and recorded as a site does it, so that it verifies."""

import random
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime

from bura import fair
from bura.bots import Bot
from bura.records import Record
from bura.records.ending import Ending, result_fields
from bura.rules import Action, Deal, Rules, View

PERSON, COMPUTER = 0, 1

_SEED_BYTES = 16


class Game:
    """The person is seat 0. The deal stays in here: the screen and the coach get `view`."""

    def __init__(self, bot: Bot, rules: Rules, secret: bytes, seed: str) -> None:
        self.commitment = fair.commitment(secret)
        self.began = datetime.now(UTC)
        self._bot, self._secret, self._seeds = bot, secret, (seed, fair.HOUSE_SEED)
        self._deal = Deal.from_deck(fair.shuffle(secret, *self._seeds, rules), rules)

    @property
    def view(self) -> View:
        return self._deal.view(PERSON)

    @property
    def winner(self) -> int | None:
        """Leaving a game unfinished resigns it."""
        return self._deal.result.winner if self._deal.result else COMPUTER

    def play(self, action: Action) -> None:
        self._deal = self._deal.play(action)

    def let_computer_play(self) -> None:
        seed = fair.bot_seed(self._secret, *self._seeds, len(self._deal.actions))
        self.play(self._bot.choose(self._deal.view(COMPUTER), seed))

    def record(self) -> Record:
        deal = self._deal
        fields = {
            "Format": "1",
            "Date": self.began.strftime("%Y-%m-%dT%H:%M:%SZ"),
            "Player-0": "Guest",
            "Player-1": "Computer",
            "Creator": f"seat {PERSON}",
            "Bot": self._bot.name,
            **result_fields(
                Record(deal.deck, deal.actions, deal.rules).match(),
                () if self.winner is None else (self.winner,),
                deal.result.reason if deal.result else Ending.RESIGNED,
            ),
            "Commitment": self.commitment,
            "Server-Seed": self._secret.hex(),
            "Seeds": " ".join(self._seeds),
        }
        return Record(deal.deck, deal.actions, deal.rules, fields)


def games(bot: Bot, rules: Rules, seed: int | None) -> Iterator[Game]:
    """New games without end. A seed gives the same ones again."""
    draw = secrets.token_bytes if seed is None else random.Random(str(seed)).randbytes
    while True:
        yield Game(bot, rules, draw(fair.SECRET_BYTES), draw(_SEED_BYTES).hex())
