"""A training run in a folder: its checkpoint, its weights and its learning curve."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from time import process_time
from typing import NamedTuple

import torch
from matplotlib.figure import Figure

from bura.bots import Bot
from bura.bots.batched import batched_bot
from bura.bots.learned import LearnedBot
from bura.bots.network import write_arrays
from bura.bots.v1.learned import PREFIX
from bura.bots.v2.learned import MatchBot
from bura.lab.arena import play_match
from bura.lab.players import seat
from bura.lab.training.hardware import Hardware, training_hardware
from bura.lab.training.learner import Learner
from bura.lab.training.models import for_training
from bura.lab.training.recipe import Recipe
from bura.rules import Rules

_MOST_TEST_DEALS = 10_000
_DECISIONS_PER_TEST_DEAL = 1000  # keeps the tests a small part of a short run


class BadCheckpoint(ValueError):
    """A checkpoint that this run cannot go on from."""


class Point(NamedTuple):
    """A point on the learning curve."""

    decisions: int
    cpu_minutes: float  # of learning, without the tests
    score: float
    margin: float


@dataclass(frozen=True)
class Run:
    """The opponent sits at the recipe's share of the tables, and the learner is tested on it."""

    folder: Path
    recipe: Recipe
    opponent: Bot
    start: LearnedBot | None = None
    threads: int = 1

    @property
    def weights(self) -> Path:
        return self.folder / "weights.npz"

    @property
    def critic(self) -> Path:
        return self.folder / "critic.npz"

    @property
    def plot(self) -> Path:
        return self.folder / "curve.png"

    @property
    def tested_rules(self) -> Rules:
        """Self-play is tested on single deals, since a weak player loses nearly every match."""
        return self.recipe.rules if self.recipe.keeps_to_rules else self.recipe.rules.single_deal

    def train(self, on_rounds: Callable[[int], None]) -> list[Point]:
        """Train to the end, going on from the folder's checkpoint if it has one."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with training_hardware(self.threads) as hardware:
            return self._train(on_rounds, hardware)

    def _train(self, on_rounds: Callable[[int], None], hardware: Hardware) -> list[Point]:
        rules = self.tested_rules
        opponent = for_training(batched_bot(self.opponent, rules) or self.opponent, hardware.device)
        learner = Learner(self.recipe, seat(opponent, rules), self.start, hardware)
        curve = self._resume(learner)
        on_rounds(learner.rounds_done)
        while learner.rounds_done < self.recipe.rounds:
            began = process_time()
            remaining = self.recipe.rounds - learner.rounds_done
            for _ in range(min(-(-self.recipe.rounds // self.recipe.checkpoints), remaining)):
                learner.learn_round()
                on_rounds(1)
            minutes = (process_time() - began) / 60 + (curve[-1].cpu_minutes if curve else 0)
            score = self._test(for_training(learner.bot, hardware.device), opponent)
            decisions = learner.rounds_done * self.recipe.decisions_per_round
            curve.append(Point(decisions, minutes, *score))
            self._save_checkpoint(learner, curve)
            self._publish(learner, curve)
        self._publish(learner, curve)
        return curve

    @property
    def _checkpoint(self) -> Path:
        return self.folder / "checkpoint.pt"

    @property
    def _settings(self) -> dict[str, object]:
        start = self.start.name if self.start else None
        recipe = asdict(self.recipe) | {"rules": str(self.recipe.rules)}
        return {"opponent": self.opponent.name, "start": start, **recipe}

    def _test(self, bot: Bot, opponent: Bot) -> tuple[float, float]:
        recipe, rules = self.recipe, self.tested_rules
        deals = min(recipe.decisions // _DECISIONS_PER_TEST_DEAL, _MOST_TEST_DEALS)
        contest = play_match(bot, opponent, deals // rules.to + 1, recipe.seed, rules)
        return contest.score, contest.interval[1] - contest.score

    def _save_checkpoint(self, learner: Learner, curve: list[Point]) -> None:
        points = [tuple(point) for point in curve]
        # Written aside and then renamed, so that an interruption leaves the last one whole.
        partial = self._checkpoint.with_suffix(".partial")
        with partial.open("wb") as file:
            torch.save({"settings": self._settings, "curve": points, **learner.state()}, file)
        partial.replace(self._checkpoint)

    def _resume(self, learner: Learner) -> list[Point]:
        if not self._checkpoint.exists():
            return []
        try:
            saved = torch.load(self._checkpoint, "cpu", weights_only=True)
            settings = saved["settings"]
            changed = [name for name, value in self._settings.items() if settings[name] != value]
            if not changed:
                learner.restore(saved)
                return [Point(*point) for point in saved["curve"]]
        except Exception as error:  # PyTorch documents no narrower type for a damaged file
            raise BadCheckpoint(
                f"{self._checkpoint} is not a checkpoint that can be read: remove it to start again"
            ) from error
        raise BadCheckpoint(
            f"{self.folder} holds a run with {changed[0]} {settings[changed[0]]}: "
            "give the same options to go on with it, or choose another folder"
        )

    def _publish(self, learner: Learner, curve: list[Point]) -> None:
        bot = learner.bot
        if isinstance(bot, MatchBot):
            write_arrays(self.weights, bot.model.to_arrays(self.recipe.rules))
        else:
            write_arrays(self.weights, bot.network.to_arrays(PREFIX))
            write_arrays(self.critic, learner.critic.to_arrays(PREFIX))
        figure = Figure(figsize=(7, 3.5), layout="constrained")
        axes = figure.subplots()
        millions = [point.decisions / 1e6 for point in curve]
        scores = [100 * point.score for point in curve]
        axes.errorbar(millions, scores, [100 * point.margin for point in curve], fmt="o-")
        axes.set_xlabel("millions of decisions")
        axes.set_ylabel(f"score against {self.opponent.name}, %")
        axes.grid(alpha=0.3)
        figure.savefig(self.plot, dpi=110)
