"""The exact chance that a claim is true, over the worlds that `worlds` draws from.

Bura and Moscow ask only whether a card is a trump and whether it is an ace. So we follow the other
hand through the deal by those sorts of card, count the ways to reach each state, and only at the
end name the cards that are still unseen.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, perm, prod

from bura.kernel.bits import ACES, count, suit_of, to_bits, to_cards
from bura.kernel.deck import dealt
from bura.kernel.game import Game
from bura.kernel.sight import Sight, hand_of, known_points, part_of, tally, unfinished_sight
from bura.rules import UnsupportedRules, View
from bura.rules.play import ACES_IN_MOSCOW

# A sort is the set of the cards that belong to it. The trump card is a sort of its own.
Sorts = tuple[int, ...]
Ways = Counter[tuple[Sorts, Sorts]]  # by their hand, and what they have discarded unseen


def claim_chance(view: View) -> float:
    """The share of the worlds that agree with the view in which this seat has enough to claim.

    Raises `UnsupportedRules` for a game in which nobody claims.
    """
    sight = unfinished_sight(view)
    if not sight.game.has_claim or sight.game.seats != 2:
        raise UnsupportedRules("the chance of a claim", view.rules)
    known = tally(sight)
    needed = sight.game.target - known_points(known.mine)
    if needed <= 0 or known.mine.unknown == 0:
        return float(needed <= 0)
    unplaced = known.unseen | sight.trump_card
    by_discards = Counter[Sorts]()
    for (hand, discards), ways in _follow_their_hand(sight, unplaced).items():
        wanted = Counter(hand + discards)
        namings = prod(perm(count(sort & unplaced), size) for sort, size in wanted.items())
        by_discards[discards] += ways * namings
    true_worlds = sum(
        worlds * _chance_of_enough(discards, unplaced, needed)
        for discards, worlds in by_discards.items()
        if worlds
    )
    return float(true_worlds / by_discards.total())


def _follow_their_hand(sight: Sight, unplaced: int) -> Ways:
    game, trumps, trump_card = sight.game, suit_of(sight.trump_card), sight.trump_card
    groups = (trumps & ACES, trumps & ~ACES, ~trumps & ACES, ~trumps & ~ACES)
    drawable = tuple(filter(None, (group & game.pack & ~trump_card for group in groups)))
    ways, position = Ways({((), ()): 1}), dealt(game)
    for _ in range(game.hand_size):
        ways = _draw(ways, drawable)
    for trick in sight.tricks:
        shown, hidden = part_of(trick, 1)
        ways = _discard(_show(game, ways, shown, trumps), hidden, unplaced)
        end = position + 2 * count(trick.lead)
        for place in range(position + (trick.taker == 0), min(end, game.pack_size), 2):
            ways = _draw(ways, (trump_card,) if place == game.pack_size - 1 else drawable)
        position = end
    return _show(game, ways, hand_of(sight, 1)[0], trumps)


def _draw(ways: Ways, sorts: Sorts) -> Ways:
    after = Ways()
    for (hand, discards), number in ways.items():
        for sort in sorts:
            after[tuple(sorted((*hand, sort))), discards] += number
    return after


def _show(game: Game, ways: Ways, shown: int, trumps: int) -> Ways:
    """Begin a trick: drop the hands that hide a combination, and take the shown cards out."""
    if count(shown) < game.hand_size:
        ways = Ways({key: ways[key] for key in ways if not _is_combination(game, key[0], trumps)})
    for card in (to_bits([card]) for card in to_cards(shown)):
        after = Ways()
        for (hand, discards), number in ways.items():
            for slot, sort in enumerate(hand):
                if sort & card:
                    after[hand[:slot] + hand[slot + 1 :], discards] += number
        ways = after
    return ways


def _is_combination(game: Game, hand: Sorts, trumps: int) -> bool:
    held_trumps, aces = (sum(sort & group != 0 for sort in hand) for group in (trumps, ACES))
    is_bura = game.has_bura and held_trumps == game.hand_size
    return bool(is_bura or (game.has_moscow and aces >= ACES_IN_MOSCOW))


def _discard(ways: Ways, size: int, unplaced: int) -> Ways:
    after = Ways()
    for (hand, discards), number in ways.items():
        for slots in combinations(range(len(hand)), size):
            pile = tuple(sorted(discards + tuple(hand[slot] for slot in slots)))
            if all(pile.count(hand[slot]) <= count(hand[slot] & unplaced) for slot in slots):
                kept = tuple(sort for slot, sort in enumerate(hand) if slot not in slots)
                after[kept, pile] += number
    return after


def _chance_of_enough(discards: Sorts, unplaced: int, needed: int) -> Fraction:
    """The chance that random unseen cards of these sorts are worth that many points."""
    totals, choices = Counter({0: 1}), 1
    for sort, size in Counter(discards).items():
        # by_size[n] counts the totals once n cards of this sort are added.
        by_size = [totals, *(Counter[int]() for _ in range(size))]
        for card in to_cards(sort & unplaced):
            for taken in range(size, 0, -1):
                for total, ways in by_size[taken - 1].items():
                    by_size[taken][min(total + card.points, needed)] += ways
        totals, choices = by_size[size], choices * comb(count(sort & unplaced), size)
    return Fraction(totals[needed], choices)
