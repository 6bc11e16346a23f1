"""The rules of one table: a game of the family, and the options that its players agreed on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from bura.rules.cards import PACK, Card, Cards, format_cards, parse_cards
from bura.rules.errors import Flaw, NotationError
from bura.rules.options import (
    DEFAULT_GAME,
    WORDS,
    bad_choice,
    check_name,
    check_option,
    read_options,
)
from bura.rules.presets import LONGEST_MATCH, PRESETS, BuraWins, Discards, Preset

_PARTNERSHIP_SEATS = 4


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """`str(rules)` is the game's name and any option that is not its default: `standard to=7`."""

    name: str
    seats: int
    discards: Discards
    bura_wins: BuraWins
    to: int  # the score that ends the match
    raises: bool
    preset: Preset = field(init=False, compare=False)
    sides: int = field(init=False, compare=False)

    def __init__(
        self,
        *,
        name: str = DEFAULT_GAME,
        bura_wins: BuraWins = "deal",
        seats: int = 2,
        discards: Discards | None = None,
        to: int | None = None,
        raises: bool | None = None,
    ) -> None:
        """An option that is left out has the game's default."""
        check_name(name)
        preset = PRESETS[name]
        discards = preset.discards if discards is None else discards
        to = preset.to if to is None else to
        raises = preset.raises if raises is None else raises
        for option, choice, default, choices in (
            ("seats", seats, 2, preset.seat_counts),
            ("discards", discards, preset.discards, WORDS["discards"]),
            ("bura_wins", bura_wins, "deal", WORDS["bura_wins"]),
            ("to", to, preset.to, range(1, LONGEST_MATCH + 1)),
            ("raises", raises, preset.raises, (True, False)),
        ):
            if choice != default:
                check_option(name, option)
            if not isinstance(choice, type(default)) or choice not in choices:
                raise bad_choice(name, option, choice)
            object.__setattr__(self, option, choice)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "raises", raises and to > 1)
        object.__setattr__(self, "preset", preset)
        object.__setattr__(self, "sides", 2 if seats == _PARTNERSHIP_SEATS else seats)

    @staticmethod
    def parse(text: str) -> "Rules":
        """Read a name and any options after it, in any order."""
        return Rules(**read_options(text))

    @property
    def pack(self) -> Cards:
        return self.preset.pack

    @property
    def hand_size(self) -> int:
        return self.preset.hand_size

    @property
    def target(self) -> int:
        """The points that make a claim true, or that end the deal where nobody claims."""
        return self.preset.target

    @property
    def options(self) -> dict[str, str | int]:
        """Every option in which this game gives a choice, as it is written."""
        written = {option: getattr(self, option) for option in self.preset.options}
        if "raises" in written:
            written["raises"] = "on" if self.raises else "off"
        if len(self.preset.seat_counts) == 1:
            del written["seats"]
        return written

    @property
    def single_deal(self) -> "Rules":
        """The same game, for one deal."""
        return _single_deal(self)

    @property
    def has_standard_deals(self) -> bool:
        """Whether each deal is one of `standard`, however long the match."""
        return self.preset == PRESETS[DEFAULT_GAME]

    @property
    def is_classic(self) -> bool:
        """Whether this is a single deal of `standard`: all that the oldest programs know."""
        return self.to == 1 and self.has_standard_deals

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(range(side, self.seats, self.sides))

    def sole_side(self, seats: Iterable[int]) -> int | None:
        """The side that those seats are all of, if there is one."""
        sides = set(map(self.side_of, seats))
        return sides.pop() if len(sides) == 1 else None

    def seats_from(self, first: int) -> tuple[int, ...]:
        """Every seat, in the order of play."""
        return (*range(first, self.seats), *range(first))

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def check_seat(self, seat: int) -> int:
        if seat not in range(self.seats):
            *others, last = map(str, range(self.seats))
            raise ValueError(f"a seat is {', '.join(others)} or {last}, not {seat!r}")
        return int(seat)  # NumPy's integers come from the environments

    def __str__(self) -> str:
        defaults = Rules(name=self.name, to=1 if self.to == 1 else None).options
        defaults["to"] = self.preset.to
        chosen = (f"{key}={value}" for key, value in self.options.items() if value != defaults[key])
        return " ".join((self.name, *chosen))

    def __repr__(self) -> str:
        if self.is_classic:
            return f"Rules(name={self.name!r}, bura_wins={self.bura_wins!r})"
        return f"Rules.parse('{self}')"


STANDARD = Rules()


@cache
def _single_deal(rules: Rules) -> Rules:
    return replace(rules, to=1)


def read_deck(deck: str | Iterable[Card | str], rules: Rules) -> Cards:
    """The cards of a deck, which must be the game's whole pack in some order."""
    if isinstance(deck, str):
        cards = parse_cards(deck)
    else:
        cards = tuple(card if isinstance(card, Card) else Card.parse(card) for card in deck)
    if tuple(sorted(cards)) == rules.pack:
        return cards
    counts, size = Counter(cards), len(rules.pack)
    if foreign := format_cards(card for card in PACK if counts[card] and card not in rules.pack):
        raise NotationError.of(Flaw.WRONG_PACK, game=rules.name, size=size, foreign=foreign)
    repeated = format_cards(card for card in rules.pack if counts[card] > 1)
    missing = format_cards(card for card in rules.pack if not counts[card])
    flaw = Flaw.DECK_LACKS
    if repeated:
        flaw = Flaw.DECK_REPEATS_AND_LACKS if missing else Flaw.DECK_REPEATS
    raise NotationError.of(flaw, size=size, repeated=repeated, missing=missing)
