"""A stored game's cards: its present deal alone, which is all that a move needs, or every deal."""

from functools import lru_cache, reduce

from msgspec import json

from bura.rules import Match, Rules
from bura.rules.match import MatchDeal, resume
from bura.rules.scoring import Opening
from bura.store.games import Game, StoredDeal

read_rules = lru_cache(maxsize=256)(Rules.parse)


def match_of(game: Game) -> Match:
    """The match as it stands, without the deals before the present one."""
    return _replay(game.rules, game.opening, game.deck or "", game.actions)


def deals_of(game: Game) -> list[MatchDeal]:
    """Every deal of a game that is over."""
    earlier = (_replay(game.rules, *each[1:]).present for each in game.earlier)
    return [*earlier, match_of(game).present]


def whole_match(game: Game) -> Match:
    """Played again from the first deal. Raises `ValueError` if the stored deals do not follow."""
    if game.opening is None and not game.earlier:
        return match_of(game)
    stored = (*game.earlier, present_deal(game))
    match = _opened(game.rules, stored[0].opening)
    for number, each in enumerate(stored, 1):
        match = match.deal(each.deck)
        opening = match.present.opening
        if opening.number != number or write_opening(opening) != each.opening:
            raise ValueError(f"deal {each.number} does not follow from those before it")
        for action in each.actions.splitlines():
            match = match.play(action)
    return match


def present_deal(game: Game) -> StoredDeal:
    number = read_opening(game.opening).number if game.opening else 1
    return StoredDeal(number, game.opening, game.deck or "", game.actions)


def write_opening(opening: Opening) -> str | None:
    is_usual = opening.number == 1 and opening.leader == 0
    return None if is_usual else json.encode(opening._asdict()).decode()


def read_opening(stored: str) -> Opening:
    fields = json.decode(stored)
    return Opening(**fields | {"score": tuple(fields["score"])})


def forget_replays() -> None:
    _positions.cache_clear()


def _opened(rules: str, opening: str | None) -> Match:
    parsed = read_rules(rules)
    return resume(parsed, read_opening(opening)) if opening else Match.start(parsed)


def _replay(rules: str, opening: str | None, deck: str, actions: str) -> Match:
    known = _positions(rules, opening, deck)
    if (match := known.get(actions)) is not None:
        return match
    earlier, _, last = actions.rpartition("\n")
    if (before := known.get(earlier)) is not None:
        match = before.play(last)
        # A move that ends a game is tried twice: in a group, and then alone.
        latest = {earlier: before, actions: match} if match.turn is None else {actions: match}
    else:
        match = reduce(Match.play, actions.splitlines(), _opened(rules, opening).deal(deck))
        latest = {actions: match}
    known.clear()
    known.update(latest)
    return match


@lru_cache(maxsize=1 << 13)
def _positions(rules: str, opening: str | None, deck: str) -> dict[str, Match]:
    """A deal's last position, by its actions. It follows from those, so it is never stale.

    Keeping more would give the garbage collector work at every move.
    """
    return {}
