"""What an agent sees: a row of zeros and ones, made from one seat's sight alone.

The adapters run this as plain Python, and the batched environment compiles the same source.
"""

from functools import cache
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import ALL_CARDS, PACK_SIZE, RANKS, lowest, lowest_index, points, suit_of
from bura.kernel.compilable import inlined
from bura.kernel.deck import dealt
from bura.kernel.game import NOBODY, Game, to_game
from bura.kernel.sight import Sight, Tally, holder_of, known_points, tally, to_sight
from bura.kernel.standing import actor
from bura.rules import Rules, Suit, View
from bura.rules.house import STANDARD
from bura.rules.presets import LONGEST_MATCH
from bura.rules.raising import HIGHEST_VALUE

Shapes = dict[str, tuple[int, ...]]

_FACE = RANKS + len(Suit) + 1  # a flag for each rank, one for each suit, and one for a trump
_MAJORITY = points(ALL_CARDS) // 2 + 1


@inlined
def _winning_points(game: Game) -> int:
    return game.target if game.has_claim or game.ends_at_target else _MAJORITY


@inlined
def _most_unseen(game: Game) -> int:
    """All that the other seats ever hold."""
    return game.pack_size - game.pack_size // game.seats


def parts_of(game: Game) -> Shapes:
    """Those of a two-seat deal come first, and the rest only where the rules need them."""
    cards, amount, unseen = (PACK_SIZE,), (_winning_points(game),), (_most_unseen(game),)
    parts: Shapes = {
        "seat": (game.seats,),
        "my_turn": (1,),
        "hand": (game.hand_size, _FACE),
        "table": (game.hand_size, _FACE),
        "trump_card": (_FACE,),
        "returned": cards,
        "my_pile": cards,
        "their_pile": cards,
        "my_discards": cards,
        "my_points": amount,
        "their_points": amount,
        "my_unseen": unseen,
        "stock": (game.pack_size - dealt(game),),
    }
    if game.seats > 2:
        parts |= {"their_unseen": unseen, "holder": (game.seats,), "played": (game.seats,)}
        parts |= {"trick": (game.seats, PACK_SIZE)}
    if game.sides > 2:
        parts |= {"third_pile": cards, "third_discards": cards}
        parts |= {"third_points": amount, "third_unseen": unseen}
    if game.to > 1:
        parts |= {"to_go": (game.sides, LONGEST_MATCH), "value": (HIGHEST_VALUE,)}
    if game.raises:
        parts |= {"raiser": (game.seats,), "offered": (1,), "crawford": (1,)}
    return parts


def observation_size(rules: Rules) -> int:
    """How many numbers an observation has under those rules."""
    return _size(to_game(rules))


@cache
def _size(game: Game) -> int:
    return sum(map(prod, parts_of(game).values()))


OBSERVATION_SIZE = observation_size(STANDARD)


def observe(view: View) -> NDArray[np.int8]:
    """The observation that every environment gives for this view."""
    sight = to_sight(view)
    row = np.zeros(_size(sight.game), np.int8)
    write_observation(sight, row)
    return row


def split_observation(
    observations: NDArray[Any], rules: Rules = STANDARD
) -> dict[str, NDArray[Any]]:
    """The named parts of one observation, or of many. They share its memory."""
    if observations.shape[-1:] != (size := observation_size(rules),):
        raise ValueError(
            f"an observation of '{rules}' has {size} numbers, but the shape given is "
            f"{observations.shape}: give the rules that it was made under"
        )
    return split_parts(observations, parts_of(to_game(rules)))


def split_parts(rows: NDArray[Any], shapes: Shapes) -> dict[str, NDArray[Any]]:
    ends = accumulate(map(prod, shapes.values()))
    return {
        name: rows[..., end - prod(shape) : end].reshape(*rows.shape[:-1], *shape)
        for (name, shape), end in zip(shapes.items(), ends, strict=True)
    }


@inlined
def write_observation(sight: Sight, out: Any) -> None:
    """Set the ones in a row of zeros, in the order of `parts_of`."""
    game, known = sight.game, tally(sight)
    at = _write_deal(sight, known, out)
    if game.seats > 2:
        at = _write_other_seats(sight, known, out, at)
    if game.to > 1:
        _write_match(sight, out, at)


@inlined
def _write_deal(sight: Sight, known: Tally, out: Any) -> int:
    game, trumps, mine, theirs = sight.game, suit_of(sight.trump_card), known.mine, known.theirs
    at = _one_of(out, 0, -sight.standing.leader % game.seats, game.seats)
    out[at] = sight.turn != NOBODY and actor(game, sight.standing, sight.turn) == 0
    at = _faces(out, at + 1, sight.hand, trumps, game.hand_size)
    at = _faces(out, at, sight.table, trumps, game.hand_size)
    at = _faces(out, at, sight.trump_card, trumps, 1)
    at = _cards(out, at, sight.trick.returned)
    at = _cards(out, at, mine.face_up | mine.known_down)
    at = _cards(out, at, theirs.face_up)
    at = _cards(out, at, theirs.known_down)
    at = _amount(out, at, known_points(mine), _winning_points(game))
    at = _amount(out, at, known_points(theirs), _winning_points(game))
    at = _amount(out, at, mine.unknown, _most_unseen(game))
    return _amount(out, at, sight.stock, game.pack_size - dealt(game))


@inlined
def _write_other_seats(sight: Sight, known: Tally, out: Any, at: int) -> int:
    game, third = sight.game, known.third
    at = _amount(out, at, known.theirs.unknown, _most_unseen(game))
    at = _one_of(out, at, holder_of(sight), game.seats)
    for seat in range(game.seats):
        out[at + seat] = sight.trick.played >> seat & 1
    at += game.seats
    for seat in range(game.seats):
        at = _cards(out, at, sight.trick.parts[seat])
    if game.sides > 2:
        at = _cards(out, at, third.face_up)
        at = _cards(out, at, third.known_down)
        at = _amount(out, at, known_points(third), _winning_points(game))
        at = _amount(out, at, third.unknown, _most_unseen(game))
    return at


@inlined
def _write_match(sight: Sight, out: Any, at: int) -> None:
    game, standing = sight.game, sight.standing
    # What is left to go, and not the score, so that one agent can play matches of any length.
    for side in range(game.sides):
        at = _amount(out, at, game.to - standing.score[side], LONGEST_MATCH)
    at = _amount(out, at, standing.value, HIGHEST_VALUE)
    if game.raises:
        at = _one_of(out, at, standing.raiser, game.seats)
        out[at], out[at + 1] = standing.is_offered, standing.is_crawford


@inlined
def _one_of(out: Any, at: int, seat: int, seats: int) -> int:
    if seat != NOBODY:
        out[at + seat] = 1
    return at + seats


@inlined
def _faces(out: Any, at: int, cards: int, trumps: int, rows: int) -> int:
    end = at + rows * _FACE
    while cards:
        suit, rank = divmod(lowest_index(cards), RANKS)
        out[at + rank] = out[at + RANKS + suit] = 1
        out[at + _FACE - 1] = lowest(cards) & trumps != 0
        at, cards = at + _FACE, cards & cards - 1
    return end


@inlined
def _cards(out: Any, at: int, cards: int) -> int:
    while cards:
        out[at + lowest_index(cards)] = 1
        cards &= cards - 1
    return at + PACK_SIZE


@inlined
def _amount(out: Any, at: int, amount: int, most: int) -> int:
    out[at : at + min(amount, most)] = 1
    return at + most
