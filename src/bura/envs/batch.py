"""The batched environment. Every table always awaits an action: a finished deal is replaced."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bura.envs.actions import ACTIONS, numbered
from bura.envs.batch_observing import observe_all
from bura.envs.batch_opponents import find_opponent
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.deck import from_deck, to_deck
from bura.kernel.scope import require_single_deal
from bura.kernel.tables import Tables, deal_cards, play_moves, shuffle_decks, write_half_points
from bura.rules import Card, Deal, Rules
from bura.rules.house import STANDARD, read_deck

__all__ = ["BatchEnv", "Step"]

Deck = str | Iterable[Card | str]


class Step(NamedTuple):
    """A row for each table. Where a deal has just ended, the first three are the next deal's."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    seats: Ints  # who acts next, and so whose observation it is
    rewards: NDArray[np.float32]  # for the seat that you just acted for; the other's is opposite
    dones: NDArray[np.bool_]


class BatchEnv:
    """You act for both seats, or with an `opponent` for one, which changes with each deal."""

    def __init__(
        self, size: int, seed: int = 1, *, opponent: str | None = None, rules: Rules = STANDARD
    ) -> None:
        if size < 1:
            raise ValueError(f"the number of tables is 1 or more, not {size}")
        self.size, self.rules = size, require_single_deal("bura.envs.batch", rules)
        self._opponent = None if opponent is None else find_opponent(opponent)
        self._tables = Tables.empty(size, rules.bura_wins == "deal")
        self._rows = np.arange(size)
        self._legal: Ints | None = None  # a bit for each action; the caller may change its masks
        self._seed(seed)

    def reset(self, seed: int | None = None, decks: Sequence[Deck] | None = None) -> Step:
        """Deal at every table: from new shuffles, or from a deck for each."""
        if decks is not None and len(decks) != self.size:
            raise ValueError(f"give a deck for each of the {self.size} tables, not {len(decks)}")
        laid_out = [to_deck(read_deck(deck, self.rules)) for deck in decks or ()]
        if seed is not None:
            self._seed(seed)
        self._my_seats = self._rows % 2 if self._opponent else np.zeros_like(self._rows)
        if laid_out:
            self._tables.decks[:] = laid_out
            deal_cards(self._tables, self._rows)
        else:
            self._deal_again(self._rows)
        return self._finish(self._my_seats)

    def step(self, actions: ArrayLike) -> Step:
        """Play an action at each table. If any is illegal, it raises, and none is played."""
        moves, seats = self._checked(np.asarray(actions)), self._tables.turns.copy()
        play_moves(self._tables, self._rows, moves)
        return self._finish(seats)

    def deal(self, table: int) -> Deal:
        """One table's deal so far, with every card known: for logs, never for an agent."""
        self._require_reset()
        tables = self._tables
        deal = Deal.from_deck(from_deck(tables.decks[table]), self.rules)
        for move in tables.moves[table, : tables.move_counts[table]]:
            deal = deal.play(numbered(deal.legal_actions())[move])
        return deal

    def _seed(self, seed: int) -> None:
        # A table has keys of its own, so its decks depend on neither the size nor other tables.
        self._deck_keys = random_bits(to_key(seed, "decks"), self._rows)
        self._choice_keys = random_bits(to_key(seed, "choices"), self._rows)

    def _require_reset(self) -> Ints:
        if self._legal is None:
            raise RuntimeError("no cards are dealt yet: call reset() first")
        return self._legal

    def _checked(self, actions: NDArray[np.generic]) -> Ints:
        legal = self._require_reset()
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"actions are {self.size} integers, not {actions.dtype} of shape {actions.shape}"
            )
        moves = actions.astype(np.int64)
        is_legal = (moves >= 0) & (moves < ACTIONS) & (legal >> moves & 1 == 1)
        if not is_legal.all():
            table = int(is_legal.argmin())
            allowed = [move for move in range(ACTIONS) if legal[table] >> move & 1]
            raise ValueError(
                f"action {actions[table]} is not legal at table {table}; legal are: {allowed}"
            )
        return moves

    def _finish(self, seats: Ints) -> Step:
        tables = self._tables
        self._let_opponent_play(self._rows)
        dones, half_points = ~tables.is_playing, np.empty_like(seats)
        write_half_points(tables, seats, half_points)
        rewards = ((half_points - 1) * dones).astype(np.float32)
        self._my_seats ^= dones
        self._deal_again(np.flatnonzero(dones))
        observations, masks, self._legal = observe_all(tables)
        return Step(observations, masks, tables.turns.copy(), rewards, dones)

    def _deal_again(self, rows: Ints) -> None:
        """Shuffle until each deal reaches the agent: Moscow or Bura may end one as it is dealt."""
        while len(rows):
            shuffle_decks(self._tables, rows, _next_keys(self._deck_keys, rows))
            deal_cards(self._tables, rows)
            self._let_opponent_play(rows)
            rows = rows[~self._tables.is_playing[rows]]

    def _let_opponent_play(self, rows: Ints) -> None:
        tables = self._tables
        while self._opponent:
            rows = rows[(tables.is_playing & (tables.turns != self._my_seats))[rows]]
            if not len(rows):
                return
            keys = _next_keys(self._choice_keys, rows)
            play_moves(tables, rows, self._opponent(tables, rows, keys))


def _next_keys(keys: Ints, rows: Ints) -> Ints:
    """Use up a key at each of these tables."""
    keys[rows] += 1
    drawn: Ints = random_bits(keys[rows], rows)
    return drawn
