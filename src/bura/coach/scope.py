"""What the coach knows: the cards of `standard`, a deal at a time. It does not judge raises."""

from bura.rules import Rules, UnsupportedRules, View


def require_known(rules: Rules) -> None:
    if not rules.has_standard_deals:
        raise UnsupportedRules("the coach", rules)


def cards_of(view: View) -> View:
    require_known(view.rules)
    return view.as_single_deal()
