"""What the rules refuse: text that means nothing, and actions that may not be played."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Self

from bura.rules.text import excerpt


class Flaw(StrEnum):
    """Why text cannot be read."""

    UNREADABLE = "unreadable"  # for an error that was made without a code
    NOT_A_CARD = "not_a_card"
    NOT_ONE_CARD = "not_one_card"
    ACE_OR_TEN = "ace_or_ten"
    NOT_AN_ACTION = "not_an_action"
    NEEDS_CARDS = "needs_cards"
    TAKES_NO_CARDS = "takes_no_cards"
    CARD_TWICE = "card_twice"
    UNKNOWN_RULES = "unknown_rules"
    UNKNOWN_HOUSE_RULE = "unknown_house_rule"
    NO_SUCH_OPTION = "no_such_option"
    UNKNOWN_CHOICE = "unknown_choice"
    TO_OUT_OF_RANGE = "to_out_of_range"
    HOUSE_RULE_TWICE = "house_rule_twice"
    DECK_REPEATS = "deck_repeats"
    DECK_LACKS = "deck_lacks"
    DECK_REPEATS_AND_LACKS = "deck_repeats_and_lacks"
    WRONG_PACK = "wrong_pack"
    MISSING_DECK = "missing_deck"
    DECK_TOO_SOON = "deck_too_soon"
    EXTRA_DECK = "extra_deck"
    TOO_LARGE = "too_large"
    TOO_MANY_LINES = "too_many_lines"
    DAMAGED = "damaged"
    UNKNOWN_FORMAT = "unknown_format"
    WRONG_FORMAT = "wrong_format"
    BAD_LEADER = "bad_leader"
    NO_DECK = "no_deck"
    KEY_TWICE = "key_twice"
    STRAY_HOUSE_RULE = "stray_house_rule"
    ACTION_OR_NOTE = "action_or_note"
    WRONG_SPEAKER = "wrong_speaker"
    NOT_ONE_LINE = "not_one_line"


_DECK = "a deck has each of the {size} cards once, and this one "
_FLAWS = {
    Flaw.NOT_A_CARD: (
        "'{typed}' is not a card: write a rank (6 7 8 9 J Q K T A) and a suit (c d h s), as in As"
    ),
    Flaw.NOT_ONE_CARD: "'{typed}' is not one card",
    Flaw.ACE_OR_TEN: "'{typed}' mixes alphabets, so it could be the ace or the ten: write A or 10",
    Flaw.NOT_AN_ACTION: (
        "'{typed}' is not an action: begin with one of lead, beat, discard, molodka, claim, pass, "
        "raise, accept, fold"
    ),
    Flaw.NEEDS_CARDS: "'{kind}' needs cards, as in '{kind} Qs'",
    Flaw.TAKES_NO_CARDS: "'{kind}' takes no cards",
    Flaw.CARD_TWICE: "'{typed}' names a card twice",
    Flaw.UNKNOWN_RULES: "the rules '{typed}' are unknown: use one of {games}",
    Flaw.UNKNOWN_HOUSE_RULE: "'{typed}' is not a house rule: {game} has only {options}",
    Flaw.NO_SUCH_OPTION: "{game} has no option {option}",
    Flaw.UNKNOWN_CHOICE: "{option} is {either}, not '{typed}'",
    Flaw.TO_OUT_OF_RANGE: "to is a whole number from 1 to {most}, not '{typed}'",
    Flaw.HOUSE_RULE_TWICE: "{key} is given twice",
    Flaw.DECK_REPEATS: _DECK + "repeats {repeated}",
    Flaw.DECK_LACKS: _DECK + "lacks {missing}",
    Flaw.DECK_REPEATS_AND_LACKS: _DECK + "repeats {repeated} and lacks {missing}",
    Flaw.WRONG_PACK: "this deck is from another pack: the {size} cards of {game} have no {foreign}",
    Flaw.MISSING_DECK: "a deck is missing: deal {number} needs a 'Deck:' line before this action",
    Flaw.DECK_TOO_SOON: "this is an extra deck, or actions are missing: the deal is not over",
    Flaw.EXTRA_DECK: "this is an extra deck: the match is over",
    Flaw.TOO_LARGE: "a record is at most 1 MiB, and this one is larger",
    Flaw.TOO_MANY_LINES: "a record has at most {most} lines",
    Flaw.DAMAGED: "the file is damaged, or is not {encoding} text",
    Flaw.UNKNOWN_FORMAT: "this release reads formats 1 and {format}, not '{typed}'",
    Flaw.WRONG_FORMAT: "format 1 holds only a single deal of standard: write 'Format: 2'",
    Flaw.BAD_LEADER: "Leader is a seat from 0 to {last}, not '{typed}'",
    Flaw.NO_DECK: "there is no 'Deck:' line, so this is not a Bura record",
    Flaw.KEY_TWICE: "{key} is given twice, here and on line {first}",
    Flaw.STRAY_HOUSE_RULE: (
        "write house rules as in 'Rules: standard bura_wins=trick', not '{typed}'"
    ),
    Flaw.ACTION_OR_NOTE: (
        "'{typed}' could be an action or a note: "
        "write an action alone on its line, and put '# ' before a note"
    ),
    Flaw.WRONG_SPEAKER: "'{typed}' is not the one to act here: it is seat {seat}'s turn",
    Flaw.NOT_ONE_LINE: "'{typed}' cannot be written on one line",
}

Values = Mapping[str, str | int]


class NotationError(ValueError):
    """Text that is not a card, an action, a deck or a set of house rules.

    `code` says why, and `values` fill its message, so that it can be put in any language.
    """

    def __init__(
        self, *args: object, code: str = Flaw.UNREADABLE, values: Values | None = None
    ) -> None:
        super().__init__(*args)
        self.code = code
        self.values = values or {}

    @classmethod
    def of(cls, flaw: Flaw, **values: str | int) -> Self:
        """The error for that flaw. The value `typed` is the user's own text."""
        if "typed" in values:
            values["typed"] = excerpt(str(values["typed"]))
        return cls(_FLAWS[flaw].format_map(values), code=flaw, values=values)


class RecordError(NotationError):
    """A record that cannot be read or played. `line` counts from 1; None means the whole file."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        *,
        code: str = Flaw.UNREADABLE,
        values: Values | None = None,
    ) -> None:
        super().__init__(cause, line, code=code, values=values)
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
    NO_CLAIMS = "no_claims"
    BETWEEN_DEALS = "between_deals"
    NO_RAISES = "no_raises"
    OPEN_OFFER = "open_offer"
    NO_OFFER = "no_offer"
    HIGHEST_VALUE = "highest_value"
    RAISED_LAST = "raised_last"
    NEEDLESS_RAISE = "needless_raise"
    CRAWFORD = "crawford"


_EXPLANATIONS = {
    Objection.GAME_OVER: "the deal is over",
    Objection.NOT_YOUR_TURN: "it is another seat's turn",
    Objection.NOT_IN_HAND: "the player does not hold those cards",
    Objection.MIXED_SUITS: "a lead is of one suit",
    Objection.MUST_ANSWER: "the lead on the table must be answered first",
    Objection.NOTHING_TO_ANSWER: "there is no lead to answer",
    Objection.WRONG_COUNT: "an answer has as many cards as the lead",
    Objection.DOES_NOT_BEAT: "each led card needs a better card of its own",
    Objection.NO_MOLODKA: "Molodka is a full hand of one suit",
    Objection.LEAD_STANDS: "Molodka does not displace a lead of a full hand",
    Objection.CANNOT_CLAIM: "a defender may claim only with Molodka",
    Objection.CANNOT_PASS: "a player may pass only once the last cards have been played",
    Objection.NO_CLAIMS: "nobody claims in this game",
    Objection.BETWEEN_DEALS: "the next deal has not been dealt",
    Objection.NO_RAISES: "this game has no raises",
    Objection.OPEN_OFFER: "the raise must be answered first",
    Objection.NO_OFFER: "there is no raise to answer",
    Objection.HIGHEST_VALUE: "a deal is worth at most 6",
    Objection.RAISED_LAST: "the side that made the last offer may not make the next",
    Objection.NEEDLESS_RAISE: "winning this deal would win the match without a raise",
    Objection.CRAWFORD: "nobody may raise in the Crawford deal",
}


class IllegalAction(ValueError):
    """A well-formed action that the rules do not allow now. `code` says why."""

    def __init__(self, action: str, code: Objection) -> None:
        super().__init__(action, code)
        self.action = action
        self.code = code

    def __str__(self) -> str:
        return f"'{self.action}' is illegal: {_EXPLANATIONS[self.code]}"


class UnsupportedRules(ValueError):
    """Rules that are sound, but that a bot, the coach or an environment does not know."""

    code = "unsupported_rules"

    def __init__(self, who: str, rules: object) -> None:
        super().__init__(who, str(rules))
        self.who = who
        self.rules = str(rules)

    def __str__(self) -> str:
        return f"{self.who} does not know the rules '{self.rules}'"


@contextmanager
def blaming(line: int | None, typed: str = "") -> Iterator[None]:
    """Report any fault of notation or play as that line's. `typed` is its action as written."""
    try:
        yield
    except RecordError as error:
        error.line = error.line or line
        raise
    except NotationError as error:
        raise RecordError(str(error), line, code=error.code, values=error.values) from error
    except IllegalAction as error:
        cause, values = str(error), {"action": error.action}
        if typed and excerpt(typed) != error.action:
            cause += f" (typed as '{excerpt(typed)}')"
            values["typed"] = excerpt(typed)
        raise RecordError(cause, line, code=error.code, values=values) from error
