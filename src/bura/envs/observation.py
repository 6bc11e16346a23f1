"""What an agent sees: a row of zeros and ones, made from one seat's sight alone.

The adapters run this as plain Python, and the batched environment compiles the same source.
"""

from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import (
    HAND_SIZE,
    PACK_SIZE,
    RANKS,
    TARGET,
    lowest_index,
    points,
    split,
    suit_of,
)
from bura.kernel.compilable import compilable, inlined
from bura.kernel.scope import require_single_deal
from bura.kernel.sight import MOST_TRICKS, Sight, sure_points, tally, to_sight
from bura.rules import Suit, View

Shapes = dict[str, tuple[int, ...]]

_FACE = RANKS + len(Suit) + 1  # a flag for each rank, one for each suit, and one for a trump
_STOCK = PACK_SIZE - 2 * HAND_SIZE

PARTS: Shapes = {
    "seat": (2,),
    "my_turn": (1,),
    "hand": (HAND_SIZE, _FACE),
    "table": (HAND_SIZE, _FACE),
    "trump_card": (_FACE,),
    "returned": (PACK_SIZE,),
    "my_pile": (PACK_SIZE,),
    "their_pile": (PACK_SIZE,),
    "my_discards": (PACK_SIZE,),
    "my_points": (TARGET,),
    "their_points": (TARGET,),
    "my_unseen": (MOST_TRICKS,),
    "stock": (_STOCK,),
}
OBSERVATION_SIZE = sum(map(prod, PARTS.values()))


def observe(view: View) -> NDArray[np.int8]:
    """The observation that every environment gives for this view."""
    require_single_deal("bura.envs.observe", view.rules)
    row = np.zeros(OBSERVATION_SIZE, np.int8)
    write_observation(to_sight(view), row)
    return row


def split_observation(observations: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The named parts of one observation, or of many. They share its memory."""
    return split_parts(observations, PARTS)


def split_parts(rows: NDArray[Any], shapes: Shapes) -> dict[str, NDArray[Any]]:
    ends = accumulate(map(prod, shapes.values()))
    return {
        name: rows[..., end - prod(shape) : end].reshape(*rows.shape[:-1], *shape)
        for (name, shape), end in zip(shapes.items(), ends, strict=True)
    }


@compilable
def write_observation(sight: Sight, out: Any) -> None:
    """Set the ones in a row of zeros, in the order of `PARTS`."""
    known, trumps = tally(sight), suit_of(sight.trump_card)
    out[sight.seat] = 1
    out[2] = sight.is_my_turn
    at = 3
    for card in split(sight.hand):
        at = _face(out, at, card, trumps)
    for card in split(sight.table):
        at = _face(out, at, card, trumps)
    at = _face(out, at, sight.trump_card, trumps)
    at = _cards(out, at, sight.returned)
    at = _cards(out, at, known.my_face_up | known.my_known)
    at = _cards(out, at, known.their_face_up)
    at = _cards(out, at, known.their_face_down)
    at = _amount(out, at, sure_points(known), TARGET)
    at = _amount(out, at, points(known.their_face_up | known.their_face_down), TARGET)
    at = _amount(out, at, known.my_unknown_count, MOST_TRICKS)
    _amount(out, at, sight.stock, _STOCK)


@inlined
def _face(out: Any, at: int, card: int, trumps: int) -> int:
    if card:
        suit, rank = divmod(lowest_index(card), RANKS)
        out[at + rank] = out[at + RANKS + suit] = 1
        out[at + _FACE - 1] = card & trumps != 0
    return at + _FACE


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
