"""What the person may ask for instead of moving: a hint, the cards, the rules and help."""

from bura import coach
from bura.rules import ActionKind, Suit, View
from bura.rules.cards import format_cards

_HINTED_MOVES = 3
_ALWAYS_HINTED = (ActionKind.CLAIM, ActionKind.RAISE)

_HELP = """\
Type a move's number, or its cards: qs, 10h ah, or just q if you hold one queen.
Cards alone lead, or beat. To discard when you could beat, put d first: d qs.
  claim    end the deal: you win with {target} points or more, and lose with less
  hint     the best moves, and why
  cards    the cards that you have not seen
  rules    the game in a few lines
  quit     resign and leave; the record is saved
  Enter    show the table again"""

_RULES = """\
From low to high the cards are 6 7 8 9 J Q K 10 A. A jack is worth 2 points, a queen 3, a king 4, \
a ten 10 and an ace 11.
Lead one or more cards of one suit. The defender either beats each one, with a higher card of its \
suit or a trump, and takes the trick; or discards as many face down, and the leader takes it \
without seeing them. Both draw, and the taker leads.
On your lead you may claim. With {target} points or more in your pile, face-down cards included, \
you win. With less, you lose.
  Moscow   three aces win at once
  Bura     three trumps take the other's hand, and win the {bura_wins}
  Molodka  three of a plain suit may send a lead back, or claim out of turn"""

_RAISING = """\
On your turn you may raise: that offers to play the deal for one more point of the match, up to 6. \
The other player may accept, raise again, or fold and give up what the deal was worth."""


def advise(command: str, view: View) -> str:
    if command == "hint":
        return _hint(view)
    if command == "cards":
        return _unseen_cards(view)
    text = _RULES if command == "rules" else _HELP
    if view.rules.raises:
        text += f"\n{_RAISING}"
    return text.format(target=view.rules.target, bura_wins=view.rules.bura_wins)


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
    lines = ["In the stock, in the other hand, or face down in your pile:"]
    for suit in Suit:
        cards = format_cards(card for card in unseen if card.suit is suit) or "none"
        lines.append(f"  {suit.name.lower():<10}{cards}")
    if known := [card for card in places if places[card] is coach.Place.THEIR_HAND]:
        lines.append(f"Seen going into the other hand: {format_cards(known)}")
    return "\n".join(lines)
