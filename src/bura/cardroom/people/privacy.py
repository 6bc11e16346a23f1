"""A player's say in who meets them: hiding from the list of those online, and blocking."""

from typing import NamedTuple

from bura.cardroom.games import offers, seating
from bura.cardroom.games.game import Lapse, Status, invited_to, place_of
from bura.cardroom.people import names, tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import games, privacy
from bura.store import offers as stored_offers

MOST_BLOCKED = 1_000  # by each player


class Privacy(NamedTuple):
    is_hidden: bool
    blocked: list[str]  # their names


def settings(tx: Transaction, player_id: str) -> Privacy:
    blocked = sorted(privacy.blocked_names(tx.connection, player_id), key=str.casefold)
    return Privacy(privacy.is_hidden(tx.connection, player_id), blocked)


def set_hidden(tx: Transaction, player_id: str, *, to: bool) -> None:
    tokens.lock_caller(tx, player_id)
    privacy.set_hidden(tx.connection, player_id, to=to)


def block(tx: Transaction, player_id: str, name: str) -> None:
    """Challenges between the two end, and one leaves any table at which both wait.

    A game that has begun goes on.
    """
    other = names.find(tx, name).player_id
    if other == player_id:
        raise Refusal("own_block")
    # Games are locked before players. One more challenge may get in before the players are.
    _part(tx, player_id, other)
    offers.lock_players(tx, player_id, other)
    tokens.lock_caller(tx, player_id)
    _part(tx, player_id, other)
    privacy.remove_block(tx.connection, player_id, other)
    if privacy.count_blocks(tx.connection, player_id) >= MOST_BLOCKED:
        raise Refusal("too_many_blocks", count=MOST_BLOCKED)
    privacy.add_block(tx.connection, player_id, other)


def unblock(tx: Transaction, player_id: str, name: str) -> None:
    privacy.remove_block(tx.connection, player_id, names.find(tx, name).player_id)


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Not who has blocked them, which is the others' secret."""
    return settings(tx, player_id)._asdict()


def forget(tx: Transaction, player_id: str) -> None:
    privacy.set_hidden(tx.connection, player_id, to=False)
    privacy.remove_blocks_around(tx.connection, player_id)


def _part(tx: Transaction, player_id: str, other: str) -> None:
    ids = stored_offers.between(tx.connection, player_id, other)
    for offer in [games.lock(tx.connection, each) for each in sorted(ids)]:
        if offer is None or offer.status != Status.OPEN:
            continue
        own, theirs = place_of(offer, player_id), place_of(offer, other)
        if own and invited_to(offer):
            offers.lapse(tx, offer, Lapse.CANCELLED if own.is_creator else Lapse.DECLINED)
        elif own and theirs:
            seating.unseat(tx, offer, theirs if own.is_creator else own)
