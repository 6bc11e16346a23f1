import pytest

from tests.crash import tournament


@pytest.mark.slow
def test_two_hundred_bots_finish_a_tournament_on_two_servers_that_are_killed():
    counts = tournament.hold(rounds=2)
    assert (
        min(counts["kills after a round"], counts["kills in play"], counts["requests cut off"]) > 0
    )
    assert counts["first_by_forfeit"] + counts["second_by_forfeit"] > 0
    assert counts["records"] > 150
