"""A slow second opinion on a view: play every action out, in many deals that give that view.

1. Draw deals evenly from all that agree with the view.
2. Replay each, and keep it only if the bot, in the other seats, plays what was really played.
3. Try every action in each deal that is left, and let the bot play every seat to the deal's end.
4. Score that by the table of match-winning chances.

In step 3 each seat still sees only its own view, so nobody claims on cards that lie face down.
"""

from typing import Any, NamedTuple

import numpy as np

from bura.bots.network import Floats
from bura.kernel.bits import Ints, to_bits
from bura.kernel.chance import random_bits
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, TOP, accumulate, dealt
from bura.kernel.game import MOST_SEATS
from bura.kernel.moves import BEAT, DISCARD, LEAD, SLOTS, slots_of, to_move
from bura.kernel.sight import Sight, for_compiled_code, tally, unfinished_sight
from bura.kernel.tables import (
    IS_CRAWFORD,
    LEADER,
    NUMBER,
    VALUE,
    Tables,
    deal_cards,
    play_moves,
    state_at,
)
from bura.kernel.witness import MOST_TRICKS
from bura.kernel.worlds import World, sample_state
from bura.lab.coaching.games import joined, mean_margin, new_keys, scores, self_play
from bura.lab.players import Player
from bura.rules import Action, ActionKind, EventKind, View
from bura.rules.events import CALL_EVENTS

_TRIES_PER_BATCH = 1024
_PLAYS = {EventKind.LEAD: LEAD, EventKind.BEAT: BEAT, EventKind.DISCARD: DISCARD}
_KINDS = _PLAYS | {
    kind: to_move(Action(ActionKind(kind)), 0) for kind in (EventKind.MOLODKA, *CALL_EVENTS)
}
_UNSEEN, _SENT_BACK = 0, -1  # in place of a discard's cards


class _Step(NamedTuple):
    """An action so far, as the seat saw it. Seats are counted from that one."""

    seat: int
    kind: int  # a move without its slots
    has_cards: bool
    cards: int


def roll_out(
    view: View, player: Player, worlds: int, rng: np.random.Generator, tries_per_world: int
) -> Floats | None:
    """The seat's chance in the match after each deal (a row) and each legal action (a column).

    None if the other seats' play was so unlike the bot's that too few deals were kept.
    """
    kept = likely_worlds(view, player, worlds, rng, tries_per_world)
    if kept is None:
        return None
    moves = [to_move(action, to_bits(view.hand)) for action in view.legal]
    tables = kept.take(np.repeat(np.arange(worlds), len(moves)))
    play_moves(tables, np.arange(worlds * len(moves)), np.tile(moves, worlds))
    # A deal's actions share their seed, so that less of their difference is chance.
    for _ in self_play(tables, player, np.repeat(new_keys(rng, worlds), len(moves))):
        pass
    return scores(tables, 0, view.rules).reshape(worlds, len(moves))


def gaps_to(column: int, results: Floats) -> tuple[Floats, Floats]:
    """How much better one action did than each, and the 95% margins of that."""
    gaps = results[:, [column]] - results
    return gaps.mean(axis=0), mean_margin(gaps)


def likely_worlds(
    view: View, player: Player, worlds: int, rng: np.random.Generator, tries_per_world: int
) -> Tables | None:
    """Tables at which the view's seat is seat 0."""
    sight = for_compiled_code(unfinished_sight(view))
    own_cards, steps = _story(view, sight)
    parts = np.zeros((_TRIES_PER_BATCH, MOST_SEATS, MOST_TRICKS + 1), np.int64)
    batches: list[Tables] = []
    found = 0
    while found < worlds:
        if len(batches) * _TRIES_PER_BATCH > (found + 8) * tries_per_world:
            return None
        tables, rows = _before_the_deal(sight), np.arange(_TRIES_PER_BATCH)
        _draw_decks(sight, own_cards, World.empty(), int(rng.integers(1 << 63)), tables, parts)
        deal_cards(tables, rows)
        for step in steps:
            moves = np.empty_like(rows)
            _write_moves(tables, rows, step, parts, moves)
            if step.seat:
                chosen = player.moves(tables, rows, new_keys(rng, len(rows)))
                if step.cards == _SENT_BACK:  # any discard would have looked the same
                    agrees = (chosen & ~SLOTS == DISCARD) & (chosen != DISCARD)
                else:
                    agrees = chosen == moves
                rows, moves = rows[agrees], chosen[agrees]
            play_moves(tables, rows, moves)
        batches.append(tables.take(rows))
        found += len(rows)
    return joined(batches).take(np.arange(worlds))


def _before_the_deal(sight: Sight) -> Tables:
    tables, standing = Tables.empty(_TRIES_PER_BATCH, sight.game), sight.standing
    tables.standings[:, :LEADER] = standing.score
    value = 1 if sight.game.raises else standing.value
    opening = standing.leader, standing.number, value, standing.is_crawford
    tables.standings[:, [LEADER, NUMBER, VALUE, IS_CRAWFORD]] = opening
    return tables


def _story(view: View, sight: Sight) -> tuple[Ints, list[_Step]]:
    """The seat's own cards at their places in the deck, and the actions so far."""
    game, own_cards = sight.game, np.zeros(DECK_LENGTH, np.int64)
    steps: list[_Step] = []
    place, trick_began = TOP + dealt(game), 0
    for kind, seat, cards in view.history:
        other = (seat - view.seat) % game.seats
        if kind is EventKind.DEAL and other == 0:
            first = TOP + (seat - view.leader) % game.seats
            own_cards[first : TOP + dealt(game) : game.seats] = [to_bits([card]) for card in cards]
        elif kind is EventKind.DRAW:
            own_cards[place], place = to_bits(cards), place + 1
        elif kind is EventKind.TAKE:
            trick_began = len(steps)
        elif kind in _KINDS:
            for index in range(trick_began, len(steps)) if kind is EventKind.MOLODKA else ():
                if steps[index].has_cards and steps[index].cards == _UNSEEN:
                    steps[index] = steps[index]._replace(cards=_SENT_BACK)
            steps.append(_Step(other, _KINDS[kind], kind in _PLAYS, to_bits(cards)))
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
        accumulate(sight.game, deck)
        for seat in range(sight.game.seats):
            for trick in range(len(sight.tricks) + 1):
                parts[row, seat, trick] = world.parts[seat, trick]


@compiled
def _write_moves(tables: Tables, rows: Ints, step: _Step, parts: Any, moves: Ints) -> None:
    for i, row in enumerate(rows):
        state, moves[i] = state_at(tables, row), step.kind
        if step.has_cards and step.cards != _SENT_BACK:
            cards = step.cards or parts[row, step.seat, state.tricks]
            moves[i] += slots_of(cards, state.hands[0])
