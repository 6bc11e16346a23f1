"""What the person may ask for instead of moving: a hint, the cards, the rules and help."""

from bura import coach
from bura.cli.terminal.rule_book import help_lines, rule_lines
from bura.rules import ActionKind, Rules, Suit, View
from bura.rules.cards import format_cards

_HINTED_MOVES = 3
_ALWAYS_HINTED = (ActionKind.CLAIM, ActionKind.RAISE)


def advise(command: str, view: View) -> str:
    if command == "hint":
        return _hint(view)
    if command == "cards":
        return _unseen_cards(view)
    return "\n".join(rule_lines(view.rules) if command == "rules" else help_lines(view.rules))


def _hint(view: View) -> str:
    hint = coach.hint(view)
    lines = [f"Best: {hint.best.action}", *(f"  {fact}" for fact in hint.reasons())]
    lines.append(f"Your chance of winning{' the match' if view.rules.to > 1 else ''}:")
    for place, choice in enumerate(hint.choices):
        is_hopeless = choice.facts[0].code is coach.FactCode.CLAIM_IMPOSSIBLE
        is_wanted = choice.action.kind in _ALWAYS_HINTED and not is_hopeless
        if place < _HINTED_MOVES or is_wanted:
            lines.append(f"  {choice.win_chance:.{hint.decimals}%}  {choice.action}")
    return "\n".join(lines)


def _unseen_cards(view: View) -> str:
    places = coach.track(view)
    unseen = [card for card in places if places[card] is coach.Place.UNSEEN]
    lines = [_hiding_places(view.rules)]
    for suit in Suit:
        cards = format_cards(card for card in unseen if card.suit is suit) or "none"
        lines.append(f"  {suit.name.lower():<10}{cards}")
    hands = {
        coach.Place.THEIR_HAND: "the other hand" if view.rules.seats == 2 else "an opponent's hand",
        coach.Place.PARTNER_HAND: "Partner's hand",
    }
    for place, hand in hands.items():
        if known := [card for card in places if places[card] is place]:
            lines.append(f"Seen going into {hand}: {format_cards(known)}")
    return "\n".join(lines)


def _hiding_places(rules: Rules) -> str:
    hand = "the other hand" if rules.seats == 2 else "another hand"
    if rules.discards == "open":
        return f"In the stock or in {hand}:"
    # With two seats, what lies face down in the other pile is the person's own discards.
    pile = "your pile" if rules.seats == 2 else "a pile or this trick"
    return f"In the stock, in {hand}, or face down in {pile}:"
