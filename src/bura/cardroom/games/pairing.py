"""Quick pairing: finding somebody who waits on the same terms.

Nobody is seated here, because a joiner must see the offer's commitment before drawing their seed.
A seat is reserved for them instead, so that a crowd is not all sent to one offer.
"""

from bura.cardroom.games import clocks, offers
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import Kind, Status, creator_of, empty_seats, reservations
from bura.cardroom.games.offers import Terms
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.people import players
from bura.cardroom.transaction import Transaction
from bura.store import games, locks
from bura.store import offers as stored_offers
from bura.store.games import Game, Seat


def pair(tx: Transaction, player_id: str, terms: Terms) -> GameView:
    """Somebody's offer on these terms, or else the player's own, which is made if need be."""
    stake, rules = terms.stake.hundredths, str(terms.rules)
    _take_turn(tx, stake, rules)
    if own := stored_offers.own(tx.connection, player_id, stake, rules):
        offer = _other_than(tx, own)
    elif other := _reserve_another(tx, player_id, stake, rules):
        players.require_balance(tx, player_id, terms.stake)  # or it would be reserved in vain
        offer = other
    else:
        offer = offers.put_up(tx, Seat(0, player_id), Kind.ANYONE, terms)
    return view_of(offer, player_id, tx.now_ms)


def pair_offer(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """The same for a player who is waiting already. It never makes an offer."""
    if seen := games.get(tx.connection, game_id):
        _take_turn(tx, seen.stake, seen.rules)
    own = offers.lock_own(tx, player_id, game_id)
    is_in_lobby = own.kind == Kind.ANYONE and own.rematch_of is None
    return view_of(_other_than(tx, own) if is_in_lobby else own, player_id, tx.now_ms)


def _take_turn(tx: Transaction, stake: int, rules: str) -> None:
    # Or two who ask together would each find the lobby empty.
    locks.take(tx.connection, f"pair {stake} {rules}")


def _other_than(tx: Transaction, own: Game) -> Game:
    """An offer for its maker to take instead, unless somebody is at this one or on the way."""
    maker = creator_of(own).player_id or ""
    if len(own.seats) > 1 or set(reservations(own, tx.now_ms)) - {maker}:
        return own
    other = _reserve_another(tx, maker, own.stake, own.rules)
    if other:
        _reserve(tx, own, maker, len(empty_seats(own)))
    return other or own


def _reserve_another(tx: Transaction, player_id: str, stake: int, rules: str) -> Game | None:
    since_ms = tx.now_ms - clocks.PAGE_TURN_MS
    while seen := stored_offers.to_pair_with(
        tx.connection,
        player_id,
        stake,
        rules,
        seat_count=read_rules(rules).seats,
        attended_since_ms=since_ms,
        now_ms=tx.now_ms,
    ):
        if _reserve(tx, seen, player_id):
            return seen
    return None


def _reserve(tx: Transaction, seen: Game, player_id: str, seats: int = 1) -> bool:
    """Whether the offer is still open. Asking again does not make a reservation longer."""
    offer = games.lock(tx.connection, seen.id)
    if offer is None or offer.status != Status.OPEN:
        return False
    if player_id not in (kept := reservations(offer, tx.now_ms)):
        reserved = offer._replace(
            reserved_for=" ".join(kept + [player_id] * seats),
            reserved_until_ms=tx.now_ms + clocks.RESERVATION_MS,
        )
        games.save(tx.connection, offer, reserved)
    return True
