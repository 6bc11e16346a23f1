"""Offers: putting up a stake, and giving it back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bura import fair
from bura.cardroom.games import clocks, progress
from bura.cardroom.games.game import (
    Kind,
    Lapse,
    Status,
    creator_of,
    has_chosen_seats,
    invited_to,
    visible,
)
from bura.cardroom.games.views import GameView, series_of, view_of
from bura.cardroom.people import blocks, bot_accounts, names, players
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import accounts, games, ledger, moderation, stakes
from bura.store import players as stored_players
from bura.store.games import Game, Seat
from bura.wallet import Amount, transfers

MOST_OPEN = 50  # for each player, with the tables at which they wait


@dataclass(frozen=True, slots=True)
class Terms:
    stake: Amount
    rules: Rules
    seed: str
    commitment: str | None = None  # the one that the creator saw
    has_clock: bool = False
    is_attended: bool = False  # with a clock, it then stands only while its maker is there
    is_rated: bool = True


def put_up(
    tx: Transaction,
    creator: Seat,
    kind: Kind,
    terms: Terms,
    others: Sequence[Seat] = (),
    rematch_of: Game | None = None,
) -> Game:
    """A new offer, with the creator's secret taken and their stake held.

    `others` are the seats of computers, and of people who are invited.
    """
    if not fair.is_seed(terms.seed):
        raise Refusal("bad_seed")
    if terms.seed == fair.HOUSE_SEED and terms.rules.seats > 2:  # it marks a computer's seat
        raise Refusal("reserved_seed")
    player_id = creator.player_id or ""
    if invited := [seat.player_id for seat in others if seat.player_id]:
        lock_players(tx, player_id, *invited)
    for each in invited:
        blocks.require_none(tx, each, [player_id, *invited])
        if stored_players.get(tx.connection, each).is_erased:
            raise Refusal("no_rematch" if rematch_of else "no_such_player", because="player_left")
        if moderation.is_banned(tx.connection, each):
            raise Refusal("player_banned")
        bot_accounts.require_plays(accounts.get(tx.connection, each), terms.rules)
    secret = players.take_secret(tx, player_id, terms.commitment)
    if kind != Kind.COMPUTER:
        require_room(tx, player_id)
    reserve_ms = clocks.RESERVE_MS if terms.has_clock or kind == Kind.ANYONE else None
    is_attended = terms.is_attended and reserve_ms is not None
    seats = (creator._replace(seed=terms.seed, is_creator=True), *others)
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
        rematch_of=rematch_of.id if rematch_of else None,
        series_draws=series_of(rematch_of).draws if rematch_of else 0,
        attended_until_ms=tx.now_ms + clocks.ATTENDANCE_MS if is_attended else None,
        is_rated=terms.is_rated,
        seats=tuple(sorted(seat._replace(reserve_ms=reserve_ms) for seat in seats)),
    )
    offer = signed(tx, offer._replace(due_ms=tx.now_ms + clocks.allowance_ms(tx, offer)))
    games.add(tx.connection, offer)
    players.hold_stake(tx, player_id, offer.id, terms.stake)
    hold_for_computers(tx, offer)
    if kind != Kind.COMPUTER:
        tx.changed.append(offer)
    return offer


def make(
    tx: Transaction, player_id: str, kind: Kind, terms: Terms, invite: str | None = None
) -> GameView:
    """An offer to a friend or to anyone. `invite` is the name of the only one who may take it."""
    if invite is not None and terms.rules.seats > 2:
        raise Refusal("only_for_two", field="invite")
    invited = [] if invite is None else [Seat(1, names.find(tx, invite).player_id)]
    if invited and invited[0].player_id == player_id:
        raise Refusal("own_offer")
    return view_of(put_up(tx, Seat(0, player_id), kind, terms, invited), player_id, tx.now_ms)


def lapse(tx: Transaction, offer: Game, how: Lapse, by: Seat | None = None) -> Game:
    """`by` is the one who gives up a tournament's table."""
    tx.touched += (seat.player_id or "" for seat in invited_to(offer))
    kept = tuple(
        # Every game has a creator's seat, even a tournament's whose first player never came.
        seat._replace(attended_until_ms=None)
        if seat.seed
        else seat._replace(player_id=None, name=None, is_bot=False)
        for seat in offer.seats
        if seat.seed or seat.is_creator
    )
    lapsed = offer._replace(seats=kept, reason=how, forfeited_by=by.number if by else None)
    return progress.advance(tx, offer, lapsed)


def hold_for_computers(tx: Transaction, offer: Game) -> None:
    if count := sum(seat.bot is not None for seat in offer.seats):
        hold = transfers.hold(offer.id, transfers.HOUSE, Amount(count * offer.stake))
        ledger.post(tx.connection, hold, tx.now_ms)


def sign_open(tx: Transaction, player_id: str) -> None:
    """Put a new account's name on its open offers. A game that has begun stays as it was dealt."""
    for seen in stakes.unfinished(tx.connection, player_id, 2 * MOST_OPEN):
        offer = games.lock(tx.connection, seen.id) if seen.status == Status.OPEN else None
        if offer and offer.status == Status.OPEN:
            if has_chosen_seats(offer):  # the others' pages show the name
                progress.advance(tx, offer, signed(tx, offer))
            else:
                games.save(tx.connection, offer, signed(tx, offer))
            tx.touched += (seat.player_id or "" for seat in invited_to(offer))


def signed(tx: Transaction, offer: Game) -> Game:
    """With each player's name as it is now."""

    def sign(seat: Seat) -> Seat:
        account = accounts.get(tx.connection, seat.player_id) if seat.player_id else None
        return seat._replace(name=account.name, is_bot=bool(account.is_bot)) if account else seat

    return offer._replace(seats=tuple(map(sign, offer.seats)))


def require_room(tx: Transaction, player_id: str) -> None:
    if stakes.count_open(tx.connection, player_id) >= MOST_OPEN:
        raise Refusal("too_many_offers", count=MOST_OPEN)


def lock_open(tx: Transaction, player_id: str, game_id: str) -> Game:
    offer = visible(games.lock(tx.connection, game_id), player_id)
    if offer.status != Status.OPEN:
        raise Refusal("offer_gone")
    return offer


def lock_own(tx: Transaction, player_id: str, game_id: str, because: str | None = None) -> Game:
    offer = lock_open(tx, player_id, game_id)
    if offer.tournament_id:
        raise Refusal("tournament_table")
    if creator_of(offer).player_id != player_id:
        raise Refusal("not_your_offer", because=because)
    return offer


def lock_players(tx: Transaction, *ids: str) -> None:
    for each in sorted(set(ids)):  # the ledger's order, so no deadlock
        stored_players.lock(tx.connection, each)
