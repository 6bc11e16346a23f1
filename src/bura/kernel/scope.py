"""The rules that the kernel is written for. Any others are refused, never guessed at."""

from bura.rules import Rules, UnsupportedRules

KERNEL = "the kernel"


def require_single_deal(who: str, rules: Rules) -> Rules:
    """For whatever plays whole games: it knows neither a score nor a raise."""
    if not rules.is_classic:
        raise UnsupportedRules(who, rules)
    return rules


def require_standard_deals(who: str, rules: Rules) -> None:
    """For whatever looks only at the cards, which are the same in a match."""
    if not rules.has_standard_deals:
        raise UnsupportedRules(who, rules)
