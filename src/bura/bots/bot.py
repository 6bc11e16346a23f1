"""What every computer player offers."""

from typing import Protocol

from bura.rules import Action, Rules, UnsupportedRules, View


class Bot(Protocol):
    @property
    def name(self) -> str:
        """With its version, as records name it: `steady@1`."""

    def choose(self, view: View, seed: int) -> Action:
        """One of `view.legal`. The same view and seed always give the same one."""


def knows(bot: Bot, rules: Rules) -> bool:
    """A bot says so with a method `knows(rules)`. Without one it knows one deal of `standard`."""
    own = getattr(bot, "knows", None)
    return bool(own(rules)) if own else rules.is_classic


def require_rules(bot: Bot, rules: Rules) -> None:
    if not knows(bot, rules):
        raise UnsupportedRules(bot.name, rules)


def require_turn(view: View) -> None:
    if not view.legal:
        raise ValueError(f"seat {view.seat} has no action to choose: it is not their turn")
