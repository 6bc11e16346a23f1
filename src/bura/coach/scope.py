"""Who judges what. A single deal of `standard` keeps its first judge, and so its reviews."""

from bura.bots.v2.model import Model
from bura.bots.v2.shipped import model_for
from bura.kernel.sight import Sight, to_sight
from bura.rules import Rules, View

JUDGE = "champion@1"
MATCH_JUDGE = "champion@2"


def match_model(rules: Rules) -> Model:
    """Raises `UnsupportedRules` for a game that no model has learned."""
    return model_for(rules, "the coach")


def require_known(rules: Rules) -> None:
    if not rules.has_standard_deals:
        match_model(rules)


def known_sight(view: View) -> Sight:
    require_known(view.rules)
    return to_sight(view)
