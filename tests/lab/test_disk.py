"""Bytes on disk do not depend on the machine's speed, so a small run can hold their bounds."""

from bura.lab.load import disk, export


def test_a_deal_between_accounts_takes_under_eight_kilobytes_and_its_review_about_a_page():
    # A file grows by whole pages, and deals differ in length, so a smaller sample strays too far.
    figures = disk.deal_figures("deal", disk.usual_choice, 60, runs=3, are_named=True, reviews=12)
    assert figures["deal_moves"] > 10
    assert 3_000 < figures["deal_bytes"] < 8_000
    assert 1_000 < figures["review_bytes"] < 7_000
    assert 0 < figures["guest_bytes"] < 1_500


def test_the_export_benchmark_downloads_every_game():
    assert export.export_figures(games=20, runs=1)["export_megabytes"] > 20 * 0.003
