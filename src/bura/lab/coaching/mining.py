"""Mining puzzles from the champion's games against itself. Gaps are in swings of the deal.

1. The network proposes a position: one action far ahead, and not the obvious one.
2. A first sample of rollouts must agree.
3. A second, larger sample, drawn afresh, must agree too. Only its figures are kept, because
   those of the first were chosen for looking good.

An ending that can be solved needs none of that, since each action's result is known.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bura import coach
from bura.bots.network import Floats
from bura.bots.v2.endgame import may_be_solved, solve
from bura.coach.match_estimates import EPSILON
from bura.coach.obvious import obvious_action, tempting_lead
from bura.coach.puzzle_book import Puzzle, Theme
from bura.coach.stakes import digits_for
from bura.kernel.bits import Ints, to_bits
from bura.kernel.chance import to_key
from bura.kernel.following import match_at
from bura.kernel.game import MOST_HELD
from bura.kernel.moves import FOLD, to_action
from bura.kernel.sight import to_sight
from bura.kernel.tables import DRAWN, NUMBER, Tables
from bura.lab.coaching.games import dealt, face_up_points, joined, new_keys, play_matches, record_at
from bura.lab.coaching.judging import judge_player, judged
from bura.lab.coaching.rollouts import gaps_to, roll_out
from bura.rules import Action, ActionKind, Rules, View
from bura.rules.actions import CALLS
from bura.rules.house import STANDARD
from bura.rules.presets import DealEnd

FIRST_WORLDS, SECOND_WORLDS = 200, 800
LEAST_GAP = 0.06  # between the best action and every other, in both samples

_PROPOSED_GAP = 0.09
_LEAST_SWING = 0.05  # in a match that is all but decided, no action matters
_LEAST_TEMPTING_CLAIM = 0.3  # below this, a claim seldom looks good by count
_DEALS_PER_BATCH = 1024
_MOST_BARREN_BATCHES = 40
_TRIES_PER_WORLD = 40
# Of a theme, so that its name does not give the answer away. Raising has four common answers.
_MOST_OF_ONE_ANSWER = dict.fromkeys(Theme, 0.75) | {Theme.RAISE: 0.27}
_TRUMPS, _NO_RAISE = "trumps", "no raise"
_ANY_HAND = (1 << MOST_HELD) - 1
_KINDS = tuple(ActionKind)
# By move, with room at the end for the choices that are none.
_KIND_OF = np.array(
    [_KINDS.index(to_action(move, _ANY_HAND).kind) for move in range(FOLD + 1)] + [-1] * 2
)


def themes_of(rules: Rules) -> tuple[Theme, ...]:
    has = {Theme.CLAIM: rules.preset.deal_end is DealEnd.CLAIM, Theme.RAISE: rules.raises}
    return tuple(theme for theme in Theme if has.get(theme, True))


@dataclass
class Mine:
    """The same seed and weights give the same puzzles. It gives up on a theme that runs dry."""

    per_theme: int
    seed: int
    themes: tuple[Theme, ...]
    rules: Rules = STANDARD
    funnel: Counter[str] = field(default_factory=Counter)  # how many reached each step
    _answers: Counter[tuple[Theme, str]] = field(default_factory=Counter)
    _themes: Counter[Theme] = field(default_factory=Counter)

    def puzzles(self) -> Iterator[Puzzle]:
        rng, barren = np.random.default_rng(to_key(self.seed)), 0
        while not self._is_full() and barren < _MOST_BARREN_BATCHES:
            positions, used, barren = self._clear_positions(rng), set(), barren + 1
            # In the order of play, the opening leads would fill their theme.
            for row in rng.permutation(len(positions.turns)).tolist():
                deck = positions.decks[row].tobytes()
                if deck not in used and (puzzle := self._examine(positions, row, rng)):
                    used.add(deck)
                    barren = 0
                    yield puzzle
                if self._is_full():
                    return

    def _is_full(self) -> bool:
        return self._themes.total() >= self.per_theme * len(self.themes)

    def _clear_positions(self, rng: np.random.Generator) -> Tables:
        games = -(-_DEALS_PER_BATCH // self.rules.to)
        tables, found = dealt(new_keys(rng, games), self.rules), []
        for rows, _ in play_matches(tables, judge_player(self.rules), rng):
            found.append(tables.take(self._clear_rows(tables, rows)))
        self.funnel["deals"] += int((tables.standings[:, NUMBER] - 1).sum())
        return joined(found or [tables.take(np.arange(0))])

    def _clear_rows(self, tables: Tables, rows: Ints) -> Ints:
        """The tables at which one action is far ahead, and may fit a theme that has room."""
        seen, chances, swings = judged(tables, rows, self.rules)
        second, best = np.sort(chances, axis=1)[:, -2:].T
        kinds = _KIND_OF[seen.moves]
        answers = kinds[np.arange(len(rows)), chances.argmax(axis=1)]
        is_answer = {kind: answers == index for index, kind in enumerate(_KINDS)}
        may = {kind: ((kinds == i) & seen.is_open).any(axis=1) for i, kind in enumerate(_KINDS)}
        claim = np.where(kinds == _KINDS.index(ActionKind.CLAIM), chances, -1).max(axis=1)
        is_tempting = may[ActionKind.CLAIM] & (best - claim < (1 - _LEAST_TEMPTING_CLAIM) * swings)
        is_plain_molodka = is_answer[ActionKind.MOLODKA] & ~may[ActionKind.BEAT] & ~is_tempting
        mine, theirs = face_up_points(tables, rows).T
        is_ahead = mine - theirs >= tempting_lead(self.rules)
        is_surprising_raise = is_ahead != is_answer[ActionKind.RAISE]
        may_fit = {
            Theme.CLAIM: is_tempting,
            Theme.ANSWER: may[ActionKind.BEAT],
            Theme.LEAD: may[ActionKind.LEAD],
            Theme.MOLODKA: may[ActionKind.MOLODKA] & ~is_plain_molodka,
            Theme.RAISE: may[ActionKind.ACCEPT] | may[ActionKind.RAISE] & is_surprising_raise,
        }
        has_room = [
            may_fit[theme] & is_answer[kind]
            for theme in Theme
            for kind in ActionKind
            if self._has_room(theme, _answer(theme, kind))
        ]
        has_room.append(may_fit[Theme.LEAD] & self._has_room(Theme.LEAD, _TRUMPS))
        is_clear = (second >= 0) & (best - second >= _PROPOSED_GAP * swings) & (best < 1)
        is_wanted = is_clear & np.any(has_room, axis=0) | _is_ending(tables, rows) & (second >= 0)
        clear: Ints = rows[is_wanted & (swings >= _LEAST_SWING)]
        return clear

    def _examine(self, tables: Tables, row: int, rng: np.random.Generator) -> Puzzle | None:
        match = match_at(self.rules, tables, row)
        view = match.view(match.turn or 0)
        if is_solved := solve(to_sight(view)) is not None:
            best = coach.hint(view).best.action
        else:  # quicker than a hint, and most positions go no further
            seen, chances, _ = judged(tables, np.array([row]), self.rules)
            best = to_action(int(seen.moves[0, chances.argmax()]), to_bits(view.hand))
        if (theme := _theme(best, obvious_action(view))) is None:
            return None
        # Every answer of the lead theme is a lead, so there it is trumps that must vary.
        is_trump_lead = theme is Theme.LEAD and best.cards[0].suit == view.trump_card.suit
        answer = _TRUMPS if is_trump_lead else _answer(theme, best.kind)
        if not self._has_room(theme, answer):
            return None
        hint = coach.hint(view)
        if hint.best.action != best or any(map(_is_sure_claim, hint.choices)):
            return None
        if (sample := self._confirm(view, hint, is_solved, rng)) is None:
            return None
        self.funnel["confirmed"] += 1
        self._answers[theme, answer] += 1
        self._themes[theme] += 1
        wins, errors = _shown(view, hint, *sample)
        record = record_at(tables, row, self.rules)
        opening = None if self.rules.is_classic else match.present.opening
        return Puzzle(theme, record, 1 if is_solved else SECOND_WORLDS, wins, errors, opening)

    def _confirm(
        self, view: View, hint: coach.Hint, is_solved: bool, rng: np.random.Generator
    ) -> tuple[Floats, Floats] | None:
        if is_solved and hint.choices[1].loss < _PROPOSED_GAP * hint.swing:
            return None
        self.funnel["proposed"] += 1
        if not is_solved and _sample(view, hint, FIRST_WORLDS, rng) is None:
            return None
        self.funnel["passed_first_sample"] += 1
        if is_solved:
            chances = np.array([hint.choice(action).win_chance for action in view.legal])
            return chances, np.zeros(len(chances))
        return _sample(view, hint, SECOND_WORLDS, rng)

    def _has_room(self, theme: Theme, answer: str) -> bool:
        is_varied = self._answers[theme, answer] < _MOST_OF_ONE_ANSWER[theme] * self.per_theme
        return theme in self.themes and is_varied and self._themes[theme] < self.per_theme


def _is_ending(tables: Tables, rows: Ints) -> Any:
    game = tables.game()
    return may_be_solved(game) & (tables.states[rows, DRAWN] == game.pack_size)


def _sample(
    view: View, hint: coach.Hint, worlds: int, rng: np.random.Generator
) -> tuple[Floats, Floats] | None:
    """Each action's score and the margin of its gap, if the best is clearly ahead of all."""
    results = roll_out(view, judge_player(view.rules), worlds, rng, _TRIES_PER_WORLD)
    if results is None:
        return None
    gaps, margins = gaps_to(view.legal.index(hint.best.action), results)
    # With a little room, so that a gap is still beyond its margin once both are rounded.
    is_clear = (gaps >= LEAST_GAP * hint.swing) & (gaps > margins + EPSILON * hint.swing)
    if is_clear.sum() < len(view.legal) - 1:
        return None
    return results.mean(axis=0), margins


def _shown(
    view: View, hint: coach.Hint, wins: Floats, errors: Floats
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A sample in which an action always won, or never did, does not make that certain."""
    chances = np.array([hint.choice(action).win_chance for action in view.legal])
    room, digits = EPSILON * hint.swing, digits_for(hint.swing)
    wins = np.where(np.isin(chances, (0, 1)), chances, np.clip(wins, room, 1 - room))
    return tuple(wins.round(digits).tolist()), tuple(errors.round(digits).tolist())


def _is_sure_claim(choice: coach.Choice) -> bool:
    return choice.facts[0].code is coach.FactCode.CLAIM_SURE


def _answer(theme: Theme, kind: ActionKind) -> str:
    return _NO_RAISE if theme is Theme.RAISE and kind not in CALLS else kind


def _theme(best: Action, obvious: Action) -> Theme | None:
    kinds = {best.kind, obvious.kind}
    if best == obvious:
        return None
    if kinds & CALLS:
        return Theme.RAISE
    if ActionKind.MOLODKA in kinds:
        return Theme.MOLODKA
    if ActionKind.CLAIM in kinds:
        return Theme.CLAIM
    if kinds == {ActionKind.BEAT, ActionKind.DISCARD}:
        return Theme.ANSWER
    return Theme.LEAD if kinds == {ActionKind.LEAD} else None
