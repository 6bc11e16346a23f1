"""The site's benchmarks run, at a small size. What they measure is never asserted."""

from bura.cardroom.games.audit import audit
from bura.lab.load import acknowledging, history, pace, pairing, tables
from bura.store import Database


def test_the_action_benchmark_gives_a_ratio():
    figures = acknowledging.action_suite(actions=30)
    assert figures["action_to_bare"] == figures["action_median_ms"] / figures["bare_median_ms"]


def test_the_tables_benchmark_plays_real_games(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MOVE_SECONDS", 0.05)
    figures = tables.tables_suite(tables=6, moves=8, database=str(tmp_path / "site"))
    assert figures["sockets"] == 12
    with Database.open(str(tmp_path / "site")) as database, database.reading() as connection:
        report = audit(connection)
        assert (report.faults, report.games >= 6) == ([], True)
        assert connection.exec_driver_sql("SELECT sum(version) FROM games").scalar() > 6 * 8


def test_the_history_benchmark_compares_four_costs(monkeypatch):
    monkeypatch.setattr(history, "_START_UPS", 1)
    figures = history.history_suite(few=20, rounds=3)
    assert sum(name.endswith("ten_times_the_games") for name in figures) == 4


def test_the_pace_benchmark_plays_a_deal_at_each_pace(monkeypatch):
    monkeypatch.setattr(pace, "_PAGES", 1)
    monkeypatch.setattr(pace, "_GAMES", {"one_deal": 1})
    figures = pace.pace_suite(deals=1)
    assert figures["one_deal_calm_decisions"] > 0 < figures["one_deal_brisk_decisions"]


def test_the_pairing_benchmark_opens_every_table_of_a_round():
    assert pairing.pairing_suite(entrants=70, rounds=2, runs=1)["tables_opened"] == 35
