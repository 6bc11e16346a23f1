"""The game: what OpenSpiel is told of Bura before any card is dealt."""

from functools import cached_property
from typing import Any

import pyspiel

from bura.envs.actions import ACTIONS
from bura.envs.openspiel.observer import Observer
from bura.envs.openspiel.state import BuraState
from bura.kernel.bits import PACK_SIZE
from bura.kernel.scope import require_single_deal
from bura.rules import Rules
from bura.rules.house import STANDARD

_PARAMETERS: dict[str, Any] = {"bura_wins": STANDARD.bura_wins}

GAME_TYPE = pyspiel.GameType(
    short_name="python_bura",
    long_name="Python Bura",
    min_num_players=2,
    max_num_players=2,
    parameter_specification=_PARAMETERS,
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
_GAME_INFO = pyspiel.GameInfo(
    num_players=2,
    num_distinct_actions=ACTIONS,
    max_chance_outcomes=PACK_SIZE,
    max_game_length=PACK_SIZE + 1,  # every card played singly, then a claim or a pass
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
)


class BuraGame(pyspiel.Game):  # type: ignore[misc]
    """Its parameters are the house rules, as in `python_bura(bura_wins=trick)`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _PARAMETERS | (params or {})
        require_single_deal("bura.envs.openspiel", Rules(**params))
        super().__init__(GAME_TYPE, _GAME_INFO, params)

    @cached_property
    def rules(self) -> Rules:
        # Not set in `__init__`, which OpenSpiel skips for a copied or unpickled game.
        return Rules(**self.get_parameters())

    def new_initial_state(self) -> BuraState:
        return BuraState(self)

    def max_chance_nodes_in_history(self) -> int:
        return PACK_SIZE

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        # Asked for its default observer, OpenSpiel's C++ passes the parameters alone.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"python_bura's observations take no parameters, not {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("python_bura observes only as one player does: public and own cards")
        return Observer(kind.perfect_recall)
