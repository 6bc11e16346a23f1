"""Bura as a PettingZoo AEC environment."""

from typing import Any

import numpy as np

from bura.envs.actions import action_count, action_mask, numbered, pick
from bura.envs.extras import needing_extra
from bura.envs.observation import observation_size, observe
from bura.envs.outcome import rewards
from bura.envs.text import position_text
from bura.rules import Deal, Match, Rules, View
from bura.rules.house import STANDARD

with needing_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    # isort: split
    from gymnasium import logger, spaces

__all__ = ["BuraEnv", "env", "raw_env"]

_RENDER_MODES = ("ansi", "human")


class BuraEnv(AECEnv):  # type: ignore[misc]
    """An episode is one match. `player_0` is seat 0, and leads first."""

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "bura_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }
    match: Match  # with every card known: for the trainer's logs, never for an agent

    def __init__(self, render_mode: str | None = None, rules: Rules = STANDARD) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is ansi, human or None, not {render_mode!r}")
        super().__init__()
        self.render_mode = render_mode
        self.rules = rules
        self.possible_agents = agents = [f"player_{seat}" for seat in range(rules.seats)]
        self.action_spaces = {agent: spaces.Discrete(action_count(rules)) for agent in agents}
        self.observation_spaces = {agent: _observation_space(rules) for agent in agents}
        self._random = np.random.default_rng()

    @property
    def deal(self) -> Deal:
        """The cards of the match's present deal."""
        return self.match.present.deal

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Shuffle and deal, or begin with `options["deck"]`."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        deck = (options or {}).get("deck")
        start = Match.start(self.rules)
        self.match = self._dealt(start if deck is None else start.deal(deck))
        # PettingZoo requires live agents after a reset, so a dealt Moscow or Bura is dealt again.
        while deck is None and self.match.turn is None:
            self.match = self._dealt(start)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_match()

    def step(self, action: Any) -> None:
        """Play the action of that number. An illegal one raises, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        chosen = pick(action, numbered(self.match.legal_actions(), self.rules))
        self.match = self._dealt(self.match.play(chosen))
        self._follow_match()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": observe(view), "action_mask": action_mask(view)}

    def view(self, agent: str) -> View:
        """What that agent knows, as Bura's own bots take it."""
        agents = self.possible_agents
        if agent not in agents:
            raise ValueError(f"an agent is {' or '.join(agents)}, not {agent!r}")
        return self.match.view(agents.index(agent))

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

    def _dealt(self, match: Match) -> Match:
        """The match once somebody is to act, or it is over."""
        pack = self.rules.pack
        while match.needs_deck:
            match = match.deal([pack[index] for index in self._random.permutation(len(pack))])
        return match

    def _follow_match(self) -> None:
        agents, turn = self.possible_agents, self.match.turn
        self.rewards = dict(zip(agents, rewards(self.match), strict=True))
        self._cumulative_rewards = self.rewards.copy()  # only the last step pays
        self.terminations = dict.fromkeys(agents, turn is None)
        if turn is not None:
            self.agent_selection = agents[turn]
        if self.render_mode == "human":
            self.render()


raw_env = BuraEnv


def env(render_mode: str | None = None, rules: Rules = STANDARD) -> Any:
    """The environment, wrapped so that using it before `reset` gives a clear error."""
    return OrderEnforcingWrapper(BuraEnv(render_mode, rules))


def _observation_space(rules: Rules) -> Any:
    sizes = {"observation": observation_size(rules), "action_mask": action_count(rules)}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})
