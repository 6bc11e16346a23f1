"""One player's tournaments, for their history and their export."""

from typing import NamedTuple

from bura.cardroom.transaction import Transaction
from bura.store import tournaments
from bura.wallet import Amount

_MOST_SHOWN = 10


class Entered(NamedTuple):
    id: str
    name: str
    status: str
    entry: Amount
    state: str
    prize: Amount
    ended_ms: int | None


def entered(tx: Transaction, player_id: str, most: int | None = _MOST_SHOWN) -> list[Entered]:
    """Newest first."""
    return [
        Entered(
            each.id,
            each.name,
            each.status,
            Amount(each.entry),
            own.state,
            Amount(own.prize),
            each.ended_ms,
        )
        for each in tournaments.entered_by(tx.connection, player_id)[:most]
        if (own := tournaments.entrant(tx.connection, each.id, player_id))
    ]


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Ready for JSON."""
    organised = tournaments.organised_by(tx.connection, player_id)
    return {
        "organised": [{"id": each.id, "name": each.name} for each in organised],
        "entered": [
            each._asdict() | {"entry": str(each.entry), "prize": str(each.prize)}
            for each in entered(tx, player_id, None)
        ],
    }
