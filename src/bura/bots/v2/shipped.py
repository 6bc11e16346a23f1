"""The models that ship, and the bots that take whichever one a game needs."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from bura.bots.bot import require_rules
from bura.bots.learned import LearnedBot
from bura.bots.network import read_arrays
from bura.bots.v2.learned import MatchBot
from bura.bots.v2.model import Model
from bura.rules import Action, Rules, UnsupportedRules, View

WEIGHTS = Path(__file__).parent / "weights"

# By model: the temperature, in per cent, that puts `sharp` about midway from `steady` to its best.
_LOOSE = {
    "standard-2": 590,
    "georgian3-2": 530,
    "georgian5-2": 440,
    "georgian5-4": 455,
    "burkozel-2": 415,
    "burkozel-3": 370,
    "burkozel-4": 430,
}
# The champion's own, where it has no raise to disguise and too many seats for one to read it.
_FIRM = {"burkozel-3": 25, "burkozel-4": 25}


def has_model(rules: Rules) -> bool:
    return _name_of(rules) in _LOOSE and _load(_name_of(rules)).knows(rules)


def model_for(rules: Rules, who: str) -> Model:
    """Raises `UnsupportedRules`, in that name, if no model has learned the game."""
    if not has_model(rules):
        raise UnsupportedRules(who, rules)
    return _load(_name_of(rules))


@dataclass(frozen=True, eq=False)
class FamilyBot:
    """The earlier version plays `standard` without raises, where we can measure no gain on it."""

    name: str
    earlier: LearnedBot
    is_loose: bool

    def knows(self, rules: Rules) -> bool:
        return rules.has_standard_deals or has_model(rules)

    def choose(self, view: View, seed: int = 0) -> Action:
        return self.for_rules(view.rules).choose(view, seed)

    def for_rules(self, rules: Rules) -> LearnedBot:
        require_rules(self, rules)
        if rules.has_standard_deals and not rules.raises:
            return self.earlier
        return _match_bot(self, _name_of(rules))


@cache
def _match_bot(family: FamilyBot, model: str) -> MatchBot:
    bot = MatchBot.of(family.name, _load(model))
    if family.is_loose:
        return replace(bot, temperature_percent=_LOOSE[model], solves_endings=False)
    return replace(bot, temperature_percent=_FIRM.get(model, bot.temperature_percent))


def _name_of(rules: Rules) -> str:
    return f"{rules.name}-{rules.seats}"


@cache
def _load(name: str) -> Model:
    path = WEIGHTS / f"{name}.npz"
    return Model.from_arrays(read_arrays(path), path)
