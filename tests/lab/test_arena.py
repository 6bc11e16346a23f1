import json
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from bura import Rules, bots
from bura.bots.batched import batched_bot, observe_tables
from bura.kernel.following import match_at
from bura.kernel.game import to_game
from bura.kernel.sight import to_sight
from bura.kernel.tables import Tables, deal_cards, play_moves, score_deals, shuffle_decks
from bura.lab import arena
from bura.lab.arena import play_match, summarise
from bura.lab.players import ViewPlayer, seat
from tests.reference import FAMILY

CHAMPION, STEADY = bots.get("champion"), bots.get("steady")


@pytest.mark.parametrize(
    "rules", [Rules(), *FAMILY, Rules.parse("burkozel discards=open")], ids=str
)
def test_batched_players_see_and_do_what_choose_does(rules):
    rng, tables, rows = np.random.default_rng(1), Tables.empty(12, to_game(rules)), np.arange(12)
    named = [bots.get(name) for name in ("steady", "sharp", "champion")]
    players = [(seat(bot, rules), ViewPlayer(bot, rules)) for bot in named]
    assert not any(isinstance(fast, ViewPlayer) for fast, _ in players)
    layout = batched_bot(CHAMPION, rules).layout
    for _ in range(3):
        shuffle_decks(tables, rows, rng.integers(2**63, size=len(rows)))
        deal_cards(tables, rows)
        while len(live := rows[tables.is_playing[rows]]):
            seeds = rng.integers(-(2**63), 2**63, len(live))
            moves = [
                [each.moves(tables, live, seeds).tolist() for each in pair] for pair in players
            ]
            assert all(fast == slow for fast, slow in moves)
            for row, compiled in zip(
                live, observe_tables(layout, tables, live).features, strict=True
            ):
                view = match_at(rules, tables, row).view(int(tables.turns[row]))
                assert (layout.observe_sight(to_sight(view)).features == compiled).all()
            play_moves(tables, live, np.array(moves[rng.integers(len(moves))][0]))
        score_deals(tables, rows, is_over := np.empty(len(rows), np.bool_))
        rows = rows[~is_over]


@pytest.mark.parametrize("name", ["sharp", "orderless", "champion"])
def test_a_bot_is_as_strong_as_it_is_said_to_be(name):
    match = play_match(bots.get(name), STEADY, 20_000, seed=2)
    assert match.score == pytest.approx(bots.strength(name), abs=0.012)


def test_the_search_beats_novice():
    assert play_match(bots.get("ismcts"), bots.get("novice"), 60, seed=1).interval[0] > 0.7


def test_the_champion_is_far_ahead_also_when_bura_wins_only_the_trick():
    assert play_match(CHAMPION, STEADY, 10_000, 1, Rules(bura_wins="trick")).interval[0] > 0.6


def test_luck_cancels_between_a_bot_and_itself():
    match = play_match(CHAMPION, CHAMPION, 400, seed=1)
    assert match.score == 0.5
    assert 0.49 < match.interval[0] < 0.5  # never empty, though every pair agrees


def test_a_match_depends_on_its_seed_and_not_on_its_batches_or_who_is_named_first(monkeypatch):
    match = play_match(CHAMPION, STEADY, 500, seed=1)
    assert play_match(STEADY, CHAMPION, 500, seed=1).score == pytest.approx(1 - match.score)
    assert play_match(CHAMPION, STEADY, 500, seed=2).score != match.score
    monkeypatch.setattr(arena, "_MOST_DECKS", 7)
    assert play_match(CHAMPION, STEADY, 500, seed=1) == match


def test_the_interval_holds_the_true_score_95_times_in_100():
    rng, chances = np.random.default_rng(1), [0.1, 0.02, 0.55, 0.03, 0.3]
    truth = np.dot(chances, [0, 0.25, 0.5, 0.75, 1])
    intervals = [summarise(counts)[1] for counts in rng.multinomial(500, chances, 3000)]
    assert fmean(low < truth < high for low, high in intervals) == pytest.approx(0.95, abs=0.012)


def test_one_pair_says_next_to_nothing():
    assert summarise(np.array([0, 0, 1, 0, 0])) == (0.5, (0, 1))


def test_a_bot_is_handed_its_own_view_and_a_64_bit_seed():
    class Spy:
        name, seeds = "spy", set()

        def choose(self, view, seed):
            assert view.turn == view.seat
            assert view.hands is None
            self.seeds.add(seed)
            return STEADY.choose(view, seed)

    match = play_match(Spy(), CHAMPION, 40, seed=1)
    assert replace(match, bots=None) == replace(play_match(STEADY, CHAMPION, 40, 1), bots=None)
    assert 0 <= min(Spy.seeds) < 2**63 < max(Spy.seeds) < 2**64


def test_the_command_reports_the_first_bots_score_and_its_interval(bura):
    report = json.loads(bura("arena steady novice --deals 199 --seed 3 --json").stdout)
    assert (report["bots"], report["deals"]) == (["steady@1", "novice@1"], 200)
    assert 0.7 < report["interval"][0] < report["score"] < report["interval"][1] < 1
    said = bura("arena steady novice --deals 199 --seed 3").stdout
    assert f"steady@1 scores {report['score']:.2%} against novice@1" in said


def test_three_bots_give_a_cross_table(bura):
    line = "arena steady sharp champion --deals 400"
    matches = json.loads(bura(f"{line} --json").stdout)["matches"]
    header, steady, _, champion, _ = (row.split() for row in bura(line).stdout.splitlines())
    assert header == ["steady@1", "sharp@1", "champion@1"]
    assert matches[1]["bots"] == ["steady@1", "champion@1"]
    assert float(steady[4]) == pytest.approx(100 * matches[1]["score"], abs=0.06)
    assert float(champion[1]) == pytest.approx(100 - 100 * matches[1]["score"], abs=0.06)


@pytest.mark.parametrize("own", ["mybots:choose", "mybots:Copycat", "mybots.py:choose"])
def test_a_users_own_bot_plays(bura, own):
    report = json.loads(bura(f"arena {own} steady --deals 20 --json").stdout)
    assert (report["score"], report["forfeits"]) == (0.5, [0, 0])


@pytest.mark.parametrize(
    ("own", "cause"),
    [("raises", "KeyError: 'oops'"), ("leaves", "SystemExit"), ("cheats", "'pass' is illegal"),
     ("shrugs", "not NoneType")],
)  # fmt: skip
def test_a_bot_that_fails_forfeits_and_the_report_says_so(bura, own, cause):
    report = json.loads(bura(f"arena steady mybots:{own} --deals 40 --json").stdout)
    assert report["forfeits"][0] == 0
    assert 40 * report["score"] >= report["forfeits"][1] > 30
    said = bura(f"arena steady mybots:{own} --deals 40").stdout
    assert f"mybots:{own} forfeited {report['forfeits'][1]} of 40 deals" in said
    assert cause in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("steady", "two bots or more"),
        ("steady stedy", "no bot named 'stedy'"),
        ("steady novice --deals 0", "--deals is 1 or more"),
        ("steady novice --rules georgian", "rules 'georgian' are unknown"),
        ("steady nowhere:choose", "No module named 'nowhere'"),
        ("steady mybots:missing", "has no attribute 'missing'"),
        ("steady mybots:", "is not module:name"),
        ("steady mybots:number", "is not a bot"),
        ("steady mybots:takes_no_seed", "choose(view, seed)"),
        ("steady missing.npz", "cannot read missing.npz"),
    ],
)
def test_bad_input_gets_one_sentence(refusal, line, cause):
    assert cause in refusal(f"arena {line}")
