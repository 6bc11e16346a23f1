"""All that the site keeps about a player: handing it over, and erasing it."""

from bura.cardroom import coaching, offers, players, standings, tokens
from bura.cardroom.game import Lapse, Status
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts, answers, games, seats
from bura.store import players as stored_players

_MOST_DECLINED = 1_000


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Ready for JSON. The games are left to `history.page`, since there may be very many."""
    account, profile = accounts.get(tx.connection, player_id), players.profile(tx, player_id)
    return {
        "account": standings.standing_of(tx, account)._asdict() if account else None,
        "balance": str(profile.balance),
        "held": str(profile.held),
        "api_tokens": [token._asdict() for token in tokens.api_tokens(tx, player_id)],
        "puzzles": coaching.export(tx, player_id),
    }


def erase(tx: Transaction, player_id: str) -> None:
    """Only a nameless id remains, for the ledger and for the opponents' own histories."""
    for invitation in games.inviting(tx.connection, player_id, _MOST_DECLINED):
        offer = games.lock(tx.connection, invitation.id)
        if offer and offer.status == Status.OPEN:
            offers.lapse(tx, offer, Lapse.DECLINED)
    if stored_players.lock(tx.connection, player_id).held:
        raise Refusal("games_unfinished")
    tokens.revoke_all(tx, player_id)
    coaching.forget(tx, player_id)
    accounts.remove(tx.connection, player_id)
    answers.remove_all_of(tx.connection, player_id)
    seats.forget(tx.connection, player_id)
