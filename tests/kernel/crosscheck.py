"""The kernel against the rules: the same deals in both, compared at every step.

For a long run: python -m tests.kernel.crosscheck 1000000
"""

import random
import sys
from collections import Counter
from functools import cache, lru_cache

import numpy as np

from bura import Deal, Result, Rules
from bura.kernel.bits import PACK_SIZE, points, to_bits
from bura.kernel.deck import from_deck
from bura.kernel.moves import CLAIM, menu_move, menu_size, to_action
from bura.kernel.sight import to_sight
from bura.kernel.state import Side, State
from bura.kernel.tables import (
    DRAWN,
    HAND,
    TABLE,
    Tables,
    deal_cards,
    play_moves,
    shuffle_decks,
    write_half_points,
    write_menus,
)
from bura.rules import Reason

BATCH = 200

_action = cache(to_action)
_bits = lru_cache(1 << 12)(to_bits)


def crosscheck(deals, seed):
    """Play random deals, half under each reading of Bura, and count how they ended."""
    rng, endings, agreed = random.Random(seed), Counter(), set()
    for first in range(0, deals, BATCH):
        endings.update(_check_batch(min(BATCH, deals - first), rng, agreed))
    return endings


def _check_batch(size, rng, agreed):
    tables, rows = Tables.empty(size), np.arange(size)
    tables.bura_ends_deal[::2] = False
    shuffle_decks(tables, rows, np.array([rng.getrandbits(63) for _ in rows]))
    deal_cards(tables, rows)
    readings = Rules(bura_wins="trick"), Rules()
    deals = [Deal.from_deck(from_deck(tables.decks[row]), readings[row % 2]) for row in rows]
    # Some deals claim early and some hardly ever, so that the stock runs out too.
    claim_weights = [rng.choice((0.02, 0.5, 1, 1)) for _ in rows]
    while len(rows := rows[tables.is_playing[rows]]):
        menus, moves = np.empty_like(rows), []
        write_menus(tables, rows, menus)
        states = tables.states[rows].tolist()
        for row, state, menu in zip(rows.tolist(), states, menus.tolist(), strict=True):
            deal, hand = deals[row], state[HAND]
            assert [*state[: TABLE + 1], state[DRAWN]] == _position(deal), deal
            legal = [menu_move(menu, index) for index in range(menu_size(menu))]
            # Legality depends on these alone, and asking the rules is the slow part.
            situation = menu << 74 | hand << 38 | state[TABLE] << 2 | deal._play.trump_card.suit
            if situation not in agreed:
                assert {_action(move, hand) for move in legal} == set(deal.legal_actions()), deal
                agreed.add(situation)
            move = rng.choice(legal)
            while move == CLAIM and rng.random() > claim_weights[row]:
                move = rng.choice(legal)
            deals[row] = deal.play(_action(move, hand))
            moves.append(move)
        play_moves(tables, rows, np.array(moves))
    half_points = np.empty(size, np.int64)
    write_half_points(tables, np.zeros(size, np.int64), half_points)
    for row, deal in enumerate(deals):
        _check_end(tables, row, half_points[row], deal, seat=rng.randrange(2))
    return [(deal.rules.bura_wins, str(deal.result.reason)) for deal in deals]


def _position(deal):
    """Where the rules have every card, in the order of the kernel's fields."""
    play, fields = deal._play, []
    for seat in (deal.turn, 1 - deal.turn):
        face_down = _bits(play.face_down[seat])
        fields += [_bits(play.hands[seat]), _bits(play.piles[seat]) ^ face_down, face_down]
    return [*fields, deal.turn, _bits(play.table), PACK_SIZE - len(play.stock)]


def _check_end(tables, row, half_points, deal, seat):
    fields = tables.states[row].tolist()
    state = State(Side(*fields[:3]), Side(*fields[3:6]), *fields[6:])
    sides = (state.waiter, state.mover) if state.turn else (state.mover, state.waiter)
    totals = tuple(points(side.face_up | side.face_down) for side in sides)
    winner, reason = (1, None, 0)[half_points], list(Reason)[state.ending - 1]
    assert Result(winner, reason, totals) == deal.result, deal
    assert tables.logs[row, seat, : state.tricks].tolist() == to_sight(deal.view(seat)).tricks, deal


if __name__ == "__main__":
    endings = crosscheck(int(sys.argv[1]), seed=1)
    print(f"No difference in {endings.total():,} deals: {dict(sorted(endings.items()))}")
