"""What every computer player offers."""

from typing import Protocol

from bura.rules import Action, View


class Bot(Protocol):
    @property
    def name(self) -> str:
        """With its version, as records name it: `steady@1`."""

    def choose(self, view: View, seed: int) -> Action:
        """One of `view.legal`. The same view and seed always give the same one."""


def require_turn(view: View) -> None:
    if not view.legal:
        raise ValueError(f"seat {view.seat} has no action to choose: it is not their turn")
