"""Many games at once, stepped together. Each table holds its present deal and its match's score."""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import PACK_SIZE, Ints
from bura.kernel.compilable import compilable, inlined
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle, trump_card
from bura.kernel.game import Game
from bura.kernel.moves import ACCEPT, CALL, FOLD, legal_menu, offers
from bura.kernel.sight import Sight
from bura.kernel.standing import (
    Standing,
    actor,
    after_call,
    first_standing,
    following,
    gains,
    is_decided,
    next_leader,
    seen_from,
    share_of,
    with_calls,
)
from bura.kernel.state import FOLDED, PLAYING, Setup, State, after, ended, start, to_setup
from bura.kernel.witness import MOST_TRICKS, TRICK, Trick, to_trick
from bura.kernel.yardsticks import novice_move, steady_move

MOST_MOVES = 2 * PACK_SIZE  # more than a deal can hold, with every Molodka and every call

# A state and a standing are each stored as a row of their fields, with the fours laid flat.
HANDS, PILES, TURN, TABLE, LAID, HOLDER, FACE_DOWN, LAST_TAKER, DRAWN, TRICKS, ENDING = (
    0, 4, *range(8, 17),
)  # fmt: skip
SCORE, LEADER, NUMBER, VALUE, IS_CRAWFORD, RAISER, IS_OFFERED, RAISED_AT = 0, *range(4, 11)


class Tables(NamedTuple):
    """A game in each row. Compiled functions take the whole, and the rows to work on.

    They check no bounds: every row must exist, and have its place in the other arrays given.
    """

    games: Ints  # each row's `Game`. They may differ only in their options.
    standings: Ints
    decks: Ints
    states: Ints
    turns: Ints  # the seat to act, which may be the one that answers a raise
    logs: Any  # the `TRICK` records of each row and seat
    moves: Ints  # every move of the deal so far
    move_counts: Ints

    @staticmethod
    def empty(size: int, game: Game) -> "Tables":
        """Each at the start of a match that seat 0 leads, waiting for its deck."""
        first = first_standing(0)
        return Tables(
            games=np.tile(np.array(game, np.int64), (size, 1)),
            standings=np.tile(np.array((*first.score, *first[1:]), np.int64), (size, 1)),
            decks=np.zeros((size, DECK_LENGTH), np.int64),
            states=np.zeros((size, ENDING + 1), np.int64),
            turns=np.zeros(size, np.int64),
            logs=np.zeros((size, game.seats, 2 * MOST_TRICKS // game.seats + 1), TRICK),
            moves=np.zeros((size, MOST_MOVES), np.int64),
            move_counts=np.zeros(size, np.int64),
        )

    def game(self, row: int = 0) -> Game:
        return Game(*self.games[row].tolist())

    def standing(self, row: int) -> Standing:
        fields = self.standings[row].tolist()
        return Standing(tuple(fields[:LEADER]), *fields[LEADER:])

    def sight(self, row: int, seat: int) -> Sight:
        """For plain Python, which needs its own integers."""
        records = self.logs[row, seat, : self.states[row, TRICKS] + 1].tolist()
        tricks = (Trick._make(record) for record in records)
        log = {seat: [trick._replace(parts=tuple(map(int, trick.parts))) for trick in tricks]}
        plain = Tables._make(
            [column[row].tolist()] if column is not self.logs else [log] for column in self
        )
        return sight_at(plain, 0, seat)

    def take(self, rows: Ints) -> "Tables":
        """A copy of those rows."""
        return Tables(*(column[rows] for column in self))

    @property
    def is_playing(self) -> Any:
        """Whether each present deal goes on."""
        return self.states[:, ENDING] == PLAYING


@inlined
def game_at(tables: Tables, row: int) -> Game:
    g = tables.games[row]
    return Game(
        g[0], g[1], g[2], g[3], g[4], g[5], g[6], g[7],
        g[8], g[9], g[10], g[11], g[12], g[13], g[14], g[15],
    )  # fmt: skip


@inlined
def setup_at(tables: Tables, row: int) -> Setup:
    return to_setup(game_at(tables, row), tables.decks[row])


@inlined
def state_at(tables: Tables, row: int) -> State:
    s = tables.states[row]
    hands, piles = (s[0], s[1], s[2], s[3]), (s[4], s[5], s[6], s[7])
    return State(hands, piles, s[8], s[9], s[10], s[11], s[12], s[13], s[14], s[15], s[16])


@inlined
def standing_at(tables: Tables, row: int) -> Standing:
    s = tables.standings[row]
    return Standing((s[0], s[1], s[2], s[3]), s[4], s[5], s[6], s[7], s[8], s[9], s[10])


@inlined
def _store_state(tables: Tables, row: int, game: Game, state: State) -> None:
    s = tables.states[row]
    s[0], s[1], s[2], s[3] = state.hands
    s[4], s[5], s[6], s[7] = state.piles
    _, _, s[8], s[9], s[10], s[11], s[12], s[13], s[14], s[15], s[16] = state
    tables.turns[row] = actor(game, standing_at(tables, row), state.turn)


@inlined
def _store_standing(tables: Tables, row: int, standing: Standing) -> None:
    s = tables.standings[row]
    s[0], s[1], s[2], s[3] = standing.score
    _, s[4], s[5], s[6], s[7], s[8], s[9], s[10] = standing


@inlined
def sight_at(tables: Tables, row: int, seat: int) -> Sight:
    game, state = game_at(tables, row), state_at(tables, row)
    turn = (state.turn - seat) % game.seats
    return Sight(
        game,
        state.hands[-turn % game.seats] & ~state.laid,
        state.table,
        turn,
        trump_card(game, tables.decks[row]),
        game.pack_size - state.drawn,
        seen_from(game, standing_at(tables, row), seat),
        to_trick(tables.logs[row][seat][state.tricks]),
        tables.logs[row][seat][: state.tricks],
    )


@compilable
def menu_at(tables: Tables, row: int) -> int:
    """The legal moves of the seat to act."""
    state, setup = state_at(tables, row), setup_at(tables, row)
    menu = legal_menu(setup.game, state.hands[0], state.table, setup.trumps)
    return with_calls(setup.game, standing_at(tables, row), tables.turns[row], menu)


@inlined
def after_move(
    state: State, standing: Standing, move: int, setup: Setup, log: Any
) -> tuple[State, Standing]:
    """After any legal move, a call included."""
    if move < CALL:
        return after(state, move, setup, log), standing
    called = after_call(standing, move, actor(setup.game, standing, state.turn), state.tricks)
    return ended(state, FOLDED if move == FOLD else PLAYING), called


@inlined
def make_move(tables: Tables, row: int, game: Game, move: int) -> None:
    """It must be legal. `game` is the row's, and may be a constant of the caller's."""
    tables.moves[row, tables.move_counts[row]] = move
    tables.move_counts[row] += 1
    setup, log = to_setup(game, tables.decks[row]), tables.logs[row]
    state, standing = after_move(state_at(tables, row), standing_at(tables, row), move, setup, log)
    if move >= CALL:
        _store_standing(tables, row, standing)
    _store_state(tables, row, game, state)


@compiled
def shuffle_decks(tables: Tables, rows: Ints, keys: Ints) -> None:
    for i, row in enumerate(rows):
        shuffle(game_at(tables, row), tables.decks[row], keys[i])


@compiled
def deal_cards(tables: Tables, rows: Ints) -> None:
    """Begin a deal with the rows' decks and standings. A combination may end it at once."""
    for row in rows:
        tables.move_counts[row] = 0
        state = start(setup_at(tables, row), tables.standings[row, LEADER], tables.logs[row])
        _store_state(tables, row, game_at(tables, row), state)


@compiled
def play_moves(tables: Tables, rows: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        if tables.states[row, ENDING] != PLAYING or not offers(menu_at(tables, row), moves[i]):
            raise ValueError("a move is not legal at its table")
        make_move(tables, row, game_at(tables, row), moves[i])


@compiled
def score_deals(tables: Tables, rows: Ints, is_over: Any) -> None:
    """Move the rows' standings past their finished deals, and say whose matches that ends."""
    for i, row in enumerate(rows):
        game, state, standing = (
            game_at(tables, row),
            state_at(tables, row),
            standing_at(tables, row),
        )
        leader = next_leader(game, standing, state)
        standing = following(game, standing, gains(game, standing, state), leader)
        _store_standing(tables, row, standing)
        is_over[i] = is_decided(game, standing)


@compiled
def start_matches(tables: Tables, rows: Ints) -> None:
    """Clear the rows' scores, with seat 0 to lead."""
    for row in rows:
        _store_standing(tables, row, first_standing(0))


@compiled
def write_shares(tables: Tables, rows: Ints, seats: Ints, shares: Ints) -> None:
    """Each given seat's side's part of `WHOLE_GAME`, once `score_deals` has ended its match."""
    for i, row in enumerate(rows):
        game = game_at(tables, row)
        shares[i] = share_of(game, standing_at(tables, row).score, seats[i] % game.sides)


@compiled
def write_menus(tables: Tables, rows: Ints, menus: Ints) -> None:
    for i, row in enumerate(rows):
        menus[i] = menu_at(tables, row)


@compiled
def write_steady_moves(tables: Tables, rows: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        is_offered = tables.standings[row, IS_OFFERED]
        state, setup = state_at(tables, row), setup_at(tables, row)
        moves[i] = ACCEPT if is_offered else steady_move(state, setup)


@compiled
def write_novice_moves(tables: Tables, rows: Ints, keys: Ints, moves: Ints) -> None:
    for i, row in enumerate(rows):
        is_offered = tables.standings[row, IS_OFFERED]
        state, setup = state_at(tables, row), setup_at(tables, row)
        moves[i] = ACCEPT if is_offered else novice_move(state, setup, keys[i])
