"""A state: a `Match` of the rules, with a chance node for each card of each shuffle."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import pyspiel

from bura import kernel
from bura.envs.actions import numbered, pick
from bura.envs.outcome import rewards
from bura.envs.text import history_text
from bura.records import Record
from bura.rules import Action, Card, Deal, Match, Rules, View
from bura.rules.actions import CALLS
from bura.rules.cards import PACK, Cards, format_cards, parse_cards

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


@dataclass(frozen=True)
class _Position:
    """OpenSpiel deep-copies a state's attributes to clone it. This never changes, so is shared."""

    match: Match
    shuffled: Cards = ()  # the next deck so far
    earlier: tuple[str, ...] = ()  # by seat: what it witnessed of the deals before the present one

    @cached_property
    def player(self) -> int:
        if (turn := self.match.turn) is not None:
            return turn
        return _CHANCE if self.match.needs_deck else _TERMINAL

    @cached_property
    def legal(self) -> dict[int, Action]:
        return numbered(self.match.legal_actions(), self.match.rules)

    def recall(self, seat: int) -> str:
        """All that the seat has witnessed of the match."""
        present = history_text(self.match.view(seat))
        return f"{self.earlier[seat]}\n{present}" if self.earlier else present

    def with_card(self, card: Card) -> "_Position":
        match, deck = self.match, (*self.shuffled, card)
        if len(deck) < len(match.rules.pack):
            return _Position(match, deck, self.earlier)
        earlier = tuple(map(self.recall, range(match.rules.seats))) if match.deals else ()
        return _Position(match.deal(deck), (), earlier)

    def with_action(self, action: Action | str) -> "_Position":
        return _Position(self.match.play(action), (), self.earlier)

    def __deepcopy__(self, memo: object) -> "_Position":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Serialise as notation, which later releases will still read."""
        deals: list[str | list[str]] = []
        for each in self.match.deals:
            deals += format_cards(each.deal.deck), [str(action) for action in each.actions]
        if self.player == _CHANCE:
            deals += format_cards(self.shuffled), []
        return _restore, (str(self.match.rules), *deals)


def _restore(rules_text: str, *deals: Any) -> _Position:
    """Each deal is two arguments: its deck, and a list of its actions."""
    position = _Position(Match.start(Rules.parse(rules_text)))
    for deck_text, actions in zip(deals[::2], deals[1::2], strict=True):
        position = reduce(_Position.with_card, parse_cards(deck_text), position)
        position = reduce(_Position.with_action, actions, position)
    return position


class BuraState(pyspiel.State):  # type: ignore[misc]
    """A chance outcome is a card's place in the pack of 36. Cards come in the deck's order."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._position = _Position(Match.start(game.rules))

    @property
    def match(self) -> Match:
        """The match with every card known, as far as the last whole deck."""
        return self._position.match

    @property
    def deal(self) -> Deal | None:
        """The present deal with every card known, or None during a shuffle."""
        return None if self._position.player == _CHANCE else self.match.present.deal

    def view(self, player: int) -> View:
        """What that player knows, as Bura's own bots take it."""
        if not self.match.deals:
            raise ValueError("nobody has a view until the shuffle is over")
        return self.match.view(player)

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player == _TERMINAL

    def returns(self) -> list[float]:
        return rewards(self.match)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = set(self.match.rules.pack).difference(self._position.shuffled)
        return [(number, 1 / len(left)) for number, card in enumerate(PACK) if card in left]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "BuraState":
        """A state drawn evenly from all that the player cannot tell from this one.

        A finished deal is turned up, so it stays as it was.
        """
        seed, pack = int(sampler() * (1 << 53)), self.match.rules.pack
        deck: Cards = ()
        actions: list[Action] = []
        if self._position.player == _CHANCE:
            deck = tuple(random.Random(seed).sample(pack, len(self._position.shuffled)))
        elif not self.is_terminal():
            world = kernel.sample_worlds(self.view(player), 1, seed)[0]
            deck, plays = world.deck, iter(world.actions)
            actions = [x if x.kind in CALLS else next(plays) for x in self.match.present.actions]
        history = self.history()
        state: BuraState = self.get_game().new_initial_state()
        for number in history[: len(history) - len(deck) - len(actions)]:
            state.apply_action(number)
        for card in deck:
            state.apply_action(PACK.index(card))
        for action in actions:
            legal = state._position.legal
            state.apply_action(next(number for number in legal if legal[number] == action))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._position.legal)

    def _apply_action(self, number: int) -> None:
        position = self._position
        if position.player != _CHANCE:
            self._position = position.with_action(pick(number, position.legal))
            return
        card = PACK[number] if 0 <= number < len(PACK) else None
        if card is None or card in position.shuffled or card not in self.match.rules.pack:
            raise ValueError(f"chance outcome {number} is not a card that is left to shuffle")
        self._position = position.with_card(card)

    def _action_to_string(self, player: int, number: int) -> str:
        if player == _CHANCE and 0 <= number < len(PACK):
            return str(PACK[number])
        # Elsewhere than on its turn, a number stands for no particular cards.
        legal = self._position.legal if player == self.current_player() else {}
        return str(legal.get(number, f"action {number}"))

    def __str__(self) -> str:
        """The match's record, which `bura replay` and `bura review` read."""
        shuffled = format_cards(self._position.shuffled)
        if not self.match.deals:
            return f"Deck: {shuffled}"
        record = str(replace(Record.from_match(self.match), fields={}))
        return f"{record}\n# The next deck begins {shuffled}\n" if shuffled else record
