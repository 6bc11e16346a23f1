"""The features that come from the order of play: what was not beaten, not led, and kept.

A trick of n cards leaves (3 - n) / 3 of a hand in place, so what an old trick says about a hand
counts by the share of that hand that is likely to be left.
"""

from typing import Any

from bura.bots.v1.terms import HAND_SIZE, answer_to, i_led, i_took, is_face_up, split
from bura.kernel.bits import (
    RANKS,
    beaters_of,
    count,
    highest,
    lowest,
    lowest_index,
    points,
    rank_of,
    suit_of,
)
from bura.kernel.compilable import compilable
from bura.kernel.encoding import ONE, flag, one_of, share
from bura.kernel.sight import Sight, Tally

RECALL_FEATURES = 128

_RECENT_TRICKS = 3
_TRICK_FEATURES = 18
_WHOLE = 81  # a whole hand, in a unit that divides by three a few times


@compilable
def write_recall(
    out: Any,
    at: int,
    sight: Sight,
    known: Tally,
    hand: tuple[int, int, int],
    suits: tuple[int, int, int, int],
) -> int:
    at = _write_unlikely_cards(out, at, sight, known, suits)
    at = _write_what_they_infer(out, at, sight, hand)
    for age in range(_RECENT_TRICKS):
        at = _write_trick(out, at, sight, len(sight.tricks) - 1 - age, suits)
    for size in range(1, HAND_SIZE + 1):
        at = _write_discards(out, at, sight, size)
    at = _write_hoarding(out, at, sight, False)
    return _write_hoarding(out, at, sight, True)


@compilable
def _passed_over(trick: Any, by_me: bool, trumps: int) -> int:
    """The cards that this player would likely have used in the trick, had they held them."""
    if i_led(trick) == by_me:
        return suit_of(trick.lead) & ~trumps
    if not is_face_up(trick):
        return beaters_of(highest(trick.lead), trumps)
    if answer_to(trick) & trumps:
        return beaters_of(lowest(trick.lead), trumps) & ~trumps
    return 0


@compilable
def _weight(trick: Any, by_me: bool, left: int) -> int:
    """Declining a rich trick says more than declining a poor one, or than a choice of lead."""
    is_rich_discard = i_led(trick) != by_me and not is_face_up(trick) and points(trick.lead) >= 10
    return ONE * left * (3 if is_rich_discard else 2) // _WHOLE


@compilable
def _left_after(trick: Any, left: int) -> int:
    return left * (HAND_SIZE - count(trick.lead)) // HAND_SIZE


@compilable
def _write_unlikely_cards(
    out: Any, at: int, sight: Sight, known: Tally, suits: tuple[int, int, int, int]
) -> int:
    """For each unseen card, the evidence that they do not hold it."""
    trumps, cards = suit_of(sight.trump_card), len(suits) * RANKS
    for place in range(at, at + cards):
        out[place] = 0
    left = _WHOLE
    for index in range(len(sight.tricks) - 1, -1, -1):
        trick = sight.tricks[index]
        left = _left_after(trick, left)
        if left == 0:
            break
        unlikely, weight = (
            known.unseen & _passed_over(trick, False, trumps),
            _weight(trick, False, left),
        )
        for suit, start in enumerate(suits):
            for rank in range(RANKS):
                if unlikely >> start + rank & 1:
                    out[at + suit * RANKS + rank] += weight
    return at + cards


@compilable
def _write_what_they_infer(out: Any, at: int, sight: Sight, hand: tuple[int, int, int]) -> int:
    """For each of my cards, their evidence that I do not hold it."""
    trumps = suit_of(sight.trump_card)
    for card in hand:
        left, evidence = _WHOLE, 0
        for index in range(len(sight.tricks) - 1, -1, -1):
            trick = sight.tricks[index]
            left = _left_after(trick, left)
            if card & _passed_over(trick, True, trumps):
                evidence += _weight(trick, True, left)
        at = share(out, at, evidence, ONE)
    return at


@compilable
def _write_trick(
    out: Any, at: int, sight: Sight, index: int, suits: tuple[int, int, int, int]
) -> int:
    if index < 0:
        return one_of(out, at, -1, _TRICK_FEATURES)
    trick, trumps = sight.tricks[index], suit_of(sight.trump_card)
    theirs = answer_to(trick) if i_led(trick) else trick.lead
    mine = trick.lead if i_led(trick) else answer_to(trick)
    at = one_of(out, at, 2 * i_led(trick) + is_face_up(trick), 4)
    at = one_of(out, at, count(trick.lead) - 2, 2)
    for start in suits:
        at = flag(out, at, lowest_index(suit_of(trick.lead)) == start)
    at = share(out, at, rank_of(highest(trick.lead)), RANKS - 1)
    at = share(out, at, points(theirs), 10)
    at = flag(out, at, theirs != 0 and points(theirs) == 0)
    at = share(out, at, count(theirs & trumps), 1)
    at = share(out, at, rank_of(lowest(theirs)) + 1 if theirs else 0, RANKS)
    at = share(out, at, points(mine), 10)
    at = share(out, at, count(mine & trumps), 1)
    return flag(out, at, trick.returned)


@compilable
def _write_discards(out: Any, at: int, sight: Sight, size: int) -> int:
    """Sums over the discards of this size, which hint at what lies face down in each pile.

    A discard is cheap when there was a choice, and cheaper still if a cheap card was kept.
    """
    trumps = suit_of(sight.trump_card)
    taken = given = on_trumps = beatable = hoarded = kept_cheap = kept_dear = late = given_hoard = 0
    their_hoard = my_hoard = my_points = 0
    for index, trick in enumerate(sight.tricks):
        if count(trick.lead) == size and not is_face_up(trick) and i_took(trick):
            shown = _next_shown(sight, index)
            taken += 1
            on_trumps += trick.lead & trumps != 0
            beatable += RANKS - 1 - rank_of(highest(trick.lead))
            hoarded += their_hoard
            late += my_points + points(trick.lead)
            for card in split(shown & ~trumps):
                kept_cheap += card != 0 and points(card) == 0
                kept_dear += points(card) >= 10
        elif count(trick.lead) == size and not is_face_up(trick):
            given += 1
            given_hoard += my_hoard
        my_points += points(trick.lead) if i_took(trick) else 0
        their_hoard = _hoard_after(trick, False, their_hoard)
        my_hoard = _hoard_after(trick, True, my_hoard)
    at = share(out, at, taken, 1)
    at = share(out, at, on_trumps, 1)
    at = share(out, at, beatable, RANKS - 1)
    at = share(out, at, hoarded, _WHOLE)
    at = share(out, at, late, 20)
    at = share(out, at, kept_cheap, 1)
    at = share(out, at, kept_dear, 1)
    at = share(out, at, given, 1)
    return share(out, at, given_hoard, _WHOLE)


@compilable
def _next_shown(sight: Sight, index: int) -> int:
    """The cards that they played face up in the trick after this one."""
    if index + 1 == len(sight.tricks):
        return sight.table
    trick = sight.tricks[index + 1]
    return int(answer_to(trick) if i_led(trick) else trick.lead)


@compilable
def _hoard_after(trick: Any, by_me: bool, hoard: int) -> int:
    """A measure of how far a player has sifted their hand by shedding its cheap cards."""
    shed = i_led(trick) != by_me and not is_face_up(trick)
    shed = shed or (i_led(trick) == by_me and points(trick.lead) < 10)
    return _left_after(trick, hoard + (_WHOLE if shed else 0))


@compilable
def _write_hoarding(out: Any, at: int, sight: Sight, by_me: bool) -> int:
    """How sifted the player's hand is, and how lately they showed no trump and no want of one."""
    trumps = suit_of(sight.trump_card)
    hoard = no_trump = spent_trumps = waited = 0
    for trick in sight.tricks:
        is_leader = i_led(trick) == by_me
        shown = trick.lead if is_leader else answer_to(trick) if is_face_up(trick) else 0
        declined = not is_leader and not is_face_up(trick) and trick.lead & trumps == 0
        hoard = _hoard_after(trick, by_me, hoard)
        no_trump = _left_after(trick, no_trump + (_WHOLE * points(trick.lead) if declined else 0))
        spent_trumps = _left_after(trick, spent_trumps + _WHOLE * count(shown & trumps))
        waited = waited + 1 if is_leader else 0
    at = share(out, at, hoard, _WHOLE)
    at = share(out, at, no_trump, 6 * _WHOLE)
    at = share(out, at, spent_trumps, _WHOLE)
    return share(out, at, waited, 3)
