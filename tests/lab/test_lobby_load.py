"""The lobby's benchmark, at a small size."""

from bura.lab.load.lobby import lobby_suite


def test_the_lobby_benchmark_hears_smaller_messages_from_changes_than_from_whole_lobbies():
    figures = lobby_suite(watchers=3, online=10, seconds=0.8, rounds=1)
    change, whole = (
        figures[f"{kind}_bytes_per_second"] / figures[f"{kind}_messages_per_second"]
        for kind in ("changes", "whole")
    )
    assert 100 < change < whole / 2
