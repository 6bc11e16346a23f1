"""What a client saw of a game before the secret was shown, kept to check the deal against."""

import secrets
from dataclasses import dataclass, field

from bura import fair
from bura.client.errors import UnfairDeal
from bura.client.wire import Json, read_rules
from bura.records import Record
from bura.rules import RecordError, View

_SEED_BYTES = 16


@dataclass(slots=True)
class Receipt:
    commitment: str
    seed: str | None = None  # None for a game that an earlier run began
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
        is_creator = game["role"] == "creator"
        if self.seed not in (None, seeds[0 if is_creator else 1]):
            return "the shuffle did not use this client's seed"
        if game["bot"] and seeds[1] != fair.HOUSE_SEED:
            return "the site chose a seed for the computer"
        if record.rules != read_rules(game["rules"]):
            return "the record has other rules than the game"
        for number, deck in enumerate(record.decks, 1):
            if tuple(fair.deck(secret, seeds, record.rules, number)) != deck:
                return "the deck is not the one that the secret and the seeds give"
        creator_seat = game["seat"] if is_creator else 1 - game["seat"]
        drawn_seat = 0 if game["bot"] else fair.creator_seat(secret, seeds[0], seeds[1])
        if record.leader or (creator_seat != drawn_seat and not game["rematch_of"]):
            return "the seats are not the ones that were drawn"
        return None

    def _play_fault(self, game: Json, record: Record) -> str | None:
        try:
            positions = [position.match for position in record.positions()]
        except RecordError as error:
            return str(error)
        turns = {_seen(match.view(game["seat"])) for match in positions}
        if any(_seen(view) not in turns for view in self.views):
            return "the cards seen in play did not come from that deck"
        winners = positions[-1].winners
        if winners is not None and record.rules.sole_side(winners) != game["outcome"]["winner"]:
            return "the play gives another winner"
        return None


def _seen(view: View) -> tuple[object, ...]:
    return view.rules, view.deal_number, view.trump_card, view.history, view.score, view.value
