"""Solving a deal. Once the stock is gone, two seats with open discards know each other's hands.

Every result there is better for more points, so it is enough to find how many best play takes.
"""

from functools import lru_cache
from itertools import combinations

from bura.bots.v2.score import HALF
from bura.kernel.bits import can_beat, count, is_one_suit, points, suit_of, to_bits, to_cards
from bura.kernel.game import Game
from bura.kernel.moves import BEAT, CALL, MOLODKA, cards_of, menu_move, menu_size
from bura.kernel.sight import Sight, menu_of, tally


def may_be_solved(game: Game) -> bool:
    return game.seats == 2 and not game.hides_discards and not game.has_claim


def solve(sight: Sight) -> dict[int, int] | None:
    """My pile's points at the end, after each legal move and then best play on both sides.

    A call changes no card, so it has the points of the position. None if that is not yet known.
    """
    game = sight.game
    if sight.stock or not may_be_solved(game):
        return None
    known, trumps, table = tally(sight), suit_of(sight.trump_card), sight.table
    if game.scores_penalties and not (known.mine.face_up and known.theirs.face_up):
        return None  # even a trick of no points would then matter
    mine, had = sight.hand, points(known.mine.face_up)
    theirs = game.pack & ~(known.mine.face_up | known.theirs.face_up | mine | table)
    hands = (mine, theirs) if sight.turn == 0 else (theirs, mine)
    ending = _Ending(trumps, game.hand_size)
    for_mover = ending.answering(*hands, table) if table else ending.leading(*hands)
    position = for_mover if sight.turn == 0 else points(mine | theirs | table) - for_mover
    menu, totals = menu_of(sight), {}
    for move in (menu_move(menu, index) for index in range(menu_size(menu))):
        cards = cards_of(move, mine, game.hand_size)
        if move >= CALL:
            totals[move] = had + position
        elif move == MOLODKA or not table:
            totals[move] = had + ending.after_lead(mine, theirs | table, cards or mine)
        else:
            totals[move] = had + ending.after_answer(mine, theirs, table, cards, bool(move & BEAT))
    return totals


def margin_of(game: Game, total: int) -> int:
    """What a pile of those points gains on the other, in steps of the score."""
    if total == HALF:
        return 0
    is_rout = game.scores_penalties and min(total, 2 * HALF - total) < game.target
    return (1 + is_rout) * (1 if total > HALF else -1)


class _Ending:
    """Each method gives the points that the seat with `hand` takes of all that are left."""

    def __init__(self, trumps: int, hand_size: int) -> None:
        self._trumps, self._hand_size = trumps, hand_size
        self._known: dict[tuple[int, int], int] = {}

    def leading(self, hand: int, other: int) -> int:
        if (hand, other) not in self._known:
            taken = (self.after_lead(hand, other, lead) for lead in _leads(hand))
            self._known[hand, other] = max(taken, default=0)
        return self._known[hand, other]

    def after_lead(self, hand: int, other: int, lead: int) -> int:
        return _points(hand | other) - self.answering(other, hand ^ lead, lead)

    def answering(self, hand: int, other: int, table: int) -> int:
        best = 0
        for cards in _selections(hand, count(table)):
            best = max(best, self.after_answer(hand, other, table, cards, False))
            if _beats(cards, table, self._trumps):
                best = max(best, self.after_answer(hand, other, table, cards, True))
        if count(table) < count(hand) == self._hand_size and is_one_suit(hand):
            best = max(best, self.after_lead(hand, other | table, hand))
        return best

    def after_answer(self, hand: int, other: int, table: int, cards: int, beats: bool) -> int:
        rest = hand ^ cards
        if beats:
            return _points(table | cards) + self.leading(rest, other)
        return _points(rest | other) - self.leading(other, rest)


_points = lru_cache(1 << 12)(points)
_beats = lru_cache(1 << 12)(can_beat)


@lru_cache(1 << 10)
def _selections(hand: int, size: int) -> tuple[int, ...]:
    return tuple(map(to_bits, combinations(to_cards(hand), size)))


@lru_cache(1 << 10)
def _leads(hand: int) -> tuple[int, ...]:
    selections = (cards for size in range(count(hand)) for cards in _selections(hand, size + 1))
    return tuple(filter(is_one_suit, selections))
