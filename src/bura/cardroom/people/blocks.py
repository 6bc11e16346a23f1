"""Players who will not play each other."""

from collections.abc import Collection

from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import privacy


def require_none(tx: Transaction, player_id: str, others: Collection[str]) -> None:
    """Refuse if the player has blocked one of the others, or one of them the player."""
    found = privacy.blocks_among(tx.connection, {player_id, *others})
    if any(player_id in pair for pair in found):
        raise Refusal("cannot_meet")
