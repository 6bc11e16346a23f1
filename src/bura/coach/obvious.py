"""What a sensible beginner plays. A puzzle's answer must be something else."""

from dataclasses import replace

from bura import bots
from bura.coach.estimates import CLAIM_ACTION
from bura.kernel.claims import claim_chance
from bura.rules import Action, ActionKind, Rules, View
from bura.rules.actions import CALLS
from bura.rules.cards import total_points
from bura.rules.raising import ACCEPT, FOLD, RAISE

_TEMPTING_CLAIM = 0.75


def obvious_action(view: View) -> Action:
    """They claim when three in four ways to fill their face-down cards are enough. They beat when
    they can, but spend a trump only on a lead with points. Otherwise they play as `steady` does.
    """
    if call := _obvious_call(view):
        return call
    if CLAIM_ACTION in view.legal and claim_chance(view) >= _TEMPTING_CLAIM:
        return CLAIM_ACTION
    plays = [action for action in view.legal if action.kind not in CALLS]
    spared = () if total_points(view.table) else (view.trump_card.suit,)
    thrifty = [
        action
        for action in plays
        if action != CLAIM_ACTION and all(card.suit not in spared for card in action.cards)
    ]
    is_partners = view.holder is not None and view.rules.side_of(view.holder) == view.side
    beats = [action for action in thrifty if action.kind is ActionKind.BEAT and not is_partners]
    return bots.get("steady@1").choose(replace(view, legal=(*(beats or thrifty or plays),)), 0)


def tempting_lead(rules: Rules) -> int:
    """So far ahead in face-up points they raise, and so far behind they fold."""
    return rules.target // 3


def _obvious_call(view: View) -> Action | None:
    if not view.rules.raises:
        return None
    other = (view.side + 1) % view.rules.sides
    lead, enough = view.points[view.side] - view.points[other], tempting_lead(view.rules)
    if not view.offer:
        return RAISE if lead >= enough and RAISE in view.legal else None
    return FOLD if lead <= -enough else ACCEPT
