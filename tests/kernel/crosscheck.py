"""The kernel against the rules: the same matches in both, compared at every step.

For a long run, of that many deals in each game: python -m tests.kernel.crosscheck 200000
"""

import random
import sys
from collections import Counter
from functools import cache, lru_cache

import numpy as np

from bura import Match, Rules
from bura.kernel.bits import to_bits
from bura.kernel.deck import from_deck
from bura.kernel.game import NOBODY, to_game
from bura.kernel.moves import CLAIM, FOLD, menu_move, menu_size, to_action
from bura.kernel.sight import to_sight
from bura.kernel.standing import WHOLE_GAME
from bura.kernel.state import FOLDED, State, winner
from bura.kernel.tables import (
    LEADER,
    Tables,
    deal_cards,
    play_moves,
    score_deals,
    shuffle_decks,
    write_menus,
    write_shares,
)
from bura.rules import Reason
from bura.rules.events import DISCARDS

BATCH = 40
# The rules of one line share their tables, as they do in training.
GAMES = {
    "standard": ("", "bura_wins=trick", "to=5 raises=on", "to=3 bura_wins=trick"),
    "georgian3": ("to=1", "to=7", "to=2 raises=off"),
    "georgian5": ("to=1", "to=7", "to=2 raises=off"),
    "georgian5 seats=4": ("to=1", "to=7", "to=2 raises=off"),
    "burkozel": ("to=1", "to=7", "discards=open to=6"),
    "burkozel seats=3": ("to=1", "to=7", "discards=open to=6"),
    "burkozel seats=4": ("to=1", "to=7", "discards=open to=6"),
}

_action = cache(to_action)
_bits = lru_cache(1 << 12)(to_bits)


def crosscheck(game, deals, rng):
    """Play random matches until that many deals are done, and count how the deals ended."""
    endings = Counter()
    variants = [Rules.parse(f"{game} {options}") for options in GAMES[game]]
    while endings.total() < deals:
        endings.update(_check_matches([variants[i % len(variants)] for i in range(BATCH)], rng))
    return endings


def _check_matches(rules, rng):
    tables, rows = Tables.empty(len(rules), to_game(rules[0])), np.arange(len(rules))
    tables.games[:] = [to_game(each) for each in rules]
    matches = [Match.start(each, rng.randrange(each.seats)) for each in rules]
    tables.standings[:, LEADER] = [match._first.leader for match in matches]
    while len(rows):
        shuffle_decks(tables, rows, np.array([rng.getrandbits(63) for _ in rows]))
        deal_cards(tables, rows)
        for row in rows.tolist():
            matches[row] = matches[row].deal(from_deck(tables.game(row), tables.decks[row]))
        _check_deals(tables, rows, matches, rng)
        yield from (_check_result(tables, row, matches[row], rng) for row in rows.tolist())
        is_over = np.empty(len(rows), np.bool_)
        score_deals(tables, rows, is_over)
        for row, has_ended in zip(rows.tolist(), is_over.tolist(), strict=True):
            _check_score(tables, row, matches[row], has_ended)
        rows = rows[~is_over]


def _check_deals(tables, rows, matches, rng):
    # Some deals end early and some hardly ever, so that the stock runs out too.
    ending_weights = {row: rng.choice((0.02, 0.1, 0.5, 1)) for row in rows.tolist()}
    while len(rows := rows[tables.is_playing[rows]]):
        menus, moves = np.empty_like(rows), []
        write_menus(tables, rows, menus)
        for row, menu in zip(rows.tolist(), menus.tolist(), strict=True):
            match, state = matches[row], _state(tables, row)
            assert (state, tables.turns[row]) == (_position(match, state), match.turn), match
            legal = [menu_move(menu, index) for index in range(menu_size(menu))]
            actions = tuple(_action(move, state.hands[0]) for move in legal)
            # The order differs only where the rules have the claim before the pass.
            assert match.legal_actions() in (actions, (*actions[1::-1], *actions[2:])), match
            if rng.random() < 0.05:
                _check_sight(tables, row, match, rng)
            move = rng.choice(legal)
            while move in (CLAIM, FOLD) and rng.random() > ending_weights[row]:
                move = rng.choice(legal)
            matches[row] = match.play(_action(move, state.hands[0]))
            moves.append(move)
        play_moves(tables, rows, np.array(moves))


def _state(tables, row):
    fields = tables.states[row].tolist()
    return State(tuple(fields[:4]), tuple(fields[4:8]), *fields[8:])


def _position(match, state):
    """The state as the rules have it."""
    play, rules = match.present.deal._play, match.rules
    hands = [_bits(hand) for hand in play.hands]
    face_down = sum(map(_bits, play.face_down))
    for kind, seat, cards in play.trick:
        hands[seat] |= _bits(cards)
        face_down |= _bits(cards) if kind in DISCARDS and rules.discards == "hidden" else 0
    piles = [_bits(play.piles[(play.turn + side) % rules.sides]) for side in range(rules.sides)]
    holders = [seat for _, seat, cards in play.trick if cards == play.table]
    return state._replace(
        hands=(*(hands[seat] for seat in rules.seats_from(play.turn)), 0, 0)[:4],
        piles=(*piles, 0, 0)[:4],
        turn=play.turn,
        table=_bits(play.table),
        laid=sum(_bits(part.cards) for part in play.trick),
        holder=holders[0] if holders else play.turn,
        face_down=face_down,
        last_taker=NOBODY if play.last_taker is None else play.last_taker,
        drawn=len(rules.pack) - len(play.stock),
    )


def _check_sight(tables, row, match, rng):
    seat = rng.randrange(match.rules.seats)
    kernels, views = tables.sight(row, seat), to_sight(match.view(seat))
    assert kernels[-2:] == views[-2:], match
    if match.turn is not None:
        assert kernels == views, match


def _check_result(tables, row, match, rng):
    game, state, result = tables.game(row), _state(tables, row), match.present.result
    assert result, match
    assert result.reason is list(Reason)[state.ending - 1], match
    side = (
        tables.standing(row).raiser % game.sides if state.ending == FOLDED else winner(game, state)
    )
    assert side == (NOBODY if result.winner is None else result.winner), match
    piles = [state.piles[(side - state.turn) % game.sides] for side in range(game.sides)]
    assert piles == list(map(_bits, match.present.deal._play.piles)), match
    _check_sight(tables, row, match, rng)
    return str(result.reason)


def _check_score(tables, row, match, has_ended):
    standing, opening, rules = tables.standing(row), match.present.following, match.rules
    assert standing.score[: rules.sides] == match.score, match
    assert standing[1:5] == (opening.leader, opening.number, opening.value, opening.is_crawford)
    assert has_ended == (match.winners is not None), match
    if has_ended:
        seats, shares = np.arange(rules.seats), np.empty(rules.seats, np.int64)
        write_shares(tables, np.full(rules.seats, row), seats, shares)
        sharing = set(map(rules.side_of, match.winners or range(rules.seats)))
        expected = [WHOLE_GAME // len(sharing) * (rules.side_of(s) in sharing) for s in seats]
        assert shares.tolist() == expected, match


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        endings = crosscheck(name, int(sys.argv[1]), random.Random(1))
        counts = dict(sorted(endings.items()))
        print(f"{name}: no difference in {endings.total():,} deals: {counts}", flush=True)
