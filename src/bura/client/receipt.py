"""What a client saw of a game before the secret was shown, kept to check the deal against."""

import secrets
from dataclasses import dataclass, field

from bura import fair
from bura.client.errors import UnfairDeal
from bura.client.wire import Json, read_rules
from bura.records import Record
from bura.rules import Match, RecordError, View

_SEED_BYTES = 16


@dataclass(slots=True)
class Receipt:
    commitment: str
    seed: str | None = None  # None for a game that an earlier run began
    seat: int | None = None  # at a table of three or four, where seats are chosen
    role: str | None = None  # at a tournament's table, where both join and it orders the seeds
    views: list[View] = field(default_factory=list)

    @staticmethod
    def under(commitment: str) -> "Receipt":
        """A fresh seed, drawn only once the commitment is in hand."""
        return Receipt(commitment, secrets.token_hex(_SEED_BYTES))

    def check(self, game: Json, record: Record) -> None:
        """Raise `UnfairDeal` unless the finished game is the one that was promised."""
        if cause := self._shuffle_fault(game, record) or self._play_fault(game, record):
            raise UnfairDeal(cause, record)

    def _shuffle_fault(self, game: Json, record: Record) -> str | None:
        secret, seeds = bytes.fromhex(game["proof"]["server_seed"]), game["proof"]["seeds"]
        if fair.commitment(secret) != self.commitment:
            return "the secret is not the one that the site committed to"
        if record.rules != read_rules(game["rules"]):
            return "the record has other rules than the game"
        own, computers = _seed_places(game, record)
        if len(seeds) != record.rules.seats or self.seed not in (None, seeds[own]):
            return "the shuffle did not use this client's seed"
        if any(seeds[place] != fair.HOUSE_SEED for place in computers):
            return "the site chose a seed for the computer"
        for number, deck in enumerate(record.decks, 1):
            if tuple(fair.deck(secret, seeds, record.rules, number)) != deck:
                return "the deck is not the one that the secret and the seeds give"
        if self.seat not in (None, game["seat"]) or self.role not in (None, game["role"]):
            return "this client was moved from the seat that it took"
        if record.rules.seats == 2 and not _are_seats_drawn(game, secret, seeds):
            return "the seats are not the ones that were drawn"
        if record.leader != fair.first_leader(secret, seeds):
            return "the first leader is not the one that was drawn"
        return None

    def _play_fault(self, game: Json, record: Record) -> str | None:
        try:
            positions = [position.match for position in record.positions()]
        except RecordError as error:
            return str(error)
        turns = {_seen(match.view(game["seat"])) for match in positions}
        if any(_seen(view) not in turns for view in self.views):
            return "the cards seen in play did not come from that deck"
        if not _is_outcome_of(positions[-1], game["outcome"]):
            return "the play gives another winner"
        return None


def _seed_places(game: Json, record: Record) -> tuple[int, list[int]]:
    """Where among the seeds this client's belongs, and where the computers' do."""
    if record.rules.seats == 2:
        return (0 if game["role"] == "creator" else 1), ([1] if game["bot"] else [])
    return game["seat"], [seat for seat, each in enumerate(game["seats"]) if each["is_computer"]]


def _are_seats_drawn(game: Json, secret: bytes, seeds: list[str]) -> bool:
    creator_seat = game["seat"] if game["role"] == "creator" else 1 - game["seat"]
    drawn_seat = 0 if game["bot"] else fair.creator_seat(secret, seeds[0], seeds[1])
    return bool(creator_seat == drawn_seat or game["rematch_of"])


def _is_outcome_of(match: Match, outcome: Json) -> bool:
    """An older site sends neither `winners` nor `forfeited_by`."""
    winners = match.winners
    if winners is None:
        if (seat := outcome.get("forfeited_by")) is None:
            return True
        winners = match.winners_without(seat)
    stated = outcome["winner"], tuple(outcome.get("winners", winners))
    return stated == (match.rules.sole_side(winners), winners)


def _seen(view: View) -> tuple[object, ...]:
    return view.rules, view.deal_number, view.trump_card, view.history, view.score, view.value
