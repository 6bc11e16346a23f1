"""The site's benchmarks run, at a small size. What they measure is never asserted."""

import json
from collections import Counter
from pathlib import Path

import pytest

from bura.cardroom.games import clocks
from bura.cardroom.games.audit import audit
from bura.lab.load import (
    acknowledging,
    history,
    latency,
    measuring,
    memory,
    moves,
    pace,
    pairing,
    spectators,
    tables,
)
from bura.lab.load.browsers import Browser
from bura.lab.load.servers import brisk_site, serving
from bura.lab.load.table import MATCH, Table, enrol
from bura.store import Database

SMALL = {"rounds": 1, "echoes": 200}


def stored(address):
    """What was played according to the database, whose books must hold."""
    with Database.open(str(address)) as database, database.reading() as connection:
        assert audit(connection).faults == []
        ask = connection.exec_driver_sql
        deals = ask("SELECT actions FROM games UNION ALL SELECT actions FROM deals").scalars()
        actions = [action for deal in deals for action in deal.splitlines()]
        return {
            "games": ask("SELECT count(*) FROM games").scalar(),
            "ended": ask("SELECT count(*) FROM games WHERE status = 'over'").scalar(),
            "rated": ask("SELECT count(*) FROM accounts WHERE rated_games > 0").scalar(),
            "moves": len(actions),
            "claims": actions.count("claim"),
        }


def assert_was_played(played, found):
    assert played["claims"] > 0
    for name in ("games", "moves", "claims"):
        assert found[name] == played[name], name


def test_the_action_benchmark_divides_the_sites_time_by_the_bare_servers(monkeypatch):
    def giving(milliseconds, real):
        """Every request is still made."""
        return lambda *given: (milliseconds(*given) / 1000 for _ in real(*given))

    for name, milliseconds in {
        "timed_moves": lambda caller: 6,
        "timed": lambda work: 2,
        "timed_moves_in_deal": lambda caller, number: number,
    }.items():
        monkeypatch.setattr(acknowledging, name, giving(milliseconds, getattr(acknowledging, name)))
    assert acknowledging.action_suite(actions=6) == pytest.approx(
        {"action_median_ms": 6, "bare_median_ms": 2, "action_to_bare": 3, "tenth_deal_to_first": 10}
    )


def test_the_moves_that_are_counted_are_whole_games_in_the_database(tmp_path):
    played = Counter()
    figures = moves.moves_row(3, **SMALL, database=str(tmp_path / "site"), played=played)
    found = stored(tmp_path / "site")
    assert_was_played(played, found)
    assert found["games"] == found["ended"] == 6
    assert found["rated"] > 0
    a_table = figures["moves_per_match"] + figures["moves_per_single_deal"]
    assert 3 * a_table == pytest.approx(found["moves"])


def test_a_full_servers_rounds_add_up_to_one_whole_match_at_each_table(tmp_path):
    played, address = Counter(), str(tmp_path / "site")
    moves.full_server_row(3, **SMALL | {"rounds": 3}, database=address, played=played)
    found = stored(address)
    assert_was_played(played, found)
    assert found["games"] == found["ended"] == 3


def test_a_paced_table_begins_a_new_game_when_its_match_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("bura.lab.load.pacing.limited_site", brisk_site)
    monkeypatch.setattr("bura.lab.load.echoes.Echo.seconds", a_millisecond)
    played, address = Counter(), str(tmp_path / "site")
    latency.latency_row(8, 1, **SMALL, echoes_per_move=[1.6], database=address, played=played)
    found = stored(address)
    assert_was_played(played, found)
    assert found["moves"] >= 600
    assert found["games"] - 8 == found["ended"] > 0


async def a_millisecond(echo):
    return 0.001


def test_a_refused_move_ends_the_benchmark(tmp_path):
    async def raise_without_raises(browser):
        await browser.arrive()
        terms = {"opponent": "champion", "stake": "4300", "rules": "standard to=7"}
        socket = await browser.follow(await browser.create(terms))
        socket.play("raise")
        await socket.reach(socket.version + 1)

    address = str(tmp_path / "site")
    (token,) = enrol(address, 1)
    with serving(brisk_site, address) as server, pytest.raises(RuntimeError, match="refused"):
        measuring.run(raise_without_raises(Browser(server.port, token)))


def test_rounds_are_summed_up_by_their_median_and_range():
    rounds = [{"a": a, "b": 2 * a} for a in (9, 1, 2)]
    assert measuring.medians(rounds, "a") == {"a": 2, "a_least": 1, "a_most": 9, "b": 4}


def test_the_tenth_deal_and_the_champion_are_played():
    assert moves.tenth_deal_row(2, rounds=1)["tenth_deal_to_first"] > 0
    assert moves.champion_row(1, **SMALL)["echoes_per_move_against_champion"] > 0


def test_spectators_hear_a_whole_match():
    figures = spectators.spectators_row(3, rounds=1, rules="standard to=2")
    assert figures["watched_move_bytes_a_spectator"] > len('{"type":"change"}')


def test_two_servers_play_in_an_empty_database_and_refuse_any_other(
    postgresql, redis, monkeypatch, bura
):
    address = postgresql.new_database()
    moves.cluster_row(address, redis.url, tables=2, **SMALL)
    found = stored(address)
    assert found["games"] == found["ended"] == 2
    monkeypatch.setenv(tables.POSTGRESQL_VARIABLE, address)
    monkeypatch.setenv(tables.REDIS_VARIABLE, redis.url)
    refused = bura("bench tables")
    assert (refused.exit_code, "has tables" in refused.stderr) == (1, True)
    assert stored(address) == found


def test_without_addresses_of_its_own_the_suite_says_that_it_skips_two_servers(monkeypatch, bura):
    rows = (
        "moves_row",
        "full_server_row",
        "latency_row",
        "tenth_deal_row",
        "champion_row",
        "spectators_row",
    )
    for row in rows:
        monkeypatch.setattr(tables, row, lambda row=row: {row: 1})
    monkeypatch.delenv(tables.POSTGRESQL_VARIABLE, raising=False)
    monkeypatch.setenv("BURA_DATABASE", "real.sqlite3")
    finished = bura("bench tables --json")
    assert json.loads(finished.stdout) == {"tables": dict.fromkeys(rows, 1)}
    assert tables.POSTGRESQL_VARIABLE in finished.stderr
    assert not Path("real.sqlite3").exists()


def test_a_table_whose_clock_runs_out_stops_the_benchmark_and_says_why(site):
    async def play_too_slowly():
        table = Table([site.port] * 2, enrol(site.address, 2), Counter())
        await table.arrive()
        await table.begin(MATCH)
        site.pass_time(clocks.MOVE_MS + clocks.RESERVE_MS)
        await table.sockets[0].until(lambda: table.is_over)

    site.stop_clock()
    with pytest.raises(RuntimeError, match="clock ran out"):
        measuring.run(play_too_slowly())


def test_the_memory_benchmark_keeps_its_tables_playing():
    figures = memory.memory_suite(tables=30, minutes=0.02, move_seconds=0.6)
    assert (figures["sockets"], figures["moves"]) == (120, 60)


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
