"""Check a site's record: the commitment, every shuffle, the seats, every action and the result."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bura import bots, fair
from bura.bots import Bot
from bura.records import Record
from bura.records.ending import Ending, result_fields
from bura.records.formats import deck_key
from bura.records.keys import read_seat
from bura.records.truncated import lines_before
from bura.rules import Action, Match, RecordError
from bura.rules.text import excerpt, fold, quote

_COUNTS = {2: "two", 3: "three", 4: "four"}


class ComputerMove(NamedTuple):
    """One of the computer's actions, beside what its view and its seed give."""

    action_index: int
    played: Action
    expected: Action


def verify(
    record: Record | str | bytes, *, commitment: str | None = None, seed: str | None = None
) -> list[str]:
    """What the record proves, a sentence each. Raises `RecordError` at the first thing that fails.

    `commitment` and `seed` are what the player kept from before the deal, if they have them.
    """
    if not isinstance(record, Record):
        record = _parse(record, commitment, seed)
    proven = _check_play(record, commitment, seed)
    _check_result(record, record.match())
    return [*proven, "The result agrees with the play."]


def computer_moves(record: Record) -> Iterator[ComputerMove]:
    """Play each of the computer's moves again from its view. There are none between people."""
    secret, seeds = _read_hex(record, "Server-Seed"), _read_seeds(record, None)
    bot, computers = _read_bot(record, seeds), _computer_seats(seeds)
    for (before, _), (_, index) in pairwise(record.positions()):
        if bot and index is not None and (seat := before.turn) is not None and seat in computers:
            expected = bot.choose(before.view(seat), fair.action_seed(secret, seeds, index))
            yield ComputerMove(index, record.actions[index], expected)


def _parse(source: str | bytes, commitment: str | None, seed: str | None) -> Record:
    """A line that cannot be read is the first fault only if those before it hold."""
    try:
        return Record.parse(source)
    except RecordError as unreadable:
        before = lines_before(source, unreadable)
        try:
            if before:
                _check_play(before, commitment, seed)
        except RecordError as earlier:
            if earlier.line:
                raise
        raise


def _check_play(record: Record, commitment: str | None, seed: str | None) -> list[str]:
    secret, seeds = _check_commitment(record, commitment), _read_seeds(record, seed)
    for number, deck in enumerate(record.decks, start=1):
        if tuple(fair.deck(secret, seeds, record.rules, number)) != deck:
            cause = "this is not the deck that the secret and the seeds give"
            raise _fault(record, deck_key(number), "wrong_deck", cause)
    bot, decks = _read_bot(record, seeds), len(record.decks)
    proven = [
        "The secret matches the commitment.",
        "The deck is the one that the secret and the seeds give."
        if decks == 1
        else f"All {decks} decks are the ones that the secret and the seeds give.",
        *_check_leader(record, secret, seeds),
        *(_check_seats(record, secret, seeds) if record.rules.seats == 2 else ()),
        f"Every action is legal ({len(record.actions)} in all).",
    ]
    moves = 0
    for index, played, expected in computer_moves(record):
        if bot and played != expected:
            cause = "{bot} plays '{expected}' here, not '{played}'"
            raise _fault(
                record,
                index,
                "wrong_bot_move",
                cause,
                bot=bot.name,
                expected=expected,
                played=played,
            )
        moves += 1
    if bot:
        proven.append(f"Every move of {bot.name} follows from its own view ({moves} in all).")
    return proven


def _check_leader(record: Record, secret: bytes, seeds: tuple[str, ...]) -> list[str]:
    leader = fair.first_leader(secret, seeds)
    if record.leader != leader:
        cause = "seat {seat} leads first in this game"
        raise _fault(record, "Leader", "wrong_leader", cause, seat=leader)
    return [f"Seat {leader} rightly leads first."] if len(seeds) > 2 else []


def _check_seats(record: Record, secret: bytes, seeds: tuple[str, ...]) -> list[str]:
    if "Bot" in record.fields:
        if "Creator" in record.fields and _read_creator(record) != 0:
            cause = "against the computer, the person is seat {seat}"
            raise _fault(record, "Creator", "wrong_creator", cause, seat=0)
        return []
    stated = _read_creator(record)
    if record.fields.get("Rematch-Of"):
        earlier = quote(record.fields["Rematch-Of"])
        return [f"The seats are not checked: a rematch swaps those of game {earlier}."]
    if stated != fair.creator_seat(secret, seeds[0], seeds[1]):
        cause = "the secret and the seeds put the creator in seat {seat}"
        raise _fault(record, "Creator", "wrong_creator", cause, seat=1 - stated)
    return [f"The secret and the seeds put the creator in seat {stated}."]


def _read_creator(record: Record) -> int:
    seat = read_seat(_field(record, "Creator"))
    if seat is None or seat > 1:
        raise _fault(
            record, "Creator", "bad_creator", "Creator is 'seat 0' or 'seat 1', not '{typed}'"
        )
    return seat


def _check_commitment(record: Record, kept: str | None) -> bytes:
    stated, secret = _read_hex(record, "Commitment"), _read_hex(record, "Server-Seed")
    if kept is not None and fold(kept).strip() != stated.hex():
        cause = "this is not the commitment that you kept"
        raise _fault(record, "Commitment", "other_commitment", cause)
    if fair.commitment(secret) != stated.hex():
        cause = "this secret's SHA-256 is not the commitment"
        raise _fault(record, "Server-Seed", "wrong_secret", cause)
    return secret


def _read_hex(record: Record, key: str) -> bytes:
    digits = fold(_field(record, key)).replace(" ", "")
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise _fault(record, key, "bad_hex", "{key} is 64 hexadecimal digits, not '{typed}'")
    return bytes.fromhex(digits)


def _read_seeds(record: Record, kept: str | None) -> tuple[str, ...]:
    # A seed has no # of its own, and none of the marks that an editor may leave around it.
    words = re.findall(r"[^\s,;،\u200e\u200f]+", _field(record, "Seeds").partition("#")[0])
    if len(words) != record.rules.seats or not all(map(fair.is_seed, words)):
        cause = "Seeds is {count} words, each 1 to 64 of A-Z, a-z, 0-9, _ and -, not '{typed}'"
        raise _fault(record, "Seeds", "bad_seeds", cause, count=_COUNTS[record.rules.seats])
    if kept is not None and kept.strip() not in words:
        raise _fault(record, "Seeds", "other_seed", "the seed that you kept is not one of these")
    return tuple(words)


def _computer_seats(seeds: tuple[str, ...]) -> list[int]:
    # The seeds decide, because the decks depend on them: a forger cannot just drop the Bot line.
    # With two seats the first seed is the creator's, who is a person whatever word they chose.
    first = 1 if len(seeds) == 2 else 0
    return [seat for seat in range(first, len(seeds)) if seeds[seat] == fair.HOUSE_SEED]


def _read_bot(record: Record, seeds: tuple[str, ...]) -> Bot | None:
    if not _computer_seats(seeds):
        if "Bot" in record.fields:
            cause = "the computer's seed is always '{seed}'"
            raise _fault(record, "Seeds", "not_house_seed", cause, seed=fair.HOUSE_SEED)
        return None
    name = fold(_field(record, "Bot"))
    try:
        bot = bots.get(name)
    except bots.UnknownBot:
        raise _fault(record, "Bot", "unknown_bot", "this release has no bot '{typed}'") from None
    if bot.name != name:
        cause = "a record names the bot's version, as in {bot}"
        raise _fault(record, "Bot", "no_bot_version", cause, bot=bot.name)
    if not bots.knows(bot, record.rules):
        cause = "{bot} does not know the rules '{rules}'"
        raise _fault(record, "Bot", "unsupported_rules", cause, bot=bot.name, rules=record.rules)
    return bot


def _check_result(record: Record, match: Match) -> None:
    ended = fold(_field(record, "Ended"))
    if match.winners is not None:
        possible = [result_fields(match, match.winners, match.results[-1].reason)]
    elif ended in tuple(Ending):
        losers = _who_may_have_left(match, Ending(ended), _read_seeds(record, None))
        possible = [result_fields(match, match.winners_without(seat), ended) for seat in losers]
    else:
        what = "deal" if match.rules.to == 1 else "match"
        cause = "the actions stop before the {what} is over"
        raise _fault(record, "Ended", "unfinished", cause, what=what)
    if not possible:
        raise _fault(record, "Ended", "wrong_result", "nobody's clock was running at the end")
    for key in possible[0]:
        stated = re.findall(r"\w+", fold(_field(record, key)))
        if all(stated != fields[key].split() for fields in possible):
            cause = "the play gives '{key}: {expected}'"
            raise _fault(record, key, "wrong_result", cause, expected=possible[0][key])


def _who_may_have_left(match: Match, ending: Ending, seeds: tuple[str, ...]) -> list[int]:
    """A computer never resigns or walks away."""
    people = [seat for seat in range(len(seeds)) if seat not in _computer_seats(seeds)]
    if ending is Ending.RESIGNED or len(people) == 1:
        return people[::-1]
    return [seat for seat in people if seat == match.turn]


def _field(record: Record, key: str) -> str:
    if key not in record.fields:
        cause = "there is no '{key}:' line, and a record from a site has one"
        raise _fault(record, key, "missing_key", cause)
    return record.fields[key]


def _fault(record: Record, at: str | int, code: str, cause: str, **named: object) -> RecordError:
    """An error at a key or at an action's index. `cause` may also name `key` and `typed`."""
    values = {name: str(value) for name, value in named.items()}
    if isinstance(at, str):
        values |= {"key": at, "typed": excerpt(record.fields.get(at, ""))}
    return RecordError(cause.format_map(values), record.lines.get(at), code=code, values=values)
