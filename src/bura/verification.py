"""Check a site's record: the commitment, the shuffle, the seats, every action and the result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bura import bots, fair
from bura.bots import Bot
from bura.records import Record
from bura.records.ending import Ending, result_fields
from bura.records.truncated import lines_before
from bura.rules import Action, Deal, RecordError
from bura.rules.errors import blaming
from bura.rules.text import excerpt, fold, quote

_COMPUTER_SEAT = 1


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
    _check_result(record, record.replay(), is_against_computer="Bot" in record.fields)
    return [*proven, "The result agrees with the play."]


def computer_moves(record: Record) -> Iterator[ComputerMove]:
    """Play each of the computer's moves again from its view. There are none between people."""
    secret, seeds = _read_hex(record, "Server-Seed"), _read_seeds(record, None)
    bot, deal = _read_bot(record, seeds), Deal.from_deck(record.deck, record.rules)
    for index, action in enumerate(record.actions):
        with blaming(record.lines.get(index), record.typed.get(index, "")):
            before, deal = deal, deal.play(action)
        if bot and before.turn == _COMPUTER_SEAT:
            bot_seed = fair.bot_seed(secret, *seeds, index)
            yield ComputerMove(index, action, bot.choose(before.view(_COMPUTER_SEAT), bot_seed))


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
    if tuple(fair.shuffle(secret, *seeds, record.rules)) != record.deck:
        raise _fault(
            record, "Deck", "wrong_deck", "this is not the deck that the secret and the seeds give"
        )
    bot = _read_bot(record, seeds)
    proven = [
        "The secret matches the commitment.",
        "The deck is the one that the secret and the seeds give.",
        *_check_seats(record, secret, seeds),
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


def _check_seats(record: Record, secret: bytes, seeds: tuple[str, str]) -> list[str]:
    if "Bot" in record.fields:
        if "Creator" in record.fields and _read_creator(record) == _COMPUTER_SEAT:
            cause = "against the computer, the person is seat {seat}"
            raise _fault(record, "Creator", "wrong_creator", cause, seat=0)
        return []
    stated = _read_creator(record)
    if record.fields.get("Rematch-Of"):
        earlier = quote(record.fields["Rematch-Of"])
        return [f"The seats are not checked: a rematch swaps those of game {earlier}."]
    if stated != fair.creator_seat(secret, *seeds):
        cause = "the secret and the seeds put the creator in seat {seat}"
        raise _fault(record, "Creator", "wrong_creator", cause, seat=1 - stated)
    return [f"The secret and the seeds put the creator in seat {stated}."]


def _read_creator(record: Record) -> int:
    seat = re.fullmatch(r"(?:seat)?\W*([01])\W*", fold(_field(record, "Creator")))
    if seat is None:
        raise _fault(
            record, "Creator", "bad_creator", "Creator is 'seat 0' or 'seat 1', not '{typed}'"
        )
    return int(seat[1])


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


def _read_seeds(record: Record, kept: str | None) -> tuple[str, str]:
    # A seed has no # of its own, and none of the marks that an editor may leave around it.
    words = re.findall(r"[^\s,;،\u200e\u200f]+", _field(record, "Seeds").partition("#")[0])
    if len(words) != 2 or not all(map(fair.is_seed, words)):
        cause = "Seeds is two words, each 1 to 64 of A-Z, a-z, 0-9, _ and -, not '{typed}'"
        raise _fault(record, "Seeds", "bad_seeds", cause)
    if kept is not None and kept.strip() not in words:
        raise _fault(record, "Seeds", "other_seed", "the seed that you kept is not one of these")
    return words[0], words[1]


def _read_bot(record: Record, seeds: tuple[str, str]) -> Bot | None:
    # The seed decides, because the deck depends on it: a forger cannot just drop the Bot line.
    if seeds[1] != fair.HOUSE_SEED:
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
    return bot


def _check_result(record: Record, deal: Deal, *, is_against_computer: bool) -> None:
    ended = fold(_field(record, "Ended"))
    if deal.result:
        winners, ended = [deal.result.winner], deal.result.reason
    elif ended not in tuple(Ending):
        raise _fault(record, "Ended", "unfinished", "the actions stop before the deal is over")
    elif is_against_computer:
        winners = [_COMPUTER_SEAT]  # it never resigns or walks away
    else:
        winners = [0, 1] if ended == Ending.RESIGNED else [1 - (deal.turn or 0)]
    possible = [result_fields(deal, winner, ended) for winner in winners]
    for key in possible[0]:
        stated = re.findall(r"\w+", fold(_field(record, key)))
        if all(stated != fields[key].split() for fields in possible):
            cause = "the play gives '{key}: {expected}'"
            raise _fault(record, key, "wrong_result", cause, expected=possible[0][key])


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
