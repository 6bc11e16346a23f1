"""A state: the shuffle, a chance node for each card, and then a `Deal` of the rules."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import pyspiel

from bura import kernel
from bura.envs.actions import numbered, pick
from bura.envs.outcome import rewards
from bura.records import Record
from bura.rules import Action, Deal, Rules, View
from bura.rules.cards import PACK, Cards, format_cards, parse_cards

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


@dataclass(frozen=True)
class _Position:
    """OpenSpiel deep-copies a state's attributes to clone it. This never changes, so is shared."""

    rules: Rules
    deck: Cards = ()
    deal: Deal | None = None  # once the deck is whole

    @cached_property
    def legal(self) -> dict[int, Action]:
        return numbered(self.deal.legal_actions()) if self.deal else {}

    def __deepcopy__(self, memo: object) -> "_Position":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Serialise as notation, which later releases will still read."""
        actions = [str(action) for action in self.deal.actions] if self.deal else []
        return _restore, (str(self.rules), format_cards(self.deck), actions)


def _restore(rules_text: str, deck_text: str, actions: list[str]) -> _Position:
    rules, deck = Rules.parse(rules_text), parse_cards(deck_text)
    if len(deck) < len(PACK):
        return _Position(rules, deck)
    return _Position(rules, deck, reduce(Deal.play, actions, Deal.from_deck(deck, rules)))


class BuraState(pyspiel.State):  # type: ignore[misc]
    """A chance outcome is a card's place in the pack. Cards come in the deck's order."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._position = _Position(game.rules)

    @property
    def deal(self) -> Deal | None:
        """The deal with every card known, or None during the shuffle."""
        return self._position.deal

    def view(self, player: int) -> View:
        """What that player knows, as Bura's own bots take it."""
        if self.deal is None:
            raise ValueError("nobody has a view until the shuffle is over")
        return self.deal.view(player)

    def current_player(self) -> int:
        deal = self._position.deal
        if deal is None:
            return _CHANCE
        return _TERMINAL if deal.turn is None else deal.turn

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        return rewards(self.deal.result if self.deal else None)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        placed = set(self._position.deck)
        left = [number for number, card in enumerate(PACK) if card not in placed]
        return [(number, 1 / len(left)) for number in left]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "BuraState":
        """A state drawn evenly from all that the player cannot tell from this one."""
        seed = int(sampler() * (1 << 53))
        state: BuraState = self.get_game().new_initial_state()
        if self.deal is None:
            for number in random.Random(seed).sample(range(len(PACK)), len(self._position.deck)):
                state.apply_action(number)
            return state
        # A finished deal is turned up, so there is nothing to draw.
        world = (
            self.deal if self.deal.result else kernel.sample_worlds(self.view(player), 1, seed)[0]
        )
        for card in world.deck:
            state.apply_action(PACK.index(card))
        for action in world.actions:
            legal = state._position.legal
            state.apply_action(next(number for number in legal if legal[number] == action))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._position.legal)

    def _apply_action(self, number: int) -> None:
        rules, deck, deal = self._position.rules, self._position.deck, self._position.deal
        if deal is not None:
            deal = deal.play(pick(number, self._position.legal))
        elif 0 <= number < len(PACK) and PACK[number] not in deck:
            deck = (*deck, PACK[number])
            deal = Deal.from_deck(deck, rules) if len(deck) == len(PACK) else None
        else:
            raise ValueError(f"chance outcome {number} is not a card that is left to shuffle")
        self._position = _Position(rules, deck, deal)

    def _action_to_string(self, player: int, number: int) -> str:
        if player == _CHANCE and 0 <= number < len(PACK):
            return str(PACK[number])
        # Elsewhere than on its turn, a number stands for no particular cards.
        legal = self._position.legal if player == self.current_player() else {}
        return str(legal.get(number, f"action {number}"))

    def __str__(self) -> str:
        """The deal's record, which `bura replay` and `bura review` read."""
        if self.deal is None:
            return f"Deck: {format_cards(self._position.deck)}"
        return str(Record(self.deal.deck, self.deal.actions, self.deal.rules))
