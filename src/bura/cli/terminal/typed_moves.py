"""Reading a move as people type it, and saying why when it cannot be played."""

import re
from difflib import get_close_matches
from itertools import count

from bura.cli.terminal.names import has_partners
from bura.rules import Action, ActionKind, Card, NotationError, Objection, Rank, Rules, View
from bura.rules.actions import CALLS, KINDS_WITH_CARDS
from bura.rules.card_names import rank_named, split_words, suit_named
from bura.rules.cards import Cards, format_cards, parse_cards
from bura.rules.errors import Flaw
from bura.rules.presets import DealEnd
from bura.rules.text import SEPARATORS, as_latin, fold, quote

COMMANDS = ("hint", "cards", "rules", "help", "quit")

_SHORT_COMMANDS = {"h": "hint", "?": "help", "exit": "quit", "resign": "quit"}
_KINDS = {
    **{kind.value: kind for kind in ActionKind},
    "l": ActionKind.LEAD,
    "m": ActionKind.MOLODKA,
    **dict.fromkeys(("davi", "se", "chari", "panji", "shashi"), ActionKind.RAISE),
    **dict.fromkeys(("b", "cover"), ActionKind.BEAT),
    **dict.fromkeys(("d", "throw", "give"), ActionKind.DISCARD),
}
_FILLERS = ("i", "play", "with", "the", "my", "it", "up", "away")
_WHOLE_HAND = ("all", "все", "همه")
_RANKS = {str(rank): rank for rank in Rank}
_SMALL_HAND = 3
_PUNCTUATION = re.compile(r"[.!:+&'\"‘’“”«»]")
# In "a king", it is not the ace.
_ARTICLE = re.compile(rf"\ban? (?={'|'.join(rank.name for rank in Rank)})", re.IGNORECASE)
_CALL_OBJECTIONS = {
    Objection.NO_RAISES: "This game is played without raises.",
    Objection.OPEN_OFFER: "First answer the raise: type accept or fold.",
    Objection.NO_OFFER: "There is no raise to answer.",
    Objection.HIGHEST_VALUE: "A deal cannot be worth more than 6.",
    Objection.RAISED_LAST: "You made the last raise, so the next is not yours.",
    Objection.NEEDLESS_RAISE: "Winning this deal wins you the match, so you cannot raise.",
    Objection.CRAWFORD: "Nobody may raise in the Crawford deal.",
}


class Refused(ValueError):
    """What was typed cannot be played. The message says why, to the player."""


def menu(view: View) -> dict[int, Action]:
    """The moves by number. A claim or a call has none, so that a slip cannot end the deal."""
    moves = (action for action in view.legal if action.kind not in (ActionKind.CLAIM, *CALLS))
    numbers = (n for n in count(1) if not (skips_ranks(view.rules) and _held(str(n), view)))
    return dict(zip(numbers, moves, strict=False))


def skips_ranks(rules: Rules) -> bool:
    """A larger hand's menu often runs past 5, and about half of 6 to 10 would be ambiguous."""
    return rules.hand_size > _SMALL_HAND


def words_of(text: str) -> list[str]:
    return SEPARATORS.sub(" ", _PUNCTUATION.sub(" ", fold(text))).split()


def read_command(text: str) -> str | None:
    """One of `COMMANDS`, or None if the text is not a command."""
    typed = " ".join(words_of(text))
    return typed if typed in COMMANDS else _SHORT_COMMANDS.get(typed)


def read_move(text: str, view: View) -> Action:
    """A legal action: by its number, in notation, or by as much as makes it plain."""
    typed = split_words(_PUNCTUATION.sub(" ", _ARTICLE.sub("", text)))
    words = [word for word in typed if fold(word) not in _FILLERS]
    first = fold(words[0]) if words else ""
    if view.offer and _KINDS.get(as_latin(first)) not in CALLS:
        raise Refused(_CALL_OBJECTIONS[Objection.OPEN_OFFER])
    if len(words) == 1 and first.isdecimal() and (picked := _by_number(first, view)):
        return picked
    # Alone, a Cyrillic в is the jack, and not b for beat.
    kind = _KINDS.get(as_latin(first) if len(first) > 1 else first)
    cards = _read_cards(words[1:] if kind else words, view)
    if kind is ActionKind.MOLODKA and cards == view.hand:
        cards = ()
    if not cards and (kind is None or kind in KINDS_WITH_CARDS):
        return _only_move(kind, view)
    try:
        action = Action(kind or _likely_kind(cards, view), cards)
    except NotationError as error:
        raise Refused(f"{error}.") from None
    if objection := view.objection(action):
        raise Refused(_explain(objection, action, view))
    return action


def _by_number(digits: str, view: View) -> Action | None:
    """None if the number is the rank of a card in the hand instead."""
    moves, number = menu(view), int(digits)
    held = _held(digits, view)
    if number not in moves:
        if held:
            return None
        raise Refused(f"There is no move {number}: the last is {max(moves, default=0)}.")
    if held and held != moves[number].cards:
        raise Refused(
            f"That could be {moves[number]}, or your {held[0]}. Type the cards that you mean."
        )
    return moves[number]


def _held(digits: str, view: View) -> Cards:
    return tuple(card for card in view.hand if str(card.rank) == rank_named(digits))


def _read_cards(words: list[str], view: View) -> Cards:
    if len(words) == 1 and fold(words[0]) in _WHOLE_HAND:
        return view.hand
    names: list[str] = []
    for word in words:
        if names and _is_one_card(names[-1], word, view):
            names[-1] += f" {word}"
        else:
            names.append(word)
    ranks = [_RANKS[letter] for name in names if (letter := rank_named(name))]
    cards = [card for name in names if not rank_named(name) for card in _parse(name)]
    for rank in dict.fromkeys(ranks):
        cards += _by_rank(rank, ranks.count(rank), [c for c in view.hand if c not in cards])
    return tuple(sorted(cards))


def _is_one_card(first: str, second: str, view: View) -> bool:
    """Whether two words are a rank and its suit, in either order."""
    rank, suit = rank_named(first), suit_named(second)
    if not (rank and suit):
        return bool(not rank and suit_named(first) and rank_named(second))
    # The Russian т and к are each a rank as well as clubs, so the hand decides.
    if not (other := rank_named(second)):
        return True
    card = Card.parse(rank + suit)
    if card in view.hand and any(str(held.rank) == other for held in view.hand if held != card):
        raise Refused(
            f"{quote(f'{first} {second}')} could be {card}, or two cards. "
            "Type each with its suit and no space."
        )
    return card in view.hand


def _parse(word: str) -> Cards:
    try:
        return parse_cards(word)
    except NotationError as error:
        if error.code == Flaw.ACE_OR_TEN:
            raise Refused(f"{error}.") from None
        close = get_close_matches(fold(word), (*ActionKind, *COMMANDS), n=1, cutoff=0.7)
        advice = f"Did you mean {close[0]}?" if close else "Type help to see what you can type."
        raise Refused(f"{quote(word)} is not a card or a move. {advice}") from None


def _by_rank(rank: Rank, wanted: int, hand: list[Card]) -> list[Card]:
    held = [card for card in hand if card.rank is rank]
    if len(held) < wanted:
        raise Refused(f"You have no {'other ' if held else ''}{rank.name.lower()} to play.")
    if len(held) > wanted:
        raise Refused(f"Which {rank.name.lower()}: {' or '.join(map(str, held))}?")
    return held


def _likely_kind(cards: Cards, view: View) -> ActionKind:
    """Cards alone are a discard only when nothing beats, so a miscounted beat costs no trick."""
    if not view.table:
        return ActionKind.LEAD
    if len(cards) > len(view.table) and cards == view.hand and _moves(ActionKind.MOLODKA, view):
        raise Refused("To lead your whole hand instead of answering, type molodka.")
    return ActionKind.BEAT if _moves(ActionKind.BEAT, view) else ActionKind.DISCARD


def _only_move(kind: ActionKind | None, view: View) -> Action:
    moves = _moves(kind, view)
    if len(moves) == 1:
        return moves[0]
    if moves or kind is None:
        raise Refused("Say which cards, or type a move's number.")
    if not view.table:
        raise Refused(_explain(Objection.NOTHING_TO_ANSWER, view.legal[0], view))
    if kind is ActionKind.LEAD:
        raise Refused(_explain(Objection.MUST_ANSWER, view.legal[0], view))
    raise Refused(f"You cannot beat {format_cards(view.table)}, so you must discard.")


def _moves(kind: ActionKind | None, view: View) -> list[Action]:
    return [action for action in view.legal if action.kind is kind]


def _explain(objection: Objection, action: Action, view: View) -> str:
    led, played = format_cards(view.table), format_cards(action.cards)
    rules, preset = view.rules, view.rules.preset
    if objection is Objection.RAISED_LAST and has_partners(rules):
        return "Your side made the last raise, so the next is not yours."
    if objection in _CALL_OBJECTIONS:
        return _CALL_OBJECTIONS[objection]
    if not view.hand:
        return "The last cards have been played: claim, or pass for a draw."
    if objection is Objection.MUST_ANSWER and action.kind is ActionKind.CLAIM:
        return f"You may claim only when it is your lead. First answer {led}."
    if objection is Objection.CANNOT_PASS and view.table:
        objection = Objection.MUST_ANSWER
    if objection is Objection.NOT_IN_HAND:
        return f"You do not hold {format_cards(c for c in action.cards if c not in view.hand)}."
    if objection is Objection.CANNOT_PASS and preset.deal_end is not DealEnd.CLAIM:
        return "Nobody passes in this game: it is your lead."
    is_partners = view.holder is not None and rules.side_of(view.holder) == view.side
    yielding = "leave the trick to Partner" if is_partners else "give up the trick"
    each = "each led card" if rules.seats == 2 else "each card"
    plain = " that is not trumps" if preset.has_bura else ""
    is_reached = preset.deal_end is DealEnd.REACH
    end = f"a pile reaches {rules.target}" if is_reached else "every card is played"
    return {
        Objection.MIXED_SUITS: "Cards that you lead together must be of one suit.",
        Objection.MUST_ANSWER: f"First answer {led}: beat or discard.",
        Objection.NOTHING_TO_ANSWER: "There is nothing to answer: it is your lead.",
        Objection.WRONG_COUNT: f"Answer {led} with as many cards: {len(view.table)}.",
        Objection.DOES_NOT_BEAT: (
            f"{played} cannot beat {led}: {each} needs a higher one of its suit, or a "
            f"trump on a plain card. To {yielding}, type discard {played}."
        ),
        Objection.NO_MOLODKA: f"Molodka is a full hand of one suit{plain}.",
        Objection.LEAD_STANDS: "Molodka cannot send back a lead of a full hand.",
        Objection.CANNOT_CLAIM: "You may claim when it is your lead, or when you hold Molodka.",
        Objection.NO_CLAIMS: f"Nobody claims in this game: the deal ends when {end}.",
        Objection.CANNOT_PASS: "You may pass only once the last cards have been played.",
    }[objection]
