"""Rating one game. There is no I/O here, so the simulated club runs the code that the site does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import hypot
from typing import NamedTuple

from bura.cardroom.people.ratings import estimate, weights
from bura.cardroom.people.ratings.estimate import DAY_MS, Estimate
from bura.rules import Rules
from bura.store.ratings.current import StoredRating
from bura.store.ratings.pairs import Pair
from bura.store.ratings.results import Result

EXCUSED_EVERY_MS = 30 * DAY_MS

_LOW_WEIGHT = 0.5  # below it, the player is told why


class Note(StrEnum):
    """Why a game is unrated for a player, or counts unusually."""

    NO_ACCOUNT = "no_account"
    PENDING = "pending"
    BY_CHOICE = "by_choice"
    HARDLY_PLAYED = "hardly_played"
    VOIDED = "voided"
    LEFT_EARLY = "left_early"
    NEW_OPPONENT = "new_opponent"
    OFTEN_MET = "often_met"


class Played(NamedTuple):
    game_id: str
    rules: Rules
    players: tuple[str, ...]  # ids, by seat
    winners: tuple[int, ...]
    ended_ms: int
    forfeiter: int | None = None
    is_hardly_played: bool = False
    is_rated: bool = True  # by its players' choice


@dataclass(slots=True)
class Pool:
    """Ratings and pairs in one game of the family: at least those of the players at the table."""

    game: str
    ratings: dict[str, StoredRating] = field(default_factory=dict)
    pairs: dict[tuple[str, str], Pair] = field(default_factory=dict)
    # Who has just met a second opponent. They and their first are due to be `replayed`.
    newly_proven: list[str] = field(default_factory=list)

    def enter(self, played: Played) -> list[Result]:
        """Change the ratings and pairs, and return each seat's result."""
        results = [self._result(played, seat) for seat in range(len(played.players))]
        if played.is_rated:
            for seat, result in enumerate(results):
                self._record(played, seat, result, results)
        return results

    def _result(self, played: Played, seat: int) -> Result:
        result = Result(
            played.game_id,
            played.players[seat],
            self.game,
            side=played.rules.side_of(seat),
            score=float(seat in played.winners) if played.winners else 0.5,
            is_given_up=played.forfeiter is not None,
            ended_ms=played.ended_ms,
        )
        if not played.is_rated:
            return result._replace(note=Note.BY_CHOICE)
        if not played.is_hardly_played:
            return self._rated(played, seat, result)
        if self._is_dodging(played, seat):
            return self._rated(played, seat, result)._replace(note=Note.LEFT_EARLY)
        return result._replace(note=Note.HARDLY_PLAYED)

    def _is_dodging(self, played: Played, seat: int) -> bool:
        """Whether they have a rating to protect, and have lately left another game early."""
        rating = self.ratings.get(played.players[seat])
        if seat != played.forfeiter or rating is None or rating.excused_ms is None:
            return False
        return played.ended_ms - rating.excused_ms < EXCUSED_EVERY_MS

    def _rated(self, played: Played, seat: int, result: Result) -> Result:
        rules, player = played.rules, played.players[seat]
        partners = [played.players[each] for each in rules.seats_of(result.side) if each != seat]
        # With three sides, nothing is known between two that both lost.
        rivals = [
            played.players[each]
            for each in range(rules.seats)
            if rules.side_of(each) != result.side
            and (not played.winners or (each in played.winners) != (seat in played.winners))
        ]
        side_size = 1 + len(partners)
        rival_sides = len(rivals) / side_size
        # A side is as strong as the mean of its players, so a partnership halves one's own part.
        others = [(self._estimate(each), 1 / rival_sides) for each in rivals]
        others += [(self._estimate(each), -1.0) for each in partners]
        trust = weights.trust(
            has_met_others=self._has_met_others(player, played),
            opponent_has=played.is_hardly_played  # leaving early is never free of charge
            or all(self._has_met_others(each, played) for each in rivals),
        )
        pairs = (self._pair(player, each) for each in rivals)
        unweighed = result._replace(
            is_rated=True,
            opponent_id=rivals[0] if rules.seats == 2 and not played.is_hardly_played else None,
            length=weights.length(rules) / side_size,
            recent=max(weights.recent_length(pair, played.ended_ms) for pair in pairs),
            against=sum(other.mean * share for other, share in others),
            against_deviation=hypot(*(other.deviation * share for other, share in others)),
        )
        weighed = _weighed(unweighed, trust, 2 * rival_sides / rules.sides)
        return estimate.applied(weighed, self._estimate(player))

    def _record(self, played: Played, seat: int, result: Result, table: list[Result]) -> None:
        player, newly_met = result.player_id, 0
        for other in table:
            if other.side != result.side:
                pair = self._pair(player, other.player_id)
                now = tallied(pair, result, other)
                if now.rated > pair.rated:
                    newly_met += not pair.rated
                    recent = weights.recent_length(pair, result.ended_ms) + result.length
                    now = now._replace(recent=recent, played_ms=result.ended_ms)
                self.pairs[player, other.player_id] = now
        old = self.ratings.get(player)
        if old and old.opponents == 1 and newly_met:
            self.newly_proven.append(player)
        if result.is_rated:
            counts = (old.games + 1, old.opponents + newly_met) if old else (1, newly_met)
            self.ratings[player] = StoredRating(
                player, self.game, *estimate.after(result), *counts, old.excused_ms if old else None
            )
        elif old and seat == played.forfeiter:
            self.ratings[player] = old._replace(excused_ms=result.ended_ms)

    def _estimate(self, player: str) -> Estimate:
        rating = self.ratings.get(player)
        return Estimate(rating.mean, rating.deviation, rating.played_ms) if rating else Estimate()

    def _pair(self, player: str, opponent: str) -> Pair:
        return self.pairs.get((player, opponent)) or Pair(player, opponent, self.game)

    def _has_met_others(self, player: str, played: Played) -> bool:
        rating = self.ratings.get(player)
        at_table = sum(self._pair(player, each).rated > 0 for each in played.players)
        return rating is not None and rating.opponents > at_table


def replayed(
    results: Iterable[Result], now: Estimate, rating_of: Callable[[str], StoredRating | None]
) -> Iterator[Result]:
    """One player's rated results again. An opponent who was new may since have met others."""

    def has_met_others(player: str) -> bool:
        return (rating := rating_of(player)) is not None and rating.opponents > 1

    for result in results:
        if result.note == Note.NEW_OPPONENT and result.opponent_id:
            own, theirs = map(has_met_others, (result.player_id, result.opponent_id))
            result = _weighed(result, weights.trust(has_met_others=own, opponent_has=theirs))
        if result.is_rated:
            result = estimate.applied(result, now)
            now = estimate.after(result)
            yield result


def tallied(pair: Pair, own: Result, theirs: Result, times: int = 1) -> Pair:
    """The pair with one more game counted, or with `times` at -1, one fewer."""
    return pair._replace(
        games=pair.games + times,
        wins=pair.wins + times * (own.score > theirs.score),
        losses=pair.losses + times * (own.score < theirs.score),
        given_up=pair.given_up + times * own.is_given_up,
        rated=pair.rated + times * (own.is_rated and theirs.is_rated),
    )


def _weighed(result: Result, trust: float, share: float = 1.0) -> Result:
    weight = weights.weight(trust, result.recent)
    note = Note.OFTEN_MET if weight < _LOW_WEIGHT else None
    return result._replace(weight=weight * share, note=Note.NEW_OPPONENT if trust < 1 else note)
