"""Playing deals to learn from.

Luck is far larger than the gap between two moves. So every legal move is tried on the same cards,
and a critic that sees every hand judges where each one leads. Only the policy ever plays, and it
sees no more than a view.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from bura.bots.batched import observer
from bura.bots.layout import Layout
from bura.bots.network import Floats, Observations
from bura.kernel.bits import Ints
from bura.kernel.game import NOBODY
from bura.kernel.moves import NO_MOVE, RAISE
from bura.kernel.tables import IS_OFFERED, deal_cards, play_moves, shuffle_decks
from bura.lab.players import FORFEIT, LearnedPlayer, Player
from bura.lab.training.equity import Outcomes
from bura.lab.training.hardware import Hardware
from bura.lab.training.hindsight import Positions, Successors, hidden_cards, looker
from bura.lab.training.models import run
from bura.lab.training.openings import choose_openings, lay_tables
from bura.lab.training.recipe import Recipe

_LEAST_CHANCE = 0.25  # rarer choices are corrected as if this likely, to bound the noise
_HOPELESS_GAP = 5.0  # in logits: such a move is made 150 times less often than the best
_CLOSED = -1e9
_SURELY_UNDER_ONE = 0.9999  # as a sum of chances, however it is rounded


class OpponentFailed(RuntimeError):
    """The fixed opponent raised an error, or played illegally."""


class Decisions(NamedTuple):
    """For the policy, a row each."""

    features: Tensor
    is_judged: Tensor  # the choices whose win chance is to be learned
    is_open: Tensor
    hidden: Tensor  # no columns, unless the network has a belief
    values: Tensor  # the acting side's, after each choice
    deals_in_span: Tensor


class Lessons(NamedTuple):
    """For the critic: every position, and its values from the mover's side on."""

    features: Tensor
    values: Tensor
    weights: Tensor  # so that a deal's result counts alike, however wide the span


class _Step(NamedTuple):
    """One decision at every table."""

    decisions: Decisions
    is_learners: Any
    features: Tensor  # the critic's
    movers: Tensor
    actors: Tensor
    values: Tensor  # by side
    choices: Tensor
    chance: Tensor  # that the choice had
    judged: Tensor  # the critic's values after it
    scales: Tensor


class Playground:
    """Tables that are always in play: a finished deal is followed by a new one."""

    def __init__(
        self,
        recipe: Recipe,
        layout: Layout,
        opponent: Player,
        rng: np.random.Generator,
        hardware: Hardware,
    ) -> None:
        self._recipe, self._layout, self._opponent = recipe, layout, opponent
        self._rng, self._hardware = rng, hardware
        self._rows, self._sides = np.arange(recipe.tables), recipe.rules.sides
        self.tables, self._learner_sides = lay_tables(recipe, rng)
        self.outcomes = Outcomes(self.tables.game())
        # Chances are learned against an equal, unless the opponent sits at every table.
        self._is_among_equals = (self._learner_sides == NOBODY) | (recipe.opponent_share == 1)
        self._seen = Observations(
            self._buffer(recipe.tables, np.uint8, layout.features),
            self._buffer(recipe.tables, np.int8, layout.choices),
            self._buffer(recipe.tables, np.bool_, layout.choices),
        )
        self._now = Positions(
            self._buffer(recipe.tables, np.uint8, layout.critic_features),
            self._buffer(recipe.tables, np.int64),
            self._buffer(recipe.tables, np.float32),
        )
        self._ahead = self._room_for_successors(recipe.tables)
        self._deal(self._rows)

    def play(
        self, policy: nn.Sequential, critic: nn.Sequential, table: Floats, progress: float
    ) -> tuple[Decisions, Lessons]:
        """`table` has the match-winning chances that each deal is played for."""
        with torch.no_grad():
            steps = [self._step(policy, critic, table, progress) for _ in range(self._recipe.steps)]
        for step, following in zip(steps[-2::-1], steps[::-1], strict=False):
            self._learn_from_sequel(step, following)
        learners = self._hardware.send(np.flatnonzero([step.is_learners for step in steps]))
        columns = zip(*(step.decisions for step in steps), strict=True)
        values = [self._turned(step.values, step.movers) for step in steps]
        decisions = Decisions(*map(torch.cat, columns))
        features = torch.cat([step.features for step in steps])
        lessons = Lessons(features, torch.cat(values), decisions.deals_in_span)
        return Decisions(*(column[learners] for column in decisions)), lessons

    def _learn_from_sequel(self, step: _Step, following: _Step) -> None:
        """Move the step's values towards what came of the move that was made."""
        surprise = step.scales * (following.values - step.judged)
        step.values.add_(surprise, alpha=self._recipe.trace)
        weight = self._recipe.correction / step.chance.clamp(min=_LEAST_CHANCE)
        step.decisions.values.scatter_add_(
            1, step.choices, weight * surprise.gather(1, step.actors)
        )

    def _step(
        self, policy: nn.Sequential, critic: nn.Sequential, table: Floats, progress: float
    ) -> _Step:
        tables, seen, send = self.tables, self._seen, self._hardware.send
        sides = tables.turns % self._sides
        is_learners = (self._learner_sides == NOBODY) | (self._learner_sides == sides)
        # In self-play the opponent only plays cards, or the learner would count on its accepting.
        is_answer = (tables.standings[:, IS_OFFERED] == 1) & (self._recipe.opponent_share < 1)
        self._observe(self._rows[~is_learners & ~is_answer])
        if self._recipe.forced_raises:
            self._force_raises(self._recipe.forced_raises * (1 - progress))
        features = send(seen.features)
        is_legal, is_open, chances = self._weigh(run(policy, features)[:, self._layout.policy])
        firsts, found = self._look_ahead(table)

        running = chances.cumsum(1)
        draws = send(self._rng.random((len(sides), 1), np.float32)) * _SURELY_UNDER_ONE
        choices = ((running >= draws) & is_open).byte().argmax(1, keepdim=True)

        judged = self._turned(run(critic, found.features).sigmoid(), -found.movers)
        values = torch.zeros((chances.numel(), self._sides), device=chances.device)
        values[found.places] = found.offsets + found.scales * judged
        values, actors = values.view(*chances.shape, -1), send(sides)[:, None]
        chosen = send(firsts) + is_legal.cumsum(1).gather(1, choices)[:, 0] - 1
        decisions = Decisions(
            features,
            is_legal & send(self._is_among_equals)[:, None],
            is_open,
            send(self._hidden_cards()),
            values.gather(2, actors[:, None].expand(*chances.shape, 1))[..., 0],
            send(self._now.deals_in_span),
        )
        step = _Step(
            decisions=decisions,
            is_learners=is_learners,
            features=send(self._now.features),
            movers=send(self._now.movers),
            actors=actors,
            values=(chances[..., None] * values).sum(1),
            choices=choices,
            chance=chances.gather(1, choices),
            judged=judged[chosen],
            scales=found.scales[chosen],
        )
        self._make(seen.moves[self._rows, choices[:, 0].cpu().numpy()].astype(np.int64))
        return step

    def _weigh(self, logits: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The choices to try, those to choose among, and their chances."""
        seen, send = self._seen, self._hardware.send
        is_legal, is_open = send(seen.moves) != NO_MOVE, send(seen.is_open)
        logits = logits.masked_fill(~is_open, _CLOSED)
        if self._recipe.full_menu_share < 1:
            is_full = send(self._rng.random(len(logits)) < self._recipe.full_menu_share)[:, None]
            is_legal &= is_full | (logits > logits.amax(1, keepdim=True) - _HOPELESS_GAP)
            is_open &= is_legal
            np.copyto(seen.moves, NO_MOVE, where=(~is_legal).cpu().numpy())
        return is_legal, is_open, logits.masked_fill(~is_open, _CLOSED).softmax(1)

    def _observe(self, fixed: Ints) -> None:
        """At the opponent's tables, its move is left as the only choice."""
        seen, observe = self._seen, observer(self._layout.observe)
        self._hardware.share_out(
            len(self._rows),
            lambda part: observe(self.tables, self._rows[part], *(each[part] for each in seen)),
        )
        moves = self._opponent_moves(fixed)
        seen.moves[fixed], seen.is_open[fixed] = NO_MOVE, False
        seen.moves[fixed, 0], seen.is_open[fixed, 0] = moves, True

    def _force_raises(self, share: float) -> None:
        """Without these the critic never learns what a bluff wins where nobody expects one."""
        seen = self._seen
        is_raise = (seen.moves == RAISE) & seen.is_open
        is_forced = is_raise.any(axis=1) & (self._rng.random(len(is_raise)) < share)
        seen.is_open[is_forced] = is_raise[is_forced]

    def _opponent_moves(self, rows: Ints) -> Ints:
        opponent, keys = self._opponent, self._keys(len(rows))
        if isinstance(opponent, LearnedPlayer):
            parts = self._hardware.share_out(
                len(rows), lambda part: opponent.moves(self.tables, rows[part], keys[part])
            )
            return np.concatenate(parts)
        moves = opponent.moves(self.tables, rows, keys)
        if (moves == FORFEIT).any():
            raise OpponentFailed(f"{opponent.name} failed: {opponent.first_fault}")
        return moves

    def _look_ahead(self, table: Floats) -> tuple[Ints, Successors]:
        """Where each table's successors begin, and all of them, sent."""
        moves, look = self._seen.moves, looker(self._layout.describe)
        counts = (moves != NO_MOVE).sum(axis=1, dtype=np.int8).astype(np.int64)
        firsts, total = counts.cumsum() - counts, int(counts.sum())
        if total > len(self._ahead.features):
            self._ahead = self._room_for_successors(total * 5 // 4)
        given = table, self._learner_sides, moves, firsts, self._now, self._ahead
        self._hardware.share_out(
            len(moves), lambda part: look(self.tables, self._rows[part], *given)
        )
        return firsts, Successors(*(self._hardware.send(each[:total]) for each in self._ahead))

    def _make(self, moves: Ints) -> None:
        tables, rows = self.tables, self._rows
        self._hardware.share_out(
            len(rows), lambda part: play_moves(tables, rows[part], moves[part])
        )
        self._deal(rows[~tables.is_playing])

    def _deal(self, rows: Ints) -> None:
        """Count these tables' finished deals, and any that a combination ends at once."""
        while len(rows):
            is_finished = ~self.tables.is_playing[rows]
            self.outcomes.count(self.tables, rows[is_finished & self._is_among_equals[rows]])
            choose_openings(self.tables, rows, self._rng)
            shuffle_decks(self.tables, rows, self._keys(len(rows)))
            deal_cards(self.tables, rows)
            rows = rows[~self.tables.is_playing[rows]]

    def _hidden_cards(self) -> Any:
        if self._layout.outputs > self._layout.win_chances.stop:
            return hidden_cards(self.tables, self._rows)
        return np.empty((len(self._rows), 0), np.int8)

    def _turned(self, values: Tensor, steps: Tensor) -> Tensor:
        """Each row's values, from that many sides further on."""
        sides = torch.arange(self._sides, device=values.device)
        return values.gather(1, (sides + steps[:, None]) % self._sides)

    def _room_for_successors(self, size: int) -> Successors:
        return Successors(
            self._buffer(size, np.uint8, self._layout.critic_features),
            self._buffer(size, np.int64),
            self._buffer(size, np.int64),
            self._buffer(size, np.float32, self._sides),
            self._buffer(size, np.float32, self._sides),
        )

    def _buffer(self, rows: int, dtype: Any, *columns: int) -> Any:
        return self._hardware.buffer((rows, *columns), dtype)

    def _keys(self, count: int) -> Ints:
        return self._rng.integers(1 << 63, size=count)
