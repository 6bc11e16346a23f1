"""Every number that shapes a training run."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    decisions: int
    seed: int = 1
    sees_order: bool = True
    opponent_share: float = 0.2  # of the tables; at the others the learner takes both seats

    policy_widths: tuple[int, ...] = (256, 128, 128)
    critic_widths: tuple[int, ...] = (192, 96, 64)
    tables: int = 2048
    steps: int = 16  # decisions at each table between updates
    batch: int = 4096
    trick_rules_share: float = 0.25

    learning_rate: float = 4e-3
    critic_learning_rate: float = 4e-3
    # The entropy bonus, in win chance: a choice that is this much worse is made 1/e as often.
    first_temperature: float = 0.025
    last_temperature: float = 0.0025
    trace: float = 0.7  # how far the critic's target follows what really came next
    correction: float = 0.4  # the same for the value of the move that was made
    policy_weight: float = 25.0
    belief_weight: float = 0.1
    critic_head_start: float = 0.0  # the share of the run for which only the critic learns

    @property
    def decisions_per_round(self) -> int:
        return self.tables * self.steps

    @property
    def rounds(self) -> int:
        return -(-self.decisions // self.decisions_per_round)

    def temperature(self, progress: float) -> float:
        fall = self.last_temperature / self.first_temperature
        return self.first_temperature * float(fall**progress)


def choose_recipe(
    decisions: int, seed: int, sees_order: bool, *, exploits: bool, is_head_started: bool
) -> Recipe:
    recipe = Recipe(decisions=decisions, seed=seed, sees_order=sees_order)
    if is_head_started:
        # Shipped weights come without their critic, and a raw one would undo what they know.
        recipe = replace(recipe, critic_head_start=0.08, learning_rate=1e-3, first_temperature=0.01)
    if exploits:
        # A best response needs no mixing, so little entropy is left by the end.
        recipe = replace(recipe, opponent_share=1.0, last_temperature=0.001)
    return recipe
