"""What moderation keeps about a player: handing it over, and erasing it."""

from bura.cardroom.people.moderation import operators
from bura.cardroom.transaction import Transaction
from bura.store import moderation, renames, reports, resets

_MOST_ACTS = 1_000


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Others' reports about them are left out, since the words could tell who wrote them."""
    acts = moderation.entries(tx.connection, _MOST_ACTS, subject=player_id)
    return {
        "is_operator": moderation.is_operator(tx.connection, player_id),
        "former_names": [each.name for each in renames.of_player(tx.connection, player_id)],
        "reports": [
            {"player": each.player, "text": each.text, "created_ms": each.created_ms}
            for each in reports.waiting(tx.connection, by=player_id)
        ],
        "acts": [
            {"act": each.act, "created_ms": each.created_ms}
            for each in acts
            if each.act != "resolve_report"
        ],
    }


def forget(tx: Transaction, player_id: str) -> None:
    """The log keeps that acts were done, and the name of the operator who did them."""
    operators.dismiss(tx, player_id)
    resets.remove_for(tx.connection, player_id)
    renames.remove_all_of(tx.connection, player_id)
    reports.remove_all_of(tx.connection, player_id)
    moderation.blank_details(tx.connection, player_id)
