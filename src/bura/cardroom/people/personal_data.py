"""All that the site keeps about a player: handing it over, and erasing it."""

from bura.cardroom.games import offers
from bura.cardroom.games.game import Lapse, Status, creator_of
from bura.cardroom.people import players, privacy, ratings, standings, tokens
from bura.cardroom.people.moderation import personal_data as moderation
from bura.cardroom.refusal import Refusal
from bura.cardroom.study import puzzles
from bura.cardroom.tournaments import careers, organising
from bura.cardroom.transaction import Transaction
from bura.store import accounts, games, idempotency, stakes
from bura.store import players as stored_players
from bura.store.accounts import Account

_MOST_DECLINED = 1_000


def export(tx: Transaction, player_id: str) -> dict[str, object]:
    """Ready for JSON. The games are left to `history.page`, since there may be very many."""
    account, profile = accounts.get(tx.connection, player_id), players.profile(tx, player_id)
    return {
        "account": standings.standing_of(tx, account)._asdict() if account else None,
        "balance": str(profile.balance),
        "held": str(profile.held),
        "plays": profile.plays,
        "refills_ms": players.refill_times(tx, player_id),
        "api_tokens": [token._asdict() for token in tokens.api_tokens(tx, player_id)],
        "puzzles": puzzles.export(tx, player_id),
        "ratings": ratings.export(tx, player_id),
        "privacy": privacy.export(tx, player_id),
        "moderation": moderation.export(tx, player_id),
        "tournaments": careers.export(tx, player_id),
    }


def mentions(tx: Transaction, account: Account) -> set[str]:
    """Who has an idempotency record that names the account. It is too slow for a write."""
    _require_finished(tx, account.player_id)  # now, and not after reading every record
    return idempotency.holders_of(tx.connection, idempotency.renaming(account.name, None))


def erase(tx: Transaction, player_id: str, mentioning: set[str]) -> None:
    """Only a nameless id remains, for the ledger and for the opponents' own histories."""
    # Tournaments and games are locked before players. One more may get in before the player is.
    organising.expel(tx, player_id)
    challengers = _decline_all(tx, player_id)
    tokens.lock_caller(tx, player_id)
    _require_finished(tx, player_id)
    organising.expel(tx, player_id)
    challengers |= _decline_all(tx, player_id)
    if account := accounts.get(tx.connection, player_id):
        for other in sorted(mentioning | challengers):
            idempotency.replace(tx.connection, other, idempotency.renaming(account.name, None))
    stored_players.mark_erased(tx.connection, player_id)
    tokens.revoke_all(tx, player_id)
    for part in (puzzles, ratings, privacy, moderation):
        part.forget(tx, player_id)
    accounts.remove(tx.connection, player_id)
    idempotency.remove_all_of(tx.connection, player_id)
    stakes.forget(tx.connection, player_id)


def _require_finished(tx: Transaction, player_id: str) -> None:
    if stakes.unfinished(tx.connection, player_id, 1):
        raise Refusal("games_unfinished")
    if stored_players.get(tx.connection, player_id).held:
        raise Refusal("games_unfinished", because="entry_held")


def _decline_all(tx: Transaction, player_id: str) -> set[str]:
    """Returns whose offers they were."""
    invitations = games.inviting(tx.connection, player_id, _MOST_DECLINED)
    for invitation in invitations:
        offer = games.lock(tx.connection, invitation.id)
        if offer and offer.status == Status.OPEN:
            offers.lapse(tx, offer, Lapse.DECLINED)
    return {creator_of(invitation).player_id or "" for invitation in invitations}
