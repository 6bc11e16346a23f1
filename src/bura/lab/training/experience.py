"""Playing deals to learn from.

Luck is far larger than the gap between two moves. So every legal move is tried on the same cards,
and a critic that sees both hands judges where each one leads. Only the policy ever plays, and it
sees no more than a view.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from bura.bots.batched import observe_tables
from bura.bots.v1.features import NO_MOVE
from bura.bots.v1.network import POLICY, pick
from bura.coach.critic import NOBODY
from bura.kernel.bits import Ints
from bura.kernel.moves import MOVES
from bura.kernel.tables import Tables, deal_cards, play_moves, shuffle_decks
from bura.lab.players import FORFEIT, Player
from bura.lab.training.hindsight import critic_features, hidden_cards, successors
from bura.lab.training.models import run
from bura.lab.training.recipe import Recipe

_LEAST_CHANCE = 0.25  # rarer choices are corrected as if this likely, to bound the noise


class OpponentFailed(RuntimeError):
    """The fixed opponent raised, or played illegally."""


class Decisions(NamedTuple):
    """The learner's decisions, a row each."""

    features: Any
    is_judged: Any  # the choices whose win chance is to be learned
    is_open: Any
    hidden: Any
    values: Any  # the estimated score after each choice


class Positions(NamedTuple):
    """Every position, for the critic."""

    features: Any
    values: Any


class _Step(NamedTuple):
    """One decision at every table. Values are the mover's."""

    learner_rows: Ints
    decisions: Decisions
    positions: Positions
    choices: Ints
    chance: Any  # that the choice had
    chosen_value: Any
    turns: Ints
    goes_on: Any


class Playground:
    """Tables that are always in play: a finished deal is followed by a new one."""

    def __init__(self, recipe: Recipe, opponent: Player, rng: np.random.Generator) -> None:
        self._recipe, self._opponent, self._rng = recipe, opponent, rng
        self._rows = np.arange(recipe.tables)
        self.tables = Tables.empty(recipe.tables)
        self.tables.bura_ends_deal[:] = self._rows // 2 % 16 >= 16 * recipe.trick_rules_share
        has_opponent = self._rows < recipe.opponent_share * recipe.tables
        self._opponent_seats = np.where(has_opponent, self._rows % 2, NOBODY)
        # Win chances are learned against an equal, unless the opponent sits at every table.
        self._teaches_win_chances = ~has_opponent | has_opponent.all()
        self._deal(self._rows)

    def play(self, policy: nn.Sequential, critic: nn.Sequential) -> tuple[Decisions, Positions]:
        with torch.no_grad():
            steps = [self._step(policy, critic) for _ in range(self._recipe.steps)]
        for step, following in zip(steps[-2::-1], steps[::-1], strict=False):
            self._learn_from_sequel(step, following)
        return (
            Decisions(*map(np.concatenate, zip(*(step.decisions for step in steps), strict=True))),
            Positions(*map(np.concatenate, zip(*(step.positions for step in steps), strict=True))),
        )

    def _learn_from_sequel(self, step: _Step, following: _Step) -> None:
        """Move the step's values towards what came of the move that was made."""
        sequel = following.positions.values
        sequel = np.where(following.turns == step.turns, sequel, 1 - sequel)
        surprise = (sequel - step.chosen_value) * step.goes_on
        step.positions.values[:] += self._recipe.trace * surprise
        rows = step.learner_rows
        weight = self._recipe.correction / np.maximum(step.chance[rows], _LEAST_CHANCE)
        step.decisions.values[np.arange(len(rows)), step.choices[rows]] += weight * surprise[rows]

    def _step(self, policy: nn.Sequential, critic: nn.Sequential) -> _Step:
        tables, every, turns = self.tables, self._rows, self.tables.turns.copy()
        rows, fixed = every[turns != self._opponent_seats], every[turns == self._opponent_seats]
        moves = np.full((len(every), MOVES), NO_MOVE)
        chances = np.zeros((len(every), MOVES), np.float32)

        seen = observe_tables(tables, rows)
        logits = run(policy, seen.features)[:, POLICY]
        moves[rows] = seen.moves
        chances[rows] = logits.masked_fill(~torch.from_numpy(seen.is_open), -1e9).softmax(1).numpy()
        moves[fixed, 0], chances[fixed, 0] = self._opponent_moves(fixed), 1
        choices = pick((chances * (1 << 24)).astype(np.int64), self._keys(len(every)))

        values = self._judge(critic, moves)
        hidden = hidden_cards(tables, rows)
        is_judged = (seen.moves != NO_MOVE) & self._teaches_win_chances[rows, None]
        decisions = Decisions(seen.features, is_judged, seen.is_open, hidden, values[rows])
        expected = np.einsum("ij,ij->i", chances, values)
        positions = Positions(critic_features(tables, self._opponent_seats), expected)

        play_moves(tables, every, moves[every, choices])
        goes_on = tables.is_playing
        self._deal(every[~goes_on])
        chance, value = chances[every, choices], values[every, choices]
        return _Step(rows, decisions, positions, choices, chance, value, turns, goes_on)

    def _judge(self, critic: nn.Sequential, moves: Ints) -> Any:
        ahead = successors(self.tables, self._opponent_seats, moves)
        judged = run(critic, ahead.features)[:, 0].sigmoid().numpy()
        ahead.values.ravel()[ahead.places] = np.where(ahead.keeps_turn, judged, 1 - judged)
        return ahead.values

    def _opponent_moves(self, rows: Ints) -> Ints:
        moves = self._opponent.moves(self.tables, rows, self._keys(len(rows)))
        if (moves == FORFEIT).any():
            raise OpponentFailed(f"{self._opponent.name} failed: {self._opponent.first_fault}")
        return moves

    def _deal(self, rows: Ints) -> None:
        while len(rows):
            shuffle_decks(self.tables, rows, self._keys(len(rows)))
            deal_cards(self.tables, rows)
            rows = rows[~self.tables.is_playing[rows]]

    def _keys(self, count: int) -> Ints:
        return self._rng.integers(1 << 63, size=count)
