"""What a client saw of a game before the secret was shown, kept to check the deal against."""

import secrets
from dataclasses import dataclass, field

from bura import fair
from bura.client.errors import UnfairDeal
from bura.client.wire import Json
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
        if tuple(fair.shuffle(secret, seeds[0], seeds[1], record.rules)) != record.deck:
            return "the deck is not the one that the secret and the seeds give"
        creator_seat = game["seat"] if is_creator else 1 - game["seat"]
        drawn_seat = 0 if game["bot"] else fair.creator_seat(secret, seeds[0], seeds[1])
        if creator_seat != drawn_seat and not game["rematch_of"]:
            return "the seats are not the ones that were drawn"
        return None

    def _play_fault(self, game: Json, record: Record) -> str | None:
        try:
            whole = record.replay().view(game["seat"])
        except RecordError as error:
            return str(error)
        for seen in self.views:
            is_same = whole.history[: len(seen.history)] == seen.history
            if not is_same or (seen.trump_card, seen.rules) != (whole.trump_card, whole.rules):
                return "the cards seen in play did not come from that deck"
        if whole.result and whole.result.winner != game["outcome"]["winner"]:
            return "the play gives another winner"
        return None
