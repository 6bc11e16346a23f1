"""Players who will not play each other."""

from collections.abc import Collection

from bura.cardroom.transaction import Transaction


def require_none(tx: Transaction, player_id: str, others: Collection[str]) -> None:
    """Refuse if the player has blocked one of the others, or one of them the player."""
