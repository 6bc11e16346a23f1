"""Working out the facts of a raise, an accept or a fold."""

from collections.abc import Iterator

from bura.coach.facts import Fact, FactCode
from bura.coach.stakes import Raising, Stakes, value_in_play
from bura.kernel.sight import Sight
from bura.kernel.standing import following
from bura.rules import Action, ActionKind


def call_facts(call: Action, chance: float, sight: Sight, stakes: Stakes) -> tuple[Fact, ...]:
    """`chance` is that of winning the match after the call."""
    if call.kind is ActionKind.FOLD:
        return tuple(_fold(call, chance, sight))
    if call.kind is ActionKind.RAISE and stakes.raising:
        return tuple(_raise(call, sight, stakes.deal_chance or 0, stakes.raising))
    return tuple(_accept(call, sight, stakes))


def _raise(call: Action, sight: Sight, deal_chance: float, raising: Raising) -> Iterator[Fact]:
    yield Fact(FactCode.DEAL_CHANCE, call, chances={"deal": deal_chance})
    chances = {"match_no_raise": raising.no_raise, "match_folded": raising.folded}
    if raising.accepted is None:
        yield Fact(FactCode.RAISE_FOLDED, call, chances=chances)
    else:
        chances["match_accepted"] = raising.accepted
        yield Fact(FactCode.RAISE_OUTCOMES, call, chances=chances)
    yield Fact(FactCode.RAISE_TAKE_POINT, call, chances={"take_point": raising.take_point})
    if sight.standing.score[1] + value_in_play(sight) >= sight.game.to:
        yield Fact(FactCode.RAISE_IS_FREE, call)
    else:
        yield from _playing_for(call, sight, raising.value)


def _accept(call: Action, sight: Sight, stakes: Stakes) -> Iterator[Fact]:
    chances = {"take_point": stakes.take_point or 0, "deal": stakes.deal_chance or 0}
    yield Fact(FactCode.TAKE_POINT, call, chances=chances)
    yield from _playing_for(call, sight, value_in_play(sight))
    if stakes.raising:
        yield Fact(FactCode.OWNS_RAISE, call)


def _playing_for(call: Action, sight: Sight, value: int) -> Iterator[Fact]:
    mine, theirs = sight.standing.score[:2]
    if mine + value >= sight.game.to:
        yield Fact(FactCode.WIN_ENDS_MATCH, call, {"value": value})
    if theirs + value >= sight.game.to:
        yield Fact(FactCode.LOSS_ENDS_MATCH, call, {"value": value})
    if max(mine, theirs) + value < sight.game.to:
        scores = {"mine": mine, "theirs": theirs, "mine_won": mine + value}
        numbers = {"value": value, **scores, "theirs_won": theirs + value}
        yield Fact(FactCode.SCORES_AFTER, call, numbers)


def _fold(call: Action, chance: float, sight: Sight) -> Iterator[Fact]:
    """It never loses the match, since nobody may raise a deal that would win it as it stands."""
    then = following(sight.game, sight.standing, (0, sight.standing.value, 0, 0), 0)
    mine, theirs = then.score[:2]
    yield Fact(FactCode.FOLD_SCORE, call, {"mine": mine, "theirs": theirs}, {"match": chance})
    if then.is_crawford:
        yield Fact(FactCode.FOLD_BRINGS_CRAWFORD, call)
