"""Mining puzzles from the champion's games against itself.

1. The network proposes a position: one action far ahead, and not the obvious one.
2. A first sample of rollouts must agree.
3. A second, larger sample, drawn afresh, must agree too. Only its figures are kept, because
   those of the first were chosen for looking good.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from bura.bots.batched import observe_tables
from bura.coach.estimates import chances_of, judge, win_chances
from bura.coach.puzzle_book import Puzzle, Theme, obvious_action
from bura.kernel.bits import Ints
from bura.kernel.chance import to_key
from bura.kernel.moves import BEAT, CLAIM, DISCARD, MOLODKA, MOVES, to_action
from bura.kernel.tables import Tables
from bura.lab.coaching.games import dealt, new_keys, record_at, self_play
from bura.lab.coaching.rollouts import gaps_to, roll_out
from bura.lab.players import seat
from bura.records import Record
from bura.rules import Action, ActionKind, View

FIRST_WORLDS, SECOND_WORLDS = 200, 800
LEAST_GAP = 0.06  # between the best action and every other, in both samples

_PROPOSED_GAP = 0.09
_LEAST_TEMPTING_CLAIM = 0.3  # below this, a claim seldom looks good by count
_DEALS_PER_BATCH = 1024
_TRIES_PER_WORLD = 40
_MOST_OF_ONE_ANSWER = 0.75  # of a theme, so that its name does not give the answer away
_TRUMPS = "trumps"
_ANY_HAND = 0b111
_KINDS = np.array([to_action(move, _ANY_HAND).kind for move in range(MOVES)])


@dataclass
class Mine:
    """The same seed and weights give the same puzzles."""

    per_theme: int
    seed: int
    themes: tuple[Theme, ...] = tuple(Theme)
    funnel: Counter[str] = field(default_factory=Counter)  # how many reached each step
    _answers: Counter[tuple[Theme, str]] = field(default_factory=Counter)
    _themes: Counter[Theme] = field(default_factory=Counter)

    def puzzles(self) -> Iterator[Puzzle]:
        rng, player = np.random.default_rng(to_key(self.seed)), seat(judge())
        while self._themes.total() < self.per_theme * len(self.themes):
            tables, used = dealt(new_keys(rng, _DEALS_PER_BATCH)), set()
            self.funnel["deals"] += _DEALS_PER_BATCH
            positions = [
                (row, record_at(tables, row))
                for rows, _ in self_play(tables, player, new_keys(rng, _DEALS_PER_BATCH))
                for row in self._clear_rows(tables, rows).tolist()
            ]
            # In the order of play, the opening leads would fill their theme.
            for index in rng.permutation(len(positions)):
                row, record = positions[index]
                if row not in used and (puzzle := self._examine(record, rng)):
                    used.add(row)
                    yield puzzle

    def _clear_rows(self, tables: Tables, rows: Ints) -> Ints:
        """The tables at which one action is far ahead, and may fit a theme that has room."""
        seen = observe_tables(tables, rows)
        chances = chances_of(seen)
        second, best = np.sort(chances, axis=1)[:, -2:].T
        claim = chances[:, CLAIM]
        answers, may_beat = (
            _KINDS[chances.argmax(axis=1)],
            seen.is_open[:, BEAT + 1 : DISCARD].any(1),
        )
        is_tempting = (claim > _LEAST_TEMPTING_CLAIM) | (answers == ActionKind.CLAIM)
        is_plain_molodka = (answers == ActionKind.MOLODKA) & ~may_beat & ~is_tempting
        may_fit = {
            Theme.CLAIM: is_tempting,
            Theme.ANSWER: may_beat,
            Theme.LEAD: seen.is_open[:, :BEAT].any(axis=1),
            Theme.MOLODKA: seen.is_open[:, MOLODKA] & ~is_plain_molodka,
        }
        has_room = [
            may_fit[theme] & (answers == kind)
            for theme in Theme
            for kind in ActionKind
            if self._has_room(theme, kind)
        ]
        has_room.append(may_fit[Theme.LEAD] & self._has_room(Theme.LEAD, _TRUMPS))
        is_clear = (second >= 0) & (best - second >= _PROPOSED_GAP) & (best < 1)
        clear: Ints = rows[is_clear & np.any(has_room, axis=0)]
        return clear

    def _examine(self, record: Record, rng: np.random.Generator) -> Puzzle | None:
        deal = record.replay()
        view = deal.view(deal.turn or 0)
        chances = win_chances(view)
        best = max(chances, key=chances.__getitem__)
        theme = _theme(best, obvious_action(view))
        # Every answer of the lead theme is a lead, so there it is trumps that must vary.
        is_trump_lead = theme is Theme.LEAD and best.cards[0].suit == view.trump_card.suit
        answer = _TRUMPS if is_trump_lead else best.kind
        if theme is None or not self._has_room(theme, answer):
            return None
        self.funnel["proposed"] += 1
        if self._sample(view, best, FIRST_WORLDS, rng) is None:
            return None
        self.funnel["passed_first_sample"] += 1
        if (sample := self._sample(view, best, SECOND_WORLDS, rng)) is None:
            return None
        self.funnel["confirmed"] += 1
        self._answers[theme, answer] += 1
        self._themes[theme] += 1
        # A sample in which an action always won, or never did, does not make that certain.
        wins = tuple(
            chances[action] if chances[action] in (0, 1) else min(max(won, 0.001), 0.999)
            for action, won in zip(view.legal, sample[0], strict=True)
        )
        return Puzzle(theme, record, SECOND_WORLDS, wins, tuple(sample[1]))

    def _has_room(self, theme: Theme, answer: str) -> bool:
        is_varied = self._answers[theme, answer] < _MOST_OF_ONE_ANSWER * self.per_theme
        return theme in self.themes and is_varied and self._themes[theme] < self.per_theme

    def _sample(
        self, view: View, best: Action, worlds: int, rng: np.random.Generator
    ) -> tuple[list[float], list[float]] | None:
        """Each action's score and the margin of its gap, if the best is clearly ahead of all."""
        results = roll_out(view, seat(judge()), worlds, rng, _TRIES_PER_WORLD)
        if results is None:
            return None
        gaps, margins = gaps_to(view.legal.index(best), results)
        if ((gaps >= LEAST_GAP) & (gaps > margins)).sum() < len(view.legal) - 1:
            return None
        return results.mean(axis=0).tolist(), margins.tolist()


def _theme(best: Action, obvious: Action) -> Theme | None:
    kinds = {best.kind, obvious.kind}
    if best == obvious:
        return None
    if ActionKind.MOLODKA in kinds:
        return Theme.MOLODKA
    if ActionKind.CLAIM in kinds:
        return Theme.CLAIM
    if kinds == {ActionKind.BEAT, ActionKind.DISCARD}:
        return Theme.ANSWER
    return Theme.LEAD if kinds == {ActionKind.LEAD} else None
