"""The features that come from the order of play: what was not beaten, not led, and kept.

A trick leaves only part of a hand in place, so what an old trick says about a hand counts by the
share of that hand that is likely to be left.
"""

from typing import Any

from bura.bots.v2.suits import TRUMPS, Order, renamed, slot_of
from bura.kernel.bits import (
    PACK_SIZE,
    RANKS,
    beaters_of,
    count,
    lowest,
    lowest_index,
    points,
    rank_of,
    strongest,
    suit_of,
)
from bura.kernel.compilable import compilable, inlined
from bura.kernel.deck import dealt
from bura.kernel.encoding import ONE, flag, one_of, share
from bura.kernel.sight import Sight, side_of, trick_at

_RECENT_TRICKS = 3  # the present one among them
_TRICK_FEATURES, _PART_FEATURES, _HABIT_FEATURES, _GIFT_FEATURES = 6, 6, 5, 6
_WHOLE = 16  # the weight of what was seen of a hand that is still whole


@compilable
def write_recall(out: Any, at: int, sight: Sight, unseen: int, order: Order) -> int:
    game = sight.game
    for age in range(_RECENT_TRICKS):
        if age <= len(sight.tricks):
            _write_trick(out, at, sight, trick_at(sight, len(sight.tricks) - age), order)
        at += _TRICK_FEATURES + _PART_FEATURES * game.seats
    at = _write_inferences(out, at, sight, renamed(unseen, order), order)
    at = at if game.ends_at_target else _write_gifts(out, at, sight)
    for seat in range(game.seats):
        at = _write_style(out, at, sight, seat)
    return at


@compilable
def _write_trick(out: Any, at: int, sight: Sight, trick: Any, order: Order) -> None:
    if not trick.played:
        return
    lead = renamed(trick.lead, order)
    at = one_of(out, at, lowest_index(lead) // RANKS, 4)
    at = share(out, at, count(lead) - 1, 2)
    at = flag(out, at, trick.returned)
    for seat in range(sight.game.seats):
        part, contends = renamed(trick.parts[seat], order), trick.contenders >> seat & 1
        at = flag(out, at, trick.leader == seat)
        at = flag(out, at, contends and trick.leader != seat)
        at = flag(out, at, trick.played >> seat & 1 and not contends)
        at = share(out, at, points(part), 10)
        at = share(out, at, count(part & TRUMPS), 1)
        at = share(out, at, rank_of(strongest(part, TRUMPS)) + 1 if part else 0, RANKS)


@compilable
def _write_inferences(out: Any, at: int, sight: Sight, unseen: int, order: Order) -> int:
    """Each seat's habits, the evidence that I lack each of my cards, and that others lack any."""
    game, hand, left = sight.game, renamed(sight.hand, order), _WHOLE
    mine = at + _HABIT_FEATURES * game.seats
    theirs = mine + game.hand_size
    stock = game.pack_size - dealt(game)  # below 0, once more was played than could be drawn
    for taken in sight.tricks:
        stock -= game.seats * count(taken.lead)
    for age in range(len(sight.tricks) + 1):
        trick = trick_at(sight, len(sight.tricks) - age)
        if age:
            stock += game.seats * count(trick.lead)
            drawn = min(count(trick.lead), max(stock, 0) // game.seats)
            left = left * (game.hand_size - drawn) // game.hand_size
        table, holder = 0, trick.leader
        for step in range(count(trick.played) if left else 0):
            seat = trick.leader + step - (game.seats if trick.leader + step >= game.seats else 0)
            part, contends = renamed(trick.parts[seat], order), trick.contenders >> seat & 1
            is_helping = step > 0 and side_of(game, holder) == side_of(game, seat)
            passed = 0 if is_helping else _passed_over(table, part, contends)
            weight = left * (3 if points(table) >= 10 and not contends else 2) // 2
            cards = passed & (unseen if seat else hand)
            while cards:
                place = theirs + PACK_SIZE * (seat - 1) + lowest_index(cards)
                _add(out, place if seat else mine + slot_of(lowest(cards), hand), weight)
                cards &= cards - 1
            _add_habits(out, at + _HABIT_FEATURES * seat, table, part, contends, is_helping, left)
            table, holder = (part, seat) if contends else (table, holder)
    return theirs + PACK_SIZE * (game.seats - 1)


@inlined
def _passed_over(table: int, part: int, contends: int) -> int:
    """The cards that a player would likely have used, had they held them."""
    if not table:
        return suit_of(part) & ~TRUMPS
    if not contends:
        return beaters_of(strongest(table, TRUMPS), TRUMPS)
    return beaters_of(lowest(table), TRUMPS) & ~TRUMPS if part & TRUMPS else 0


@inlined
def _add_habits(
    out: Any, at: int, table: int, part: int, contends: int, is_helping: bool, left: int
) -> None:
    """Shedding cheap cards improves a hand, and letting a rich trick go suggests no trump."""
    sheds = not contends or (not table and points(part) < 10)
    declines = not contends and not is_helping and table & TRUMPS == 0
    _add(out, at, left * max(count(table), count(part)) if sheds and not is_helping else 0)
    _add(out, at + 1, left * points(table) // 8 if declines else 0)
    _add(out, at + 2, left * count(part & TRUMPS))
    _add(out, at + 3, left * points(part) // 4 if not contends and not is_helping else 0)
    _add(out, at + 4, left * points(part) // 8 if is_helping else 0)


@compilable
def _write_gifts(out: Any, at: int, sight: Sight) -> int:
    """The face-down cards in each pile. The more that had to go at once, the less choice there was.

    They are counted by the size of their trick, and apart for those that a partner may have chosen.
    """
    game = sight.game
    for trick in sight.tricks:
        first, size = at + _GIFT_FEATURES * side_of(game, trick.taker), count(trick.lead)
        for seat in range(game.seats):
            hidden = size - count(trick.parts[seat])
            if hidden and side_of(game, seat) == side_of(game, trick.taker):
                is_later = (seat - trick.leader) % game.seats > (
                    trick.taker - trick.leader
                ) % game.seats
                _add(out, first + 4 + is_later, hidden * ONE // 2)
            elif hidden:
                _add(
                    out,
                    first + (3 if size == game.hand_size else min(size, 3) - 1),
                    hidden * ONE // 2,
                )
    return at + _GIFT_FEATURES * game.sides


@compilable
def _write_style(out: Any, at: int, sight: Sight, seat: int) -> int:
    """How the seat has played in the whole deal, which tells the careless from the careful."""
    trumps = suit_of(sight.trump_card)
    singles = groups = rich_leads = trump_leads = beats = wasted = discards = gifts = 0
    for index in range(len(sight.tricks) + 1):
        trick = trick_at(sight, index)
        part, is_poor = trick.parts[seat], points(trick.lead) < 5
        if trick.leader == seat:
            singles, groups = singles + (count(part) == 1), groups + (count(part) > 1)
            rich_leads += count(part) == 1 and points(part) >= 10
            trump_leads += count(part) == 1 and part & trumps != 0
        elif trick.contenders >> seat & 1:
            beats, wasted = beats + 1, wasted + (is_poor and part & trumps != 0)
        elif trick.played >> seat & 1:
            discards, gifts = discards + is_poor, gifts + (points(part) > 0)
    for times in (singles, groups, rich_leads, trump_leads, beats, wasted, discards, gifts):
        at = share(out, at, times, 2)
    return at


@inlined
def _add(out: Any, at: int, amount: int) -> None:
    out[at] = min(out[at] + amount, 255)
