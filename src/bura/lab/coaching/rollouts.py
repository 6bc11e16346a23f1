"""A slow second opinion on a view: play every action out, in many deals that give that view.

1. Draw deals evenly from all that agree with the view.
2. Replay each, and keep it only if the bot, in the other seat, plays what was really played.
3. Try every action in each deal that is left, and let the bot play both seats to the end.

In step 3 each seat still sees only its own view, so nobody claims on cards that lie face down.
"""

from typing import Any, NamedTuple

import numpy as np

from bura.bots.v1.network import Floats
from bura.kernel.bits import HAND_SIZE, Ints, split, to_bits
from bura.kernel.chance import random_bits
from bura.kernel.compiler import compiled
from bura.kernel.deck import DEALT, DECK_LENGTH, accumulate
from bura.kernel.moves import BEAT, DISCARD, LEAD, MOLODKA, slots_of, to_move
from bura.kernel.sight import MOST_TRICKS, Sight, for_compiled_code, tally, unfinished_sight
from bura.kernel.tables import Tables, deal_cards, play_moves, state_at
from bura.kernel.worlds import World, sample_state
from bura.lab.coaching.games import mean_margin, new_keys, scores, self_play, take
from bura.lab.players import Player
from bura.rules import EventKind, View

_TRIES_PER_BATCH = 1024
_MOVES = {EventKind.LEAD: LEAD, EventKind.BEAT: BEAT, EventKind.DISCARD: DISCARD}


class _Step(NamedTuple):
    """An action so far, as the seat saw it."""

    seat: int
    kind: int
    cards: int


def roll_out(
    view: View, player: Player, worlds: int, rng: np.random.Generator, tries_per_world: int
) -> Floats | None:
    """The seat's score in each deal (a row) after each of its legal actions (a column).

    None if the other seat's play was so unlike the bot's that too few deals were kept. A Bura
    that does not end the deal is not replayed, so the rules must be the standard ones.
    """
    kept = _likely_worlds(view, player, worlds, rng, tries_per_world)
    if kept is None:
        return None
    moves = [to_move(action, to_bits(view.hand)) for action in view.legal]
    tables = take(kept, np.repeat(np.arange(worlds), len(moves)))
    play_moves(tables, np.arange(worlds * len(moves)), np.tile(moves, worlds))
    # A deal's actions share their seed, so that less of their difference is chance.
    for _ in self_play(tables, player, np.repeat(new_keys(rng, worlds), len(moves))):
        pass
    return scores(tables, view.seat).reshape(worlds, len(moves))


def gaps_to(column: int, results: Floats) -> tuple[Floats, Floats]:
    """How much better one action did than each, and the 95% margins of that."""
    gaps = results[:, [column]] - results
    return gaps.mean(axis=0), mean_margin(gaps)


def _likely_worlds(
    view: View, player: Player, worlds: int, rng: np.random.Generator, tries_per_world: int
) -> Tables | None:
    sight, own_cards, steps = for_compiled_code(unfinished_sight(view)), *_story(view)
    tables = Tables.empty(_TRIES_PER_BATCH)
    parts = np.zeros((_TRIES_PER_BATCH, MOST_TRICKS), np.int64)
    batches: list[Tables] = []
    found = 0
    while found < worlds:
        if len(batches) * _TRIES_PER_BATCH > (found + 8) * tries_per_world:
            return None
        rows = np.arange(_TRIES_PER_BATCH)
        _draw_decks(sight, own_cards, World.empty(), int(rng.integers(1 << 63)), tables, parts)
        deal_cards(tables, rows)
        for step in steps:
            moves = np.empty_like(rows)
            _write_moves(tables, rows, step, parts, moves)
            if step.seat != view.seat:
                agrees = player.moves(tables, rows, new_keys(rng, len(rows))) == moves
                rows, moves = rows[agrees], moves[agrees]
            play_moves(tables, rows, moves)
        batches.append(take(tables, rows))
        found += len(rows)
    return Tables(*(np.concatenate(column)[:worlds] for column in zip(*batches, strict=True)))


def _story(view: View) -> tuple[Ints, list[_Step]]:
    """The seat's own cards at their places in the deck, and the actions so far."""
    own_cards, steps, place = np.zeros(DECK_LENGTH, np.int64), [], 2 + DEALT
    for kind, seat, cards in view.history:
        bits = to_bits(cards)
        if kind is EventKind.DEAL and seat == view.seat:
            own_cards[2 + seat : 2 + 2 * HAND_SIZE : 2] = split(bits)
        elif kind is EventKind.DRAW:
            own_cards[place], place = bits, place + 1
        elif kind is EventKind.MOLODKA:
            steps.append(_Step(seat, MOLODKA, 0))
        elif kind in _MOVES:
            steps.append(_Step(seat, _MOVES[kind], bits))
    return own_cards, steps


@compiled
def _draw_decks(
    sight: Sight, own_cards: Ints, world: World, key: int, tables: Tables, parts: Any
) -> None:
    known = tally(sight)
    for row, deck in enumerate(tables.decks):
        sample_state(sight, known, world, random_bits(key, row))
        for place in range(DECK_LENGTH):
            deck[place] = world.deck[place] | own_cards[place]
        accumulate(deck)
        for trick in range(MOST_TRICKS):
            parts[row, trick] = world.parts[trick]


@compiled
def _write_moves(tables: Tables, rows: Ints, step: _Step, parts: Any, moves: Ints) -> None:
    for i, row in enumerate(rows):
        state = state_at(tables, row)
        is_unseen = step.kind == DISCARD and step.cards == 0
        cards = parts[row, state.tricks] if is_unseen else step.cards
        moves[i] = step.kind + slots_of(cards, split(state.mover.hand))
