"""Offers: putting up a stake, taking a seat, rematches, and giving a stake back."""

from dataclasses import dataclass

from bura import fair
from bura.cardroom.games import clocks, progress
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import (
    Kind,
    Lapse,
    Status,
    creator_of,
    invited_to,
    player_ids,
    seated,
    secret_of,
    visible,
)
from bura.cardroom.games.views import GameView, series_of, view_of
from bura.cardroom.people import bot_accounts, names, players
from bura.cardroom.refusal import NotYet, Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import accounts, games, stakes
from bura.store import players as stored_players
from bura.store.games import Game, Seat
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
    if not terms.rules.has_standard_deals:  # the table's page can draw no others
        raise Refusal("unsupported_rules", rules=terms.rules)
    if not fair.is_seed(terms.seed):
        raise Refusal("bad_seed")
    if invited_id:
        _lock_players(tx, player_id, invited_id)
        if stored_players.get(tx.connection, invited_id).is_erased:
            raise Refusal("no_rematch" if rematch_of else "no_such_player", because="player_left")
        bot_accounts.require_plays(accounts.get(tx.connection, invited_id), terms.rules)
    secret = players.take_secret(tx, player_id, terms.commitment)
    if kind != Kind.COMPUTER and stakes.count_open(tx.connection, player_id) >= MOST_OPEN:
        raise Refusal("too_many_offers", count=MOST_OPEN)
    reserve_ms = clocks.RESERVE_MS if terms.has_clock or kind == Kind.ANYONE else None
    is_attended = terms.is_attended and reserve_ms is not None
    seats = [Seat(0, player_id, seed=terms.seed, is_creator=True, reserve_ms=reserve_ms)]
    seats += [Seat(1, invited_id, reserve_ms=reserve_ms)] if invited_id else []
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
        attended_until_ms=tx.now_ms + clocks.ATTENDANCE_MS if is_attended else None,
        seats=tuple(seats),
    )
    offer = _signed(tx, _following(rematch_of, offer) if rematch_of else offer)
    offer = offer._replace(due_ms=tx.now_ms + clocks.allowance_ms(tx, offer))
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
    creator, invited = creator_of(offer), invited_to(offer)
    if creator.player_id == player_id:
        raise Refusal("own_offer")
    if invited and player_id not in player_ids(offer):
        raise Refusal("not_invited")
    if not fair.is_seed(seed):
        raise Refusal("bad_seed")
    if seed == fair.HOUSE_SEED:  # it marks a record as the computer's
        raise Refusal("reserved_seed")
    players.check_commitment(commitment, offer.secret)
    _require_maker(tx, offer)
    _lock_players(tx, *player_ids(offer), player_id)  # the deal itself may end the game, and pay
    if own:
        lapse(tx, own, Lapse.CANCELLED)
    players.hold_stake(tx, player_id, offer.id, Amount(offer.stake))
    joiner = invited[0] if invited else Seat(1, player_id, reserve_ms=creator.reserve_ms)
    seats = (creator, joiner._replace(seed=seed))
    if not offer.rematch_of:
        drawn = fair.creator_seat(secret_of(offer), creator.seed or "", seed)
        seats = (seats[0]._replace(number=drawn), seats[1]._replace(number=1 - drawn))
    game = _signed(tx, offer._replace(seats=tuple(sorted(seats))))
    return view_of(progress.deal_first(tx, offer, game), player_id, tx.now_ms)


def cancel(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """The creator takes the offer back, or the invited player declines it."""
    offer = lock_open(tx, player_id, game_id)
    if player_id not in player_ids(offer):
        raise Refusal("not_your_offer")
    how = Lapse.CANCELLED if player_id == creator_of(offer).player_id else Lapse.DECLINED
    return view_of(lapse(tx, offer, how), player_id, tx.now_ms)


def lapse(tx: Transaction, offer: Game, how: Lapse) -> Game:
    tx.touched += (seat.player_id or "" for seat in invited_to(offer))
    staked = tuple(seat for seat in offer.seats if seat.seed)
    return progress.advance(tx, offer, offer._replace(seats=staked, reason=how))


def sign_open(tx: Transaction, player_id: str) -> None:
    """Put a new account's name on its open offers. A game that has begun stays as it was dealt."""
    for seen in stakes.unfinished(tx.connection, player_id, 2 * MOST_OPEN):
        offer = games.lock(tx.connection, seen.id) if seen.status == Status.OPEN else None
        if offer and offer.status == Status.OPEN:
            games.save(tx.connection, offer, _signed(tx, offer))
            tx.touched += (seat.player_id or "" for seat in invited_to(offer))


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
        stake, rules = Amount(game.stake), read_rules(game.rules)
        terms = Terms(stake, rules, seed, commitment, clocks.has_clock(game), is_attended)
        other = game.seats[rules.seat_after(seat)].player_id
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
    if creator_of(offer).player_id != player_id:
        raise Refusal("not_your_offer")
    return offer


def _require_maker(tx: Transaction, offer: Game) -> None:
    until_ms = offer.attended_until_ms
    if until_ms is not None and until_ms <= tx.now_ms:
        kind = NotYet if tx.now_ms - until_ms < clocks.PAGE_TURN_MS else Refusal
        raise kind("offer_gone", because="maker_away")


def _lock_players(tx: Transaction, *ids: str) -> None:
    for each in sorted(set(ids)):  # the ledger's order, so no deadlock
        stored_players.lock(tx.connection, each)


def _following(played: Game, offer: Game) -> Game:
    """In a rematch everybody moves on one seat, and the running score is carried over."""
    rules, series = read_rules(played.rules), series_of(played)
    was_at = {seat.player_id: seat.number for seat in played.seats}
    seats = (
        seat._replace(
            number=rules.seat_after(was_at[seat.player_id]),
            series_wins=series.wins[was_at[seat.player_id]],
        )
        for seat in offer.seats
    )
    return offer._replace(
        rematch_of=played.id, series_draws=series.draws, seats=tuple(sorted(seats))
    )


def _signed(tx: Transaction, offer: Game) -> Game:
    """With each player's name as it is now."""

    def signed(seat: Seat) -> Seat:
        account = accounts.get(tx.connection, seat.player_id or "")
        return seat._replace(name=account.name, is_bot=bool(account.is_bot)) if account else seat

    return offer._replace(seats=tuple(map(signed, offer.seats)))
