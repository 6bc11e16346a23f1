"""The table of match-winning chances, against matches that are really played."""

import numpy as np
import pytest

from bura import Rules, UnsupportedRules, bots
from bura.bots.v2.equity import PLAIN, RAISING, SPECIAL, match_chance
from bura.bots.v2.shipped import model_for
from bura.kernel.game import to_game
from bura.kernel.standing import WHOLE_GAME
from bura.kernel.tables import (
    SCORE,
    Tables,
    deal_cards,
    play_moves,
    score_deals,
    shuffle_decks,
    write_shares,
)
from bura.lab.match_table import match_table
from bura.lab.players import seat
from bura.lab.training.equity import Outcomes
from tests.docs.pages import ROOT


def play_out(rules, score, bot, matches, outcomes=None):
    """Seat 0's mean share of matches that it leads from that score, and their first standing."""
    rng, game, player = np.random.default_rng(1), to_game(rules), seat(bot, rules)
    tables, rows = Tables.empty(matches, game), np.arange(matches)
    tables.standings[:, SCORE : SCORE + rules.sides] = score
    first = tables.standing(0)
    while len(rows):
        shuffle_decks(tables, rows, rng.integers(2**63, size=len(rows)))
        deal_cards(tables, rows)
        while len(live := rows[tables.is_playing[rows]]):
            play_moves(
                tables, live, player.moves(tables, live, rng.integers(2**63, size=len(live)))
            )
        if outcomes:
            outcomes.count(tables, rows)
        score_deals(tables, rows, is_over := np.empty(len(rows), np.bool_))
        rows = rows[~is_over]
    shares = np.empty(matches, np.int64)
    write_shares(tables, np.arange(matches), np.zeros_like(shares), shares)
    return shares.mean() / WHOLE_GAME, first


def test_before_any_deal_is_counted_the_table_is_that_of_a_fair_coin():
    table = Outcomes(to_game(Rules.parse("georgian3"))).solve()
    assert table[0, 0, 1:4, 1:4, 0] == pytest.approx(
        np.array([[8, 12, 14], [4, 8, 11], [2, 5, 8]]) / 16
    )


@pytest.mark.parametrize(
    ("rules", "score"),
    [("georgian3 to=5", (1, 3)), ("burkozel to=7", (4, 0)), ("burkozel seats=3 to=8", (0, 4, 2))],
)
def test_a_table_that_is_solved_from_deals_gives_the_matches_that_are_won(rules, score):
    rules = Rules.parse(rules)
    game, outcomes = to_game(rules), Outcomes(to_game(rules))
    won, standing = play_out(rules, score, bots.get("steady"), 20_000, outcomes)
    chances = [match_chance(outcomes.solve(), game, standing, side) for side in range(rules.sides)]
    assert chances[0] == pytest.approx(won, abs=0.012)
    assert sum(chances) == pytest.approx(1, abs=1e-4)


def test_with_three_sides_a_rare_score_ends_as_those_with_the_same_gaps_do():
    outcomes, sides = Outcomes(to_game(Rules.parse("burkozel seats=3"))), 3
    # One step from the end, a deal that penalises only the first side, or only the second.
    first_loses, second_loses = 1 * sides, 4 * sides
    outcomes.counts[PLAIN, 0, 9, 9, 9, second_loses] = 100_000
    outcomes.counts[PLAIN, 0, 9, 8, 8, first_loses] = 100_000
    assert outcomes.solve()[PLAIN, 0, 1, 1, 1] == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize(
    ("rules", "score"),
    [("to=4 raises=on", (0, 2)), ("georgian3 to=4", (2, 1)), ("burkozel seats=3", (2, 8, 8))],
)
def test_a_shipped_table_gives_the_matches_that_the_champion_wins(rules, score):
    rules = Rules.parse(rules)
    won, standing = play_out(rules, score, bots.get("champion"), 2500)
    table = model_for(rules, "the test").table
    assert match_chance(table, to_game(rules), standing, 0) == pytest.approx(won, abs=0.03)


@pytest.mark.parametrize("rules", ["to=11 raises=on", "burkozel"])
def test_the_manual_prints_the_tables_that_ship(rules):
    assert match_table(Rules.parse(rules)) in (ROOT / "docs/match-chances.md").read_text("utf-8")


def test_the_printed_table_tells_the_crawford_deal_from_those_after_it():
    rows = [row.split(" | ") for row in match_table(Rules.parse("georgian3 to=4")).splitlines()]
    table = model_for(Rules.parse("georgian3"), "the test").table
    shown = [rows[2][1], rows[2][4], rows[2][5].strip(" |"), rows[5][2], rows[6][2]]
    entries = [(RAISING, 4, 4), (SPECIAL, 4, 1), (RAISING, 4, 1), (SPECIAL, 1, 3), (RAISING, 1, 3)]
    assert shown == [f"{100 * table[kind, 0, *away, 0]:.1f}" for kind, *away in entries]


def test_three_sides_have_no_printed_table():
    with pytest.raises(UnsupportedRules, match="burkozel seats=3"):
        match_table(Rules.parse("burkozel seats=3"))
