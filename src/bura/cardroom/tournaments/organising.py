"""What an organiser does: announce a tournament, start it, shorten it, or call it off."""

from dataclasses import dataclass

from bura.cardroom.people import names, tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.texts import one_line
from bura.cardroom.tournaments import entries, rounds
from bura.cardroom.tournaments.tournament import Phase, State, known, unfinished
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import boards, locks, tournaments
from bura.store.tournaments import Tournament
from bura.wallet import LEAST_STAKE, MOST_STAKE, Amount
from bura.wallet.amount import NOTHING

LONGEST_NAME = 60
MOST_ROUNDS = 20
MOST_OF_ONE_ORGANISER = 10  # that have not ended
MOST_ON_THE_SITE = 500
SIT_SECONDS, LEAST_SIT_SECONDS, MOST_SIT_SECONDS = 120, 10, 1_800


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    rules: Rules
    rounds: int
    entry: Amount = NOTHING
    starts_ms: int | None = None
    sit_seconds: int = SIT_SECONDS
    follows: str | None = None  # an earlier one of the organiser's, whose page then leads here


def announce(tx: Transaction, player_id: str, plan: Plan) -> str:
    """The new tournament's id. Its organiser plays only if they enter."""
    name = _clean_name(plan.name)
    _check(plan, tx.now_ms)
    locks.take(tx.connection, "announcing a tournament")
    earlier = None if plan.follows is None else _lock_own(tx, player_id, plan.follows)
    tokens.lock_caller(tx, player_id)
    tokens.require_account(tx, player_id)
    running = tournaments.unfinished(tx.connection)
    if sum(each.organiser_id == player_id for each in running) >= MOST_OF_ONE_ORGANISER:
        raise Refusal("too_many_tournaments", count=MOST_OF_ONE_ORGANISER)
    if len(running) >= MOST_ON_THE_SITE:
        raise Refusal("site_has_many_tournaments", count=MOST_ON_THE_SITE)
    tournament = Tournament(
        id=tx.runtime.new_id(),
        name=name,
        organiser_id=player_id,
        rules=str(plan.rules),
        rounds=plan.rounds,
        entry=plan.entry.hundredths,
        sit_ms=1000 * plan.sit_seconds,
        status=Phase.OPEN,
        round=0,
        version=0,
        created_ms=tx.now_ms,
        starts_ms=plan.starts_ms,
    )
    tournaments.add(tx.connection, tournament)
    if earlier:
        tournaments.save(tx.connection, earlier._replace(next_id=tournament.id))
    return tournament.id


def start(tx: Transaction, player_id: str, tournament_id: str) -> None:
    tournament = unfinished(_lock_own(tx, player_id, tournament_id))
    if tournament.status != Phase.OPEN:
        return
    if tournament.entry and (tournament.starts_ms or 0) > tx.now_ms:
        raise Refusal("entries_at_stake", because="early_start")
    if not rounds.begin(tx, tournament):
        raise Refusal("too_few_entrants")


def shorten(tx: Transaction, player_id: str, tournament_id: str) -> None:
    """Make the present round the last."""
    tournament = unfinished(_lock_own(tx, player_id, tournament_id))
    if not tournament.round:
        raise Refusal("not_started")
    tournaments.save(tx.connection, tournament._replace(rounds=tournament.round))


def cancel(tx: Transaction, player_id: str, tournament_id: str) -> None:
    rounds.call_off(tx, unfinished(_lock_own(tx, player_id, tournament_id)))


def withdraw_another(tx: Transaction, player_id: str, tournament_id: str, name: str) -> None:
    """For somebody who has gone home without saying so."""
    tournament = unfinished(_lock_own(tx, player_id, tournament_id))
    other = names.find(tx, name).player_id
    if tournament.entry and boards.of_player(tx.connection, tournament_id, other):
        raise Refusal("entries_at_stake")  # or the organiser could clear the field and take them
    entries.withdraw(tx, other, tournament_id)


def rename(tx: Transaction, tournament: Tournament, typed: str) -> None:
    tournaments.save(tx.connection, tournament._replace(name=_clean_name(typed)))


def expel(tx: Transaction, player_id: str) -> None:
    """Take a banned or deleted player out of every tournament, and cancel theirs if not begun."""
    entered = tournaments.entered_by(tx.connection, player_id, only_unfinished=True)
    organised = tournaments.organised_by(tx.connection, player_id, only_unfinished=True)
    for tournament_id in sorted({each.id for each in (*entered, *organised)}):
        tournament = known(tournaments.lock(tx.connection, tournament_id))
        if tournament.status == Phase.OPEN and tournament.organiser_id == player_id:
            rounds.call_off(tx, tournament)
        elif tournament.ended_ms is None and tournaments.entrant(
            tx.connection, tournament_id, player_id
        ):
            entries.take_out(tx, tournament, player_id, State.EXPELLED)


def _lock_own(tx: Transaction, player_id: str, tournament_id: str) -> Tournament:
    tournament = known(tournaments.lock(tx.connection, tournament_id))
    if tournament.organiser_id != player_id:
        raise Refusal("not_organiser")
    return tournament


def _clean_name(typed: str) -> str:
    if not 1 <= len(name := one_line(typed)) <= LONGEST_NAME:
        raise Refusal("bad_tournament_name", longest=LONGEST_NAME)
    return name


def _check(plan: Plan, now_ms: int) -> None:
    if plan.rules.seats != 2:
        raise Refusal("tournament_of_two")
    if not 1 <= plan.rounds <= MOST_ROUNDS:
        raise Refusal("bad_rounds", count=MOST_ROUNDS)
    if plan.entry != NOTHING and not LEAST_STAKE <= plan.entry <= MOST_STAKE:
        raise Refusal("bad_entry")
    if not LEAST_SIT_SECONDS <= plan.sit_seconds <= MOST_SIT_SECONDS:
        raise Refusal("bad_sitting_time", shortest=LEAST_SIT_SECONDS, longest=MOST_SIT_SECONDS)
    if plan.starts_ms is not None and not 0 < plan.starts_ms - now_ms <= rounds.LONGEST_WAIT_MS:
        raise Refusal("bad_start", days=rounds.LONGEST_WAIT_DAYS)
