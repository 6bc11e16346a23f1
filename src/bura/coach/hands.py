"""Counting the hands that another seat could hold, without listing them."""

from math import comb

from bura.coach.tracker import held_by, unplaced
from bura.kernel.bits import ACES, beaters_of, count, strongest, suit_of
from bura.kernel.sight import Sight, Tally


class PossibleHands:
    """One seat's, as the trick began. Bura and Moscow would have shown themselves."""

    def __init__(self, sight: Sight, known: Tally, seat: int) -> None:
        game, trumps = sight.game, suit_of(sight.trump_card)
        self._trumps, self._pool = trumps, unplaced(sight, known, seat)
        self._held = held_by(sight, seat) | sight.trick.parts[seat]
        self._size = count(sight.hand) - count(self._held)
        sorts = (trumps * game.has_bura, ACES * game.has_moscow)
        is_full = count(sight.hand) == game.hand_size
        self._combinations = [sort for sort in sorts if is_full and not self._held & ~sort]
        self._all = self._beating(0)

    def share_that_beat(self, cards: int) -> float:
        return self._beating(cards) / self._all

    def _beating(self, cards: int) -> int:
        shown = sum(self._ways(cards, self._pool & sort) for sort in self._combinations if sort)
        return self._ways(cards, self._pool) - shown

    def _ways(self, cards: int, pool: int) -> int:
        """A hand beats them if it has a card for the strongest, two for the next, and so on.

        Whatever beats one of them beats all the weaker ones, so each only widens the choice.
        """
        size, ways = self._size, {0: 1}  # by how many cards are chosen so far
        for needed in range(1, count(cards) + 1):
            card = strongest(cards, self._trumps)
            cards, beaters = cards ^ card, beaters_of(card, self._trumps)
            fresh, pool = count(pool & beaters), pool & ~beaters
            ways = {
                chosen: sum(ways[had] * comb(fresh, chosen - had) for had in ways if had <= chosen)
                for chosen in range(max(needed - count(self._held & beaters), 0), size + 1)
            }
        return sum(ways[chosen] * comb(count(pool), size - chosen) for chosen in ways)
