"""From the kernel's tables back to the rule book."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from bura.kernel.bits import to_bits
from bura.kernel.deck import from_deck
from bura.kernel.game import Game
from bura.kernel.moves import to_action
from bura.kernel.tables import Tables
from bura.rules import Match, Rules
from bura.rules.match import resume
from bura.rules.scoring import Opening


def with_moves(match: Match, moves: Iterable[int]) -> Match:
    for move in moves:
        play = match.present.deal._play
        match = match.play(to_action(move, to_bits(play.hands[play.turn])))
    return match


def with_deal(match: Match, tables: Tables, row: int) -> Match:
    """A match that needs a deck, once it has played the table's present deal so far."""
    match = match.deal(from_deck(tables.game(row), tables.decks[row]))
    return with_moves(match, tables.moves[row, : tables.move_counts[row]].tolist())


def match_at(rules: Rules, tables: Tables, row: int) -> Match:
    """A table's present deal, with the row's own options and score, but no earlier deals.

    It holds until `score_deals` moves the table on.
    """
    game, standing = tables.game(row), tables.standing(row)
    score, is_crawford = standing.score[: game.sides], bool(standing.is_crawford)
    value = 1 if game.raises else standing.value
    is_past_crawford = bool(game.raises) and not is_crawford and game.to - 1 in score
    opening = Opening(standing.number, standing.leader, score, value, is_crawford, is_past_crawford)
    return with_deal(resume(_with_options(rules, game), opening), tables, row)


class Follower:
    """As `match_at`, but it plays only the moves that are new since it was last asked."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[int, tuple[object, list[int], Match]] = {}

    def match_at(self, tables: Tables, row: int) -> Match:
        beginning = tables.decks[row].tobytes(), tables.game(row), tables.standing(row)[:3]
        moves = tables.moves[row, : tables.move_counts[row]].tolist()
        known_beginning, known_moves, match = self._known.get(row, (None, [], None))
        if match and known_beginning == beginning and known_moves == moves[: len(known_moves)]:
            match = with_moves(match, moves[len(known_moves) :])
        else:
            match = match_at(self._rules, tables, row)
        self._known[row] = beginning, moves, match
        return match


@cache
def _with_options(rules: Rules, game: Game) -> Rules:
    return replace(
        rules,
        bura_wins="deal" if game.bura_ends_deal else "trick",
        discards="hidden" if game.hides_discards else "open",
        to=game.to,
        raises=bool(game.raises),
    )
