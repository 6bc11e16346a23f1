"""The game: what OpenSpiel is told of Bura before any card is dealt."""

from functools import cached_property
from typing import Any

import pyspiel

from bura.envs.actions import action_count
from bura.envs.openspiel.observer import Observer, most_calls
from bura.envs.openspiel.state import BuraState
from bura.kernel.bits import PACK_SIZE
from bura.kernel.game import MOST_SEATS
from bura.rules import Rules
from bura.rules.house import STANDARD
from bura.rules.scoring import MOST_DEALS

# OpenSpiel keeps `name` for itself. It also wants one default for each parameter, where ours
# depend on the game: so an empty value, or 0, leaves the option to the game.
_DEFAULTS: dict[str, Any] = {
    "game": STANDARD.name,
    "seats": STANDARD.seats,
    "discards": "",
    "bura_wins": STANDARD.bura_wins,
    "to": 0,
    "raises": "",
}

GAME_TYPE = pyspiel.GameType(
    short_name="python_bura",
    long_name="Python Bura",
    min_num_players=2,
    max_num_players=MOST_SEATS,
    parameter_specification=_DEFAULTS,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    provides_observation_string=True,
    provides_observation_tensor=True,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
)


class BuraGame(pyspiel.Game):  # type: ignore[misc]
    """Its parameters are the game and its options, as in `python_bura(game=burkozel,seats=3)`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = _read_rules(params or {})
        info = pyspiel.GameInfo(
            num_players=rules.seats,
            num_distinct_actions=action_count(rules),
            max_chance_outcomes=PACK_SIZE,
            # Every card played singly, then a claim or a pass.
            max_game_length=_most_deals(rules) * (len(rules.pack) + 1 + most_calls(rules)),
            min_utility=-1.0,
            max_utility=rules.sides - 1.0,
            utility_sum=0.0,
        )
        super().__init__(GAME_TYPE, info, _parameters(rules))

    @cached_property
    def rules(self) -> Rules:
        # Not set in `__init__`, which OpenSpiel skips for a copied or unpickled game.
        return _read_rules(self.get_parameters())

    def new_initial_state(self) -> BuraState:
        return BuraState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _most_deals(self.rules) * len(self.rules.pack)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        # Asked for its default observer, OpenSpiel's C++ passes the parameters alone.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"python_bura's observations take no parameters, not {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("python_bura observes only as one player does: public and own cards")
        return Observer(self.rules, kind.perfect_recall)


def _read_rules(params: dict[str, Any]) -> Rules:
    chosen = {key: value for key, value in params.items() if value != _DEFAULTS.get(key)}
    game = chosen.pop("game", STANDARD.name)
    return Rules.parse(" ".join((game, *(f"{key}={value}" for key, value in chosen.items()))))


def _parameters(rules: Rules) -> dict[str, Any]:
    """A single deal of `standard` keeps the one parameter that saved games name it by."""
    if rules.is_classic:
        return {"bura_wins": rules.bura_wins}
    return {"game": rules.name, **rules.options}


def _most_deals(rules: Rules) -> int:
    return 1 if rules.to == 1 else MOST_DEALS
