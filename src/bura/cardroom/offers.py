"""Offers: putting up a stake, taking a seat, pairing, rematches, and giving a stake back."""

from dataclasses import dataclass

from bura import fair
from bura.cardroom import clocks, names, players, versions
from bura.cardroom.game import Kind, Lapse, Status, owners, read_rules, seated, seeds_of, visible
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.cardroom.views import GameView, view_of
from bura.rules import Rules
from bura.store import accounts, games, locks, seats
from bura.store import players as stored_players
from bura.store.games import Game
from bura.wallet import Amount

MOST_OPEN = 50  # for each player


@dataclass(frozen=True, slots=True)
class Terms:
    stake: Amount
    rules: Rules
    seed: str
    commitment: str | None = None  # the one that the creator saw
    has_clock: bool = False


def put_up(
    tx: Transaction,
    player_id: str,
    kind: Kind,
    terms: Terms,
    *,
    rematch_of: Game | None = None,
    invited_id: str | None = None,
) -> Game:
    """A new offer, with the creator's secret taken and their stake held."""
    if not fair.is_seed(terms.seed):
        raise Refusal("bad_seed")
    secret = players.take_secret(tx, player_id, terms.commitment)
    if kind != Kind.COMPUTER and seats.count_open(tx.connection, player_id) >= MOST_OPEN:
        raise Refusal("too_many_offers", count=MOST_OPEN)
    account = accounts.get(tx.connection, player_id)
    reserve_ms = clocks.RESERVE_MS if terms.has_clock or kind == Kind.ANYONE else None
    offer = Game(
        id=tx.dealer.new_id(),
        kind=kind,
        status=Status.OPEN,
        version=0,
        stake=terms.stake.hundredths,
        rules=str(terms.rules),
        secret=secret,
        created_ms=tx.now_ms,
        changed_ms=tx.now_ms,
        creator_id=player_id,
        creator_seed=terms.seed,
        creator_name=account.name if account else None,
        creator_is_bot=bool(account and account.is_bot),
        creator_seat=1 - owners(rematch_of).index(player_id) if rematch_of else None,
        reserve_0_ms=reserve_ms,
        reserve_1_ms=reserve_ms,
        rematch_of=rematch_of.id if rematch_of else None,
    )
    offer = _facing(tx, offer, invited_id)._replace(
        due_ms=tx.now_ms + clocks.allowance_ms(tx, offer)
    )
    games.add(tx.connection, offer)
    players.hold_stake(tx, player_id, offer.id, terms.stake)
    if kind != Kind.COMPUTER:
        tx.changed.append(offer)
    return offer


def make(
    tx: Transaction, player_id: str, kind: Kind, terms: Terms, invite: str | None = None
) -> GameView:
    """An offer to a friend or to anyone. `invite` is the name of the only one who may take it."""
    invited_id = None if invite is None else names.find(tx, invite).player_id
    if invited_id == player_id:
        raise Refusal("own_offer")
    return view_of(put_up(tx, player_id, kind, terms, invited_id=invited_id), player_id, tx.now_ms)


def join(
    tx: Transaction, player_id: str, game_id: str, seed: str, commitment: str | None = None
) -> GameView:
    offer = _lock_open(tx, player_id, game_id)
    if offer.creator_id == player_id:
        raise Refusal("own_offer")
    if offer.opponent_id not in (None, player_id):
        raise Refusal("not_invited")
    if not fair.is_seed(seed):
        raise Refusal("bad_seed")
    if seed == fair.HOUSE_SEED:  # it marks a record as the computer's
        raise Refusal("reserved_seed")
    players.check_commitment(commitment, offer.secret)
    # The deal itself may end the game and pay both, so both are locked in the ledger's order.
    for either in sorted((offer.creator_id, player_id)):
        stored_players.lock(tx.connection, either)
    players.hold_stake(tx, player_id, offer.id, Amount(offer.stake))
    game = _facing(tx, offer, player_id)._replace(opponent_seed=seed)
    if game.creator_seat is None:
        game = game._replace(creator_seat=fair.creator_seat(*seeds_of(game)))
    return view_of(versions.deal(tx, offer, game), player_id, tx.now_ms)


def cancel(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """The creator takes the offer back, or the invited player declines it."""
    offer = _lock_open(tx, player_id, game_id)
    if player_id not in (offer.creator_id, offer.opponent_id):
        raise Refusal("not_your_offer")
    how = Lapse.CANCELLED if player_id == offer.creator_id else Lapse.DECLINED
    return view_of(lapse(tx, offer, how), player_id, tx.now_ms)


def lapse(tx: Transaction, offer: Game, how: Lapse) -> Game:
    return versions.advance(tx, offer, _facing(tx, offer, None)._replace(reason=how))


def pair(tx: Transaction, player_id: str, terms: Terms) -> GameView:
    """Somebody's offer on these terms, or else the player's own.

    Nobody is seated here: a joiner must see the offer's commitment before drawing their seed.
    """
    # Or two who ask together would each find the lobby empty, and wait for ever.
    locks.take(tx.connection, f"pair {terms.stake} {terms.rules}")
    found = games.offers_at(tx.connection, terms.stake.hundredths, str(terms.rules), MOST_OPEN + 1)
    others_first = sorted(found, key=lambda offer: offer.creator_id == player_id)
    offer = others_first[0] if found else put_up(tx, player_id, Kind.ANYONE, terms)
    return view_of(offer, player_id, tx.now_ms)


def rematch(
    tx: Transaction, player_id: str, game_id: str, seed: str, commitment: str | None = None
) -> GameView:
    """The one offer or game that follows a finished game. Whoever asks first makes it."""
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.status != Status.OVER or game.kind == Kind.COMPUTER:
        raise Refusal("no_rematch")
    offer = games.get(tx.connection, game.rematch_id) if game.rematch_id else None
    if offer is None or offer.status == Status.CANCELLED:
        has_clock = clocks.reserves(game) is not None
        terms = Terms(Amount(game.stake), read_rules(game.rules), seed, commitment, has_clock)
        other = owners(game)[1 - seat]
        offer = put_up(tx, player_id, Kind(game.kind), terms, rematch_of=game, invited_id=other)
        followed = game._replace(rematch_id=offer.id)
        games.save(tx.connection, game, followed)
        tx.changed.append(followed)
    return view_of(offer, player_id, tx.now_ms)


def _lock_open(tx: Transaction, player_id: str, game_id: str) -> Game:
    offer = visible(games.lock(tx.connection, game_id), player_id)
    if offer.status != Status.OPEN:
        raise Refusal("offer_gone")
    return offer


def _facing(tx: Transaction, offer: Game, opponent_id: str | None) -> Game:
    account = accounts.get(tx.connection, opponent_id) if opponent_id else None
    return offer._replace(
        opponent_id=opponent_id,
        opponent_name=account.name if account else None,
        opponent_is_bot=bool(account and account.is_bot),
    )
