"""The rules and the help, each put together from what this table's rules have."""

from collections.abc import Iterator

from bura.cli.terminal.names import Names, hand_size_in_words, has_partners, listed
from bura.cli.terminal.typed_moves import skips_ranks
from bura.rules import Rank, Rules
from bura.rules.presets import DealEnd
from bura.rules.scoring import PENALTY_WITH_NOTHING, PENALTY_WITH_TARGET, PENALTY_WITH_TRICK

_TYPING = """\
Type a move's number, or its cards: qs, 10h ah, or just q if you hold one queen.
Cards alone lead, or beat. To discard when you could beat, put d first: d qs."""
_SKIPPED = "The numbers skip any rank that you hold: with a seven in hand, 7 is that card."
_CLAIM = "  claim    end the deal: you win with {target} points or more, and lose with less"
_COMMANDS = """\
  hint     the best moves, and why
  cards    the cards that you have not seen
  rules    the game in a few lines
  quit     resign and leave; the record is saved
  Enter    show the table again"""

_GOALS = {
    DealEnd.CLAIM: "Take {target} points in tricks, then claim.",
    DealEnd.REACH: "Be the first to take {target} points in tricks.",
    DealEnd.COUNT: "Take the most points in tricks.",
}
_CARDS = """\
From low to high the cards are {ranks}. A jack is worth 2 points, a queen 3, a king 4, \
a ten 10 and an ace 11."""
_TRICK_OF_TWO = """\
Lead one or more cards of one suit. The defender either beats each one, with a higher card of its \
suit or a trump, and takes the trick; or discards as many {lying}, and the leader takes \
it{unseen}. Both draw, and the taker leads."""
_TRICK_OF_MORE = """\
Lead one or more cards of one suit. Each other player in turn either beats each card that holds \
the trick, with a higher card of its suit or a trump, and then holds it; or discards as many \
{lying}. The last to hold the trick takes it all. Everybody draws, and the taker leads."""
_PARTNERS = """\
You and Partner share a pile and a score, but do not see each other's hands. You may beat \
Partner's cards, or add points to them with a discard."""
_ENDS = {
    DealEnd.CLAIM: (
        "On your lead you may claim. With {target} points or more in your pile, face-down cards "
        "included, you win. With less, you lose."
    ),
    DealEnd.REACH: (
        "Nobody claims. The first pile to reach {target} points wins the deal at once, and equal "
        "piles at the end are a draw."
    ),
    DealEnd.COUNT: "Nobody claims. Every card is played, and the pile with the most points wins.",
}
_PENALTIES = f"""\
A pile with fewer points than the most costs penalties: {PENALTY_WITH_TARGET} if it has {{target}} \
or more, {PENALTY_WITH_TRICK} if it has less, and {PENALTY_WITH_NOTHING} if it has no trick. \
If all piles tie, the next deal's penalties are doubled."""
_FEWEST = "Once anyone has {to} penalties, whoever has the fewest wins the match."
_RAISING = """\
On your turn you may raise: that offers to play the deal for one more point of the match, up to 6. \
The {answerer} may accept, raise again, or fold and give up what the deal was worth."""


def introduction(rules: Rules, names: Names, bot: str) -> Iterator[str]:
    yield _GOALS[rules.preset.deal_end].format(target=rules.target)
    if rules.seats > 2:
        yield f"{bot} plays {listed(names.seats[1:])}, who follow you in that order."
    if has_partners(rules):
        yield "Your side is you and Partner."
    yield "At any turn you can type hint, rules, help or quit."
    if rules.to > 1:
        yield _match_goal(rules)


def help_lines(rules: Rules) -> Iterator[str]:
    yield _TYPING
    if skips_ranks(rules):
        yield _SKIPPED
    if rules.preset.deal_end is DealEnd.CLAIM:
        yield _CLAIM.format(target=rules.target)
    yield _COMMANDS
    if rules.raises:
        yield _raising(rules)


def rule_lines(rules: Rules) -> Iterator[str]:
    ranks = sorted({card.rank for card in rules.pack})
    yield _CARDS.format(ranks=" ".join("10" if rank is Rank.TEN else str(rank) for rank in ranks))
    is_open = rules.discards == "open"
    yield (_TRICK_OF_TWO if rules.seats == 2 else _TRICK_OF_MORE).format(
        lying="face up" if is_open else "face down",
        unseen="" if is_open else " without seeing them",
    )
    if has_partners(rules):
        yield _PARTNERS
    yield _ENDS[rules.preset.deal_end].format(target=rules.target)
    yield from _combinations(rules)
    if rules.preset.scores_penalties and rules.to > 1:
        yield _PENALTIES.format(target=rules.target)
        yield _FEWEST.format(to=rules.to)
    if rules.raises:
        yield _raising(rules)


def _combinations(rules: Rules) -> Iterator[str]:
    preset, size = rules.preset, hand_size_in_words(rules)
    if preset.has_moscow:
        yield "  Moscow   three aces win at once"
    if preset.has_bura:
        hands = "the other's hand" if rules.seats == 2 else "every other hand"
        yield f"  Bura     {size} trumps take {hands}, and win the {rules.bura_wins}"
    suit = "a plain suit" if preset.has_bura else "any one suit"
    instead = "or claim out of turn" if preset.molodka_claims else "and be led instead"
    yield f"  Molodka  {size} of {suit} may send a lead back, {instead}"


def _match_goal(rules: Rules) -> str:
    if rules.preset.scores_penalties:
        return f"Losing a deal costs penalties. {_FEWEST.format(to=rules.to)}"
    return f"The first to score {rules.to} in deals wins the match."


def _raising(rules: Rules) -> str:
    partners = has_partners(rules)
    return _RAISING.format(answerer="next player, for their side," if partners else "other player")
