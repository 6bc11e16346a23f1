"""An offer's seats: taking one, giving it up, and filling the rest. The last one taken deals."""

from bura import fair
from bura.cardroom.games import clocks, offers, progress
from bura.cardroom.games.computer import bot_version, computers_at
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import (
    Kind,
    Lapse,
    creator_of,
    empty_seats,
    has_chosen_seats,
    invited_to,
    owners,
    place_of,
    player_ids,
    reservations,
    secret_of,
)
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.people import blocks, bot_accounts, players
from bura.cardroom.refusal import NotYet, Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts, games
from bura.store.games import Game, Seat
from bura.wallet import Amount


def join(
    tx: Transaction,
    player_id: str,
    game_id: str,
    seed: str,
    commitment: str | None = None,
    instead_of: str | None = None,
    *,
    number: int | None = None,
    is_attended: bool = False,
) -> GameView:
    """`instead_of` is an open offer of the player's own, which is cancelled as they sit down."""
    if instead_of:  # two games, so in the order that others lock them
        games.lock(tx.connection, min(game_id, instead_of))
    offer = offers.lock_open(tx, player_id, game_id)
    own = None if instead_of is None else offers.lock_own(tx, player_id, instead_of)
    if own and len(owners(own)) > 1:
        raise Refusal("offer_gone", because="has_company")
    seat = _seat_for(offer, player_id, number)._replace(seed=seed)
    if offer.kind != Kind.TOURNAMENT:  # or a block would win a round
        blocks.require_none(tx, player_id, player_ids(offer))
    if number is None:
        _require_expects_to_wait(tx, offer, player_id)
    if not fair.is_seed(seed):
        raise Refusal("bad_seed")
    if seed == fair.HOUSE_SEED:  # it marks a record as the computer's
        raise Refusal("reserved_seed")
    players.check_commitment(commitment, offer.secret)
    if is_attended and clocks.has_clock(offer) and not offer.tournament_id:
        seat = seat._replace(attended_until_ms=tx.now_ms + clocks.ATTENDANCE_MS)
    absent = _absent(tx, offer, player_id) if _is_full(_with_seats(offer, seat)) else []
    if creator_of(offer) in absent:
        raise _away(offer)
    # The deal itself may end the game, and pay.
    offers.lock_players(tx, player_id, *player_ids(offer), *(player_ids(own) if own else ()))
    if own:
        offers.lapse(tx, own, Lapse.CANCELLED)
    for each in absent:  # or one sleeping phone would turn everybody else away
        offer = unseat(tx, offer, each)
    game = _with_seats(offer, seat)
    if not (_is_full(game) or offer.tournament_id):
        offers.require_room(tx, player_id)
    players.hold_stake(tx, player_id, offer.id, Amount(offer.stake), _departures(tx, offer, seat))
    game = offers.signed(tx, _without_reservation(game, player_id, tx.now_ms))
    game = _deal(tx, offer, game) if _is_full(game) else progress.advance(tx, offer, game)
    return view_of(game, player_id, tx.now_ms)


def fill(tx: Transaction, player_id: str, game_id: str, opponent: str) -> GameView:
    """The host has one bot take every empty seat."""
    offer = offers.lock_own(tx, player_id, game_id, because="not_host")
    if not has_chosen_seats(offer) or not empty_seats(offer):
        raise Refusal("nothing_to_fill")
    bot = bot_version(opponent, read_rules(offer.rules))
    if _absent(tx, offer, player_id):
        raise _away(offer)
    offers.lock_players(tx, *player_ids(offer))
    game = _with_seats(offer, *computers_at(bot, empty_seats(offer)))
    offers.hold_for_computers(tx, game)
    return view_of(_deal(tx, offer, game), player_id, tx.now_ms)


def withdraw(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """The creator takes the offer back, an invited player declines it, and any other leaves."""
    offer = offers.lock_open(tx, player_id, game_id)
    seat = place_of(offer, player_id)
    if seat is None:
        raise Refusal("not_your_offer", because="no_seat" if has_chosen_seats(offer) else None)
    if offer.tournament_id:
        game = offers.lapse(tx, offer, Lapse.DECLINED, by=seat)
    elif seat.is_creator or seat.seed is None:
        game = offers.lapse(tx, offer, Lapse.CANCELLED if seat.is_creator else Lapse.DECLINED)
    else:
        game = unseat(tx, offer, seat)
    return view_of(game, player_id, tx.now_ms)


def leave(tx: Transaction, player_id: str, game_id: str) -> GameView:
    """Unlike `withdraw`, this never ends the offer, however often it is asked."""
    offer = offers.lock_open(tx, player_id, game_id)
    seat = place_of(offer, player_id)
    if seat is None or seat.seed is None:
        raise Refusal("not_your_offer", because="no_seat")
    if offer.tournament_id:
        raise Refusal("tournament_table")
    if seat.is_creator:
        raise Refusal("host_cannot_leave")
    return view_of(unseat(tx, offer, seat), player_id, tx.now_ms)


def unseat(tx: Transaction, offer: Game, seat: Seat) -> Game:
    """The stake goes back and the seed is forgotten. A rematch keeps the seat for them."""
    player_id = seat.player_id or ""
    players.release_stake(
        tx, player_id, offer.id, Amount(offer.stake), _departures(tx, offer, seat)
    )
    tx.touched.append(player_id)
    game = offer._replace(seats=tuple(each for each in offer.seats if each != seat))
    if offer.rematch_of:
        game = _with_seats(game, seat._replace(seed=None, attended_until_ms=None))
    return progress.advance(tx, offer, game)


def _seat_for(offer: Game, player_id: str, number: int | None) -> Seat:
    count, own, empty = (
        read_rules(offer.rules).seats,
        place_of(offer, player_id),
        empty_seats(offer),
    )
    if own and own.seed:
        has_company = has_chosen_seats(offer) or offer.tournament_id
        raise Refusal("already_seated" if has_company else "own_offer")
    if not (own or empty):
        raise Refusal("not_invited")
    if number is not None and not has_chosen_seats(offer):
        raise Refusal("no_such_seat", because="seats_drawn")
    if number not in (None, *range(count)):
        raise Refusal("no_such_seat", last=count - 1)
    if number not in (None, *([own.number] if own else empty)):
        raise Refusal("seat_taken")
    return own or Seat(empty[0] if number is None else number, player_id)


def _with_seats(offer: Game, *taken: Seat) -> Game:
    reserve_ms = creator_of(offer).reserve_ms
    seats = {seat.number: seat._replace(reserve_ms=reserve_ms) for seat in (*offer.seats, *taken)}
    return offer._replace(seats=tuple(sorted(seats.values())))


def _is_full(offer: Game) -> bool:
    return not (empty_seats(offer) or invited_to(offer))


def _without_reservation(offer: Game, player_id: str, now_ms: int) -> Game:
    if others := [each for each in reservations(offer, now_ms) if each != player_id]:
        return offer._replace(reserved_for=" ".join(others))
    return offer._replace(reserved_for=None, reserved_until_ms=None)


def _require_expects_to_wait(tx: Transaction, offer: Game, player_id: str) -> None:
    """An older bot takes any lobby offer for a game of two, and would let a partner down."""
    was_meant = place_of(offer, player_id) or player_id in reservations(offer, tx.now_ms)
    if offer.kind == Kind.ANYONE and has_chosen_seats(offer) and not was_meant:
        bot_accounts.require_plays(accounts.get(tx.connection, player_id), read_rules(offer.rules))


def _departures(tx: Transaction, offer: Game, seat: Seat) -> int:
    if not has_chosen_seats(offer):
        return 0
    return players.count_releases(tx, seat.player_id or "", offer.id)


def _absent(tx: Transaction, offer: Game, caller: str) -> list[Seat]:
    """Those whose clock a deal must not start. One who may be between pages is waited for."""
    absences_ms = {
        seat: tx.now_ms - until_ms
        for seat in offer.seats
        if seat.player_id != caller and (until_ms := clocks.lease_of(offer, seat)) is not None
    }
    if any(0 <= each < clocks.PAGE_TURN_MS for each in absences_ms.values()):
        raise _away(offer, NotYet)
    return [seat for seat, absence_ms in absences_ms.items() if absence_ms >= 0]


def _away(offer: Game, kind: type[Refusal] = Refusal) -> Refusal:
    if has_chosen_seats(offer):
        return kind("player_away")
    return kind("offer_gone", because="maker_away")


def _deal(tx: Transaction, offer: Game, game: Game) -> Game:
    seats = [seat._replace(attended_until_ms=None) for seat in game.seats]
    if not (has_chosen_seats(game) or game.rematch_of):
        drawn = fair.creator_seat(secret_of(game), *(seat.seed or "" for seat in seats))
        seats = [seats[0]._replace(number=drawn), seats[1]._replace(number=1 - drawn)]
    return progress.deal_first(tx, offer, game._replace(seats=tuple(sorted(seats))))
