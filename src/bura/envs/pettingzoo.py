"""Bura as a PettingZoo AEC environment."""

from typing import Any

import numpy as np

from bura.envs.actions import ACTIONS, action_mask, numbered, pick
from bura.envs.extras import needing_extra
from bura.envs.observation import OBSERVATION_SIZE, observe
from bura.envs.outcome import rewards
from bura.envs.text import position_text
from bura.kernel.scope import require_single_deal
from bura.rules import Deal, Rules, View
from bura.rules.house import STANDARD

with needing_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    # isort: split
    from gymnasium import logger, spaces

__all__ = ["BuraEnv", "env", "raw_env"]

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ("ansi", "human")


class BuraEnv(AECEnv):  # type: ignore[misc]
    """An episode is one deal. `player_0` is seat 0, and leads first."""

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "bura_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }
    deal: Deal  # with every card known: for the trainer's logs, never for an agent

    def __init__(self, render_mode: str | None = None, rules: Rules = STANDARD) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is ansi, human or None, not {render_mode!r}")
        super().__init__()
        self.render_mode = render_mode
        self.rules = require_single_deal("bura.envs.pettingzoo", rules)
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in _AGENTS}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Shuffle and deal, or deal `options["deck"]`."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        deck = (options or {}).get("deck")
        self.deal = self._shuffled() if deck is None else Deal.from_deck(deck, self.rules)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._follow_deal()

    def step(self, action: Any) -> None:
        """Play the action of that number. An illegal one raises, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.deal = self.deal.play(pick(action, numbered(self.deal.legal_actions())))
        self._follow_deal()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": observe(view), "action_mask": action_mask(view)}

    def view(self, agent: str) -> View:
        """What that agent knows, as Bura's own bots take it."""
        if agent not in _AGENTS:
            raise ValueError(f"an agent is {' or '.join(_AGENTS)}, not {agent!r}")
        return self.deal.view(_AGENTS.index(agent))

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        text = position_text(self.view(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text, end="\n\n")
        else:
            logger.warn("There is nothing to render: give env() a render_mode.")
        return None

    def close(self) -> None:
        """There is nothing to release. PettingZoo asks for this wherever there is `render`."""

    def _shuffled(self) -> Deal:
        # PettingZoo requires live agents after a reset, so a dealt Moscow or Bura is dealt again.
        pack = self.rules.pack
        while True:
            deck = [pack[index] for index in self._random.permutation(len(pack))]
            deal = Deal.from_deck(deck, self.rules)
            if deal.result is None:
                return deal

    def _follow_deal(self) -> None:
        self.rewards = dict(zip(_AGENTS, rewards(self.deal.result), strict=True))
        self._cumulative_rewards = self.rewards.copy()  # only the last step pays
        self.terminations = dict.fromkeys(_AGENTS, self.deal.turn is None)
        if self.deal.turn is not None:
            self.agent_selection = _AGENTS[self.deal.turn]
        if self.render_mode == "human":
            self.render()


raw_env = BuraEnv


def env(render_mode: str | None = None, rules: Rules = STANDARD) -> Any:
    """The environment, wrapped so that using it before `reset` gives a clear error."""
    return OrderEnforcingWrapper(BuraEnv(render_mode, rules))


def _observation_space() -> Any:
    sizes = {"observation": OBSERVATION_SIZE, "action_mask": ACTIONS}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})
