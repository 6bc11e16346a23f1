"""One game against the computer, dealt and recorded as a site does it, so that it verifies."""

import random
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime

from bura import fair
from bura.bots import Bot
from bura.cli.terminal.names import PERSON, Names
from bura.records import Record
from bura.records.ending import Ending, result_fields
from bura.rules import Action, Match, Rules, View

_SEED_BYTES = 16


class Game:
    """The bot has every seat but the person's. The screen and the coach get only `view`."""

    def __init__(self, bot: Bot, rules: Rules, secret: bytes, seed: str) -> None:
        self.commitment = fair.commitment(secret)
        self.began = datetime.now(UTC)
        self._bot, self._secret = bot, secret
        self._seeds = (seed, *[fair.HOUSE_SEED] * (rules.seats - 1))
        self._match = Match.start(rules)
        self.deal()

    @property
    def view(self) -> View:
        return self._match.view(PERSON)

    @property
    def is_over(self) -> bool:
        return self._match.winners is not None

    @property
    def winning_sides(self) -> list[int]:
        """None of them in a draw. Leaving a game unfinished resigns it."""
        return sorted(set(map(self._match.rules.side_of, self._winners)))

    def deal(self) -> None:
        match = self._match
        deck = fair.deck(self._secret, self._seeds, match.rules, len(match.deals) + 1)
        self._match = match.deal(deck)

    def play(self, action: Action) -> None:
        self._match = self._match.play(action)

    def let_computer_play(self, seat: int) -> None:
        seed = fair.action_seed(self._secret, self._seeds, self._match.action_count)
        self.play(self._bot.choose(self._match.view(seat), seed))

    def record(self) -> Record:
        ended = self._match.results[-1].reason if self.is_over else Ending.RESIGNED
        players = ("Guest", *Names.at(self._match.rules, "Computer").seats[1:])
        fields = {
            "Date": self.began.strftime("%Y-%m-%dT%H:%M:%SZ"),
            **{f"Player-{seat}": name for seat, name in enumerate(players)},
            "Creator": f"seat {PERSON}",
            "Bot": self._bot.name,
            **result_fields(self._match, self._winners, ended),
            "Commitment": self.commitment,
            "Server-Seed": self._secret.hex(),
            "Seeds": " ".join(self._seeds),
        }
        return Record.from_match(self._match, fields)

    @property
    def _winners(self) -> tuple[int, ...]:
        winners = self._match.winners
        return self._match.winners_without(PERSON) if winners is None else winners


def games(bot: Bot, rules: Rules, seed: int | None) -> Iterator[Game]:
    """New games without end. A seed gives the same ones again."""
    draw = secrets.token_bytes if seed is None else random.Random(str(seed)).randbytes
    while True:
        yield Game(bot, rules, draw(fair.SECRET_BYTES), draw(_SEED_BYTES).hex())
