"""What the rules refuse: text that means nothing, and actions that may not be played."""

from enum import StrEnum


class NotationError(ValueError):
    """Text that is not a card, an action, a deck or a set of house rules."""


class RecordError(NotationError):
    """A record that cannot be read or played. `line` counts from 1; None means the whole file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class Objection(StrEnum):
    """Why an action may not be played. Each follows from the player's own view alone."""

    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_IN_HAND = "not_in_hand"
    MIXED_SUITS = "mixed_suits"
    MUST_ANSWER = "must_answer"
    NOTHING_TO_ANSWER = "nothing_to_answer"
    WRONG_COUNT = "wrong_count"
    DOES_NOT_BEAT = "does_not_beat"
    NO_MOLODKA = "no_molodka"
    LEAD_STANDS = "lead_stands"
    CANNOT_CLAIM = "cannot_claim"
    CANNOT_PASS = "cannot_pass"


_EXPLANATIONS = {
    Objection.GAME_OVER: "the deal is over",
    Objection.NOT_YOUR_TURN: "it is the other seat's turn",
    Objection.NOT_IN_HAND: "the player does not hold those cards",
    Objection.MIXED_SUITS: "a lead is of one suit",
    Objection.MUST_ANSWER: "the lead on the table must be answered first",
    Objection.NOTHING_TO_ANSWER: "there is no lead to answer",
    Objection.WRONG_COUNT: "an answer has as many cards as the lead",
    Objection.DOES_NOT_BEAT: "each led card needs a better card of its own",
    Objection.NO_MOLODKA: "Molodka is a full hand of one plain suit",
    Objection.LEAD_STANDS: "Molodka does not displace a lead of a full hand",
    Objection.CANNOT_CLAIM: "a defender may claim only with Molodka",
    Objection.CANNOT_PASS: "a player may pass only once the last cards have been played",
}


class IllegalAction(ValueError):
    """A well-formed action that the rules do not allow now. `code` says why."""

    def __init__(self, action: str, code: Objection) -> None:
        super().__init__(action, code)
        self.action = action
        self.code = code

    def __str__(self) -> str:
        return f"'{self.action}' is illegal: {_EXPLANATIONS[self.code]}"
