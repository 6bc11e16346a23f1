"""The batched environment. Every table always awaits an action: a finished match is replaced."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bura.envs.actions import action_count
from bura.envs.batch_episodes import Outcomes, Seating, deal_on, shuffle_and_deal
from bura.envs.batch_kernels import specialised
from bura.envs.batch_opponents import find_opponent
from bura.envs.observation import observation_size
from bura.kernel.bits import Ints
from bura.kernel.deck import to_deck
from bura.kernel.following import match_at
from bura.kernel.game import to_game
from bura.kernel.moves import packed
from bura.kernel.tables import Tables, deal_cards, start_matches
from bura.rules import Card, Deal, Match, Rules
from bura.rules.house import STANDARD, read_deck

__all__ = ["BatchEnv", "Step"]

Deck = str | Iterable[Card | str]


class Step(NamedTuple):
    """A row for each table. Where a match has just ended, the first three are the next match's."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    seats: Ints  # who acts next, and so whose observation it is
    rewards: NDArray[np.float32]  # for the seat that you just acted for
    dones: NDArray[np.bool_]


class BatchEnv:
    """You act for every seat, or with an `opponent` for one side, which changes with each match."""

    def __init__(
        self, size: int, seed: int = 1, *, opponent: str | None = None, rules: Rules = STANDARD
    ) -> None:
        if size < 1:
            raise ValueError(f"the number of tables is 1 or more, not {size}")
        self.size, self.rules = size, rules
        self._game = to_game(rules)
        self._tables = Tables.empty(size, self._game)
        self._opponent = None if opponent is None else find_opponent(opponent, rules)
        self._rows = np.arange(size)
        self._legal: NDArray[np.bool_] | None = None  # the caller gets a copy, free to change
        self._seating = Seating.seeded(size, seed)

    def reset(self, seed: int | None = None, decks: Sequence[Deck] | None = None) -> Step:
        """Begin a match at every table: from new shuffles, or from a first deck for each."""
        if decks is not None and len(decks) != self.size:
            raise ValueError(f"give a deck for each of the {self.size} tables, not {len(decks)}")
        game = self._game
        laid_out = [to_deck(game, read_deck(deck, self.rules)) for deck in decks or ()]
        if seed is not None:
            self._seating = Seating.seeded(self.size, seed)
        sides = self._rows % game.sides if self._opponent else np.zeros_like(self._rows)
        if self._opponent:
            self._seating.my_sides[:] = sides
        start_matches(self._tables, self._rows)
        if laid_out:
            self._tables.decks[:] = laid_out
            deal_cards(self._tables, self._rows)
        else:
            shuffle_and_deal(self._tables, self._rows, self._seating)
            unreported = Outcomes.empty(self.size, game.seats)
            unreported.dones.fill(True)  # a match that ends before the agent acts is dealt again
            self._play_on(unreported)
        return self._finish(sides)

    def step(self, actions: ArrayLike) -> Step:
        """Play an action at each table. If any is illegal, it raises, and none is played."""
        numbers, seats = self._checked(np.asarray(actions)), self._tables.turns.copy()
        specialised(self._game).play(self._tables, self._rows, numbers)
        return self._finish(seats)

    def rewards_by_seat(self) -> NDArray[np.float32]:
        """What the last step paid: a row for each table, and a column for each seat."""
        self._require_reset()
        return self._rewards

    def match(self, table: int) -> Match:
        """One table's score and present deal, with every card known: for logs, never for an agent.

        The earlier deals are not kept.
        """
        self._require_reset()
        return match_at(self.rules, self._tables, table)

    def deal(self, table: int) -> Deal:
        """The cards of that deal alone."""
        return self.match(table).present.deal

    def _require_reset(self) -> NDArray[np.bool_]:
        if self._legal is None:
            raise RuntimeError("no cards are dealt yet: call reset() first")
        return self._legal

    def _checked(self, actions: NDArray[np.generic]) -> Ints:
        legal = self._require_reset()
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"actions are {self.size} integers, not {actions.dtype} of shape {actions.shape}"
            )
        numbers, count = actions.astype(np.int64), legal.shape[1]
        is_legal = (numbers >= 0) & (numbers < count)
        is_legal &= legal.take(self._rows * count + numbers, mode="clip")
        if not is_legal.all():
            table = int(is_legal.argmin())
            allowed = np.flatnonzero(legal[table]).tolist()
            raise ValueError(
                f"action {actions[table]} is not legal at table {table}; legal are: {allowed}"
            )
        return numbers

    def _finish(self, seats: Ints) -> Step:
        outcomes = Outcomes.empty(self.size, self.rules.seats)
        self._play_on(outcomes)
        self._rewards: NDArray[np.float32] = outcomes.rewards
        observations = np.zeros((self.size, observation_size(self.rules)), np.int8)
        self._legal = np.zeros((self.size, action_count(self.rules)), np.bool_)
        specialised(self._game).observe(self._tables, observations, self._legal)
        masks, rewards = self._legal.copy(), self._rewards[self._rows, seats]
        return Step(observations, masks, self._tables.turns.copy(), rewards, outcomes.dones)

    def _play_on(self, outcomes: Outcomes) -> None:
        """Until the agent is to act at every table."""
        tables, rows, keys = self._tables, self._rows.copy(), np.empty_like(self._rows)
        while True:
            waiting = deal_on(tables, rows, self._seating, outcomes, keys, np.empty(1, np.bool_))
            if not (waiting and self._opponent):
                return
            rows, keys = rows[:waiting], keys[:waiting]
            moves: Any = self._opponent(tables, rows, keys)
            numbers: Any = packed(moves, self.rules.hand_size)
            specialised(self._game).play(tables, rows, numbers)
