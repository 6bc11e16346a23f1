"""Offers: putting up a stake, taking a seat, rematches, and giving a stake back."""

from dataclasses import dataclass

from bura import fair
from bura.cardroom.games import clocks, progress
from bura.cardroom.games.game import (
    Kind,
    Lapse,
    Status,
    owners,
    read_rules,
    seated,
    seeds_of,
    visible,
)
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.people import names, players
from bura.cardroom.refusal import NotYet, Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import accounts, games, seats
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
    is_attended: bool = False  # with a clock, it then stands only while its maker is there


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
    if invited_id:
        _lock_players(tx, player_id, invited_id)
        if stored_players.get(tx.connection, invited_id).is_erased:
            raise Refusal("no_rematch" if rematch_of else "no_such_player", because="player_left")
    secret = players.take_secret(tx, player_id, terms.commitment)
    if kind != Kind.COMPUTER and seats.count_open(tx.connection, player_id) >= MOST_OPEN:
        raise Refusal("too_many_offers", count=MOST_OPEN)
    reserve_ms = clocks.RESERVE_MS if terms.has_clock or kind == Kind.ANYONE else None
    is_attended = terms.is_attended and reserve_ms is not None
    offer = Game(
        id=tx.runtime.new_id(),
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
        creator_seat=1 - owners(rematch_of).index(player_id) if rematch_of else None,
        reserve_0_ms=reserve_ms,
        reserve_1_ms=reserve_ms,
        rematch_of=rematch_of.id if rematch_of else None,
        attended_until_ms=tx.now_ms + clocks.ATTENDANCE_MS if is_attended else None,
    )
    offer = _facing(tx, _signed(tx, offer), invited_id)._replace(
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
    tx: Transaction,
    player_id: str,
    game_id: str,
    seed: str,
    commitment: str | None = None,
    instead_of: str | None = None,
) -> GameView:
    """`instead_of` is an open offer of the player's own, which is cancelled as they sit down."""
    if instead_of:  # two games, so in the order that others lock them
        games.lock(tx.connection, min(game_id, instead_of))
    offer = lock_open(tx, player_id, game_id)
    own = None if instead_of is None else lock_own(tx, player_id, instead_of)
    if offer.creator_id == player_id:
        raise Refusal("own_offer")
    if offer.opponent_id not in (None, player_id):
        raise Refusal("not_invited")
    if not fair.is_seed(seed):
        raise Refusal("bad_seed")
    if seed == fair.HOUSE_SEED:  # it marks a record as the computer's
        raise Refusal("reserved_seed")
    players.check_commitment(commitment, offer.secret)
    _require_maker(tx, offer)
    _lock_players(tx, offer.creator_id, player_id)  # the deal itself may end the game and pay both
    if own:
        lapse(tx, own, Lapse.CANCELLED)
    players.hold_stake(tx, player_id, offer.id, Amount(offer.stake))
    game = _facing(tx, _signed(tx, offer), player_id)._replace(opponent_seed=seed)
    if game.creator_seat is None:
        game = game._replace(creator_seat=fair.creator_seat(*seeds_of(game)))
    return view_of(progress.deal(tx, offer, game), player_id, tx.now_ms)


def cancel(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """The creator takes the offer back, or the invited player declines it."""
    offer = lock_open(tx, player_id, game_id)
    if player_id not in (offer.creator_id, offer.opponent_id):
        raise Refusal("not_your_offer")
    how = Lapse.CANCELLED if player_id == offer.creator_id else Lapse.DECLINED
    return view_of(lapse(tx, offer, how), player_id, tx.now_ms)


def lapse(tx: Transaction, offer: Game, how: Lapse) -> Game:
    if offer.opponent_id:
        tx.touched.append(offer.opponent_id)
    return progress.advance(tx, offer, _facing(tx, offer, None)._replace(reason=how))


def sign_open(tx: Transaction, player_id: str) -> None:
    """Put a new account's name on its open offers. A game that has begun stays as it was dealt."""
    for seen in seats.unfinished(tx.connection, player_id, 2 * MOST_OPEN):
        offer = games.lock(tx.connection, seen.id) if seen.status == Status.OPEN else None
        if offer and offer.status == Status.OPEN:
            games.save(tx.connection, offer, _signed(tx, offer))
            tx.touched += filter(None, [offer.opponent_id])


def rematch(
    tx: Transaction,
    player_id: str,
    game_id: str,
    seed: str,
    commitment: str | None = None,
    *,
    is_attended: bool = False,
) -> GameView:
    """The one offer or game that follows a finished game. Whoever asks first makes it."""
    game, seat = seated(games.lock(tx.connection, game_id), player_id)
    if game.status != Status.OVER or game.kind == Kind.COMPUTER:
        raise Refusal("no_rematch")
    offer = games.get(tx.connection, game.rematch_id) if game.rematch_id else None
    if offer is None or offer.status == Status.CANCELLED:
        has_clock = clocks.reserves(game) is not None
        stake, rules = Amount(game.stake), read_rules(game.rules)
        terms = Terms(stake, rules, seed, commitment, has_clock, is_attended)
        other = owners(game)[1 - seat]
        offer = put_up(tx, player_id, Kind(game.kind), terms, rematch_of=game, invited_id=other)
        followed = game._replace(rematch_id=offer.id)
        games.save(tx.connection, game, followed)
        tx.changed.append(followed)
    return view_of(offer, player_id, tx.now_ms)


def lock_open(tx: Transaction, player_id: str, game_id: str) -> Game:
    offer = visible(games.lock(tx.connection, game_id), player_id)
    if offer.status != Status.OPEN:
        raise Refusal("offer_gone")
    return offer


def lock_own(tx: Transaction, player_id: str, game_id: str) -> Game:
    offer = lock_open(tx, player_id, game_id)
    if offer.creator_id != player_id:
        raise Refusal("not_your_offer")
    return offer


def _require_maker(tx: Transaction, offer: Game) -> None:
    until_ms = offer.attended_until_ms
    if until_ms is not None and until_ms <= tx.now_ms:
        kind = NotYet if tx.now_ms - until_ms < clocks.PAGE_TURN_MS else Refusal
        raise kind("offer_gone", because="maker_away")


def _lock_players(tx: Transaction, *player_ids: str) -> None:
    for each in sorted(player_ids):  # the ledger's order, so no deadlock
        stored_players.lock(tx.connection, each)


def _signed(tx: Transaction, offer: Game) -> Game:
    account = accounts.get(tx.connection, offer.creator_id)
    return offer._replace(
        creator_name=account.name if account else None,
        creator_is_bot=bool(account and account.is_bot),
    )


def _facing(tx: Transaction, offer: Game, opponent_id: str | None) -> Game:
    account = accounts.get(tx.connection, opponent_id) if opponent_id else None
    return offer._replace(
        opponent_id=opponent_id,
        opponent_name=account.name if account else None,
        opponent_is_bot=bool(account and account.is_bot),
    )
