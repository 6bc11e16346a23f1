"""The hyperparameters of a training run."""

from dataclasses import dataclass, replace

from bura.rules import Rules
from bura.rules.house import STANDARD

_GRADIENT_STEPS = 12_000  # a longer run takes larger batches, and no more steps
_SMALLEST_BATCH, _LARGEST_BATCH = 1024, 16_384
_LONG_RUN = 60_000_000  # decisions. A shorter one gets more from smaller, quicker networks.


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    decisions: int
    seed: int = 1
    rules: Rules = STANDARD
    plays_matches: bool = False  # a model for any score, and not the first champion's kind
    sees_order: bool = True
    keeps_play: bool = False  # see kept_play.py

    # Shares of the tables.
    opponent_share: float = 0.2  # at the others the learner takes every seat
    opponent_plays_matches: bool = False  # and not only the single deals
    other_reading_share: float = 0.25  # of Bura, or of how discards lie
    single_deal_share: float = 1.0
    plain_match_share: float = 0.0  # without raises, in a game that has them
    keeps_to_rules: bool = False  # a best response needs no other options, and no other length

    policy_widths: tuple[int, ...] = (256, 128, 128)
    critic_widths: tuple[int, ...] = (192, 96, 64)
    tables: int = 2048
    steps: int = 16  # decisions at each table between updates
    batch: int = 4096
    checkpoints: int = 25

    learning_rate: float = 4e-3
    critic_learning_rate: float = 4e-3
    # The entropy bonus, in deals won: a choice that is this much worse is made 1/e as often.
    first_temperature: float = 0.025
    last_temperature: float = 0.0025
    magnet_pull: float = 0.0  # on the calls, in the same unit. See magnet.py.
    magnet_moves: int = 12  # about how often, in the whole run, the magnet catches up
    trace: float = 0.7  # how far the critic's target follows what really came next
    correction: float = 0.4  # the same for the value of the move that was made
    full_menu_share: float = 1.0  # at other decisions, hopeless moves are not tried
    forced_raises: float = 0.0  # of the chances to raise, at first. It falls to none.
    policy_weight: float = 25.0
    belief_weight: float = 0.1
    critic_head_start: float = 0.0  # the share of the run for which only the critic learns
    table_updates: int = 50  # of the match-winning chances, in the whole run
    table_head_start: float = 0.0  # the share of the run for which deals are only counted
    table_memory: float = 0.93  # what is left of a deal's weight after each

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
    recipe: Recipe, *, exploits: bool, is_head_started: bool, opponent_share: float | None = None
) -> Recipe:
    """Fit the other numbers to what is to be learned, and for how long."""
    is_polish = is_head_started and recipe.plays_matches
    if recipe.plays_matches:
        batch = min(max(recipe.decisions // _GRADIENT_STEPS, _SMALLEST_BATCH), _LARGEST_BATCH)
        has_champion = recipe.rules.has_standard_deals  # for its single deals
        is_long = recipe.decisions >= _LONG_RUN
        recipe = replace(
            recipe,
            opponent_share=0.03 if has_champion else 0.4,
            opponent_plays_matches=not has_champion,
            single_deal_share=0.12 if has_champion else 0.25,
            plain_match_share=0.05,
            full_menu_share=0.25,
            policy_widths=(384, 256, 256) if is_long else (256, 128, 128),
            critic_widths=(384, 256, 128) if is_long else (224, 96, 64),
            tables=batch,
            batch=batch,
            checkpoints=10,
            learning_rate=3e-3,
            critic_learning_rate=3e-3,
            last_temperature=0.002,
        )
    if is_head_started:
        # The critic is raw, or knows another opponent, and would undo what the weights know.
        recipe = replace(recipe, critic_head_start=0.08, learning_rate=1e-3, first_temperature=0.01)
    if is_polish:
        recipe = replace(
            recipe, critic_head_start=0.03, table_head_start=0.4, critic_learning_rate=1.5e-3
        )
    if is_polish and recipe.rules.raises and not exploits:
        recipe = replace(recipe, magnet_pull=0.05, forced_raises=0.03)
    if is_polish or exploits:
        # A best response needs no mixing, and a trained policy little.
        recipe = replace(recipe, last_temperature=0.001)
    if exploits:
        recipe = replace(recipe, opponent_share=1.0, keeps_to_rules=recipe.plays_matches)
    elif opponent_share is not None:
        recipe = replace(recipe, opponent_share=opponent_share)
    if exploits and is_head_started:
        recipe = replace(recipe, table_updates=0)
    if recipe.keeps_play:
        # The play stands still, so no deal grows stale, and the new units can take long steps.
        recipe = replace(
            recipe,
            opponent_share=0.0,
            magnet_pull=0.0,
            forced_raises=0.0,
            table_head_start=0.2,
            table_memory=1.0,
            learning_rate=3e-3,
        )
    return recipe
