"""The games of one of the arena's batches, kept small until they are written out as records."""

from collections.abc import Iterator
from typing import NamedTuple

from bura.kernel.bits import Ints
from bura.kernel.deck import from_deck
from bura.kernel.following import with_moves
from bura.kernel.tables import Tables
from bura.records import Record
from bura.records.ending import Ending, result_fields
from bura.records.keys import PLAYER_KEYS
from bura.rules import Match, Rules
from bura.rules.cards import Cards

_JOINERS = "\u200c\u200d"  # not printable, but part of many a Persian name


class Transcript(NamedTuple):
    round: int  # counted from 1. A round's games have the same decks.
    first_side: int  # the first bot's
    deals: list[tuple[Cards, bytes]]  # each deck, and the kernel's moves


class Transcripts:
    """One for each table."""

    def __init__(self) -> None:
        self._games: dict[int, Transcript] = {}

    def add_deals(self, tables: Tables, rows: Ints, numbers: Ints, first_sides: Ints) -> None:
        """Keep the present deals of those rows, as far as they went."""
        for row in rows.tolist():
            begun = Transcript(int(numbers[row]) + 1, int(first_sides[row]), [])
            deck = from_deck(tables.game(row), tables.decks[row])
            moves = bytes(tables.moves[row, : tables.move_counts[row]].tolist())
            self._games.setdefault(row, begun).deals.append((deck, moves))

    def records(self, names: tuple[str, str], seed: int, rules: Rules) -> Iterator[Record]:
        """Round by round, whatever the size of the batch."""
        for game in sorted(self._games.values()):
            match = Match.start(rules)
            for deck, moves in game.deals:
                match = with_moves(match.deal(deck), moves)
            bots = [rules.side_of(seat) != game.first_side for seat in range(rules.seats)]
            fields = {"Event": f"arena, seed {seed}, round {game.round}"}
            fields |= {PLAYER_KEYS[seat]: _one_line(names[bot]) for seat, bot in enumerate(bots)}
            yield Record.from_match(match, fields | _ending(match, bots))


def _ending(match: Match, bots: list[bool]) -> dict[str, str]:
    if match.turn is None:
        return result_fields(match, match.winners or (), match.results[-1].reason)
    # Play stops early only for a forfeit, which loses at every seat of that bot.
    winners = [seat for seat, bot in enumerate(bots) if bot != bots[match.turn]]
    note = f"seat {match.turn} forfeited"
    return result_fields(match, winners, Ending.RESIGNED) | {"Note": note}


def _one_line(name: str) -> str:
    """A file of weights may be called anything, line ends and bytes that are no text included."""
    return "".join(x if x.isprintable() or x in _JOINERS else ascii(x)[1:-1] for x in name)
