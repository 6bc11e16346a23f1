"""How long one action takes to be acknowledged, on disk."""

from contextlib import closing
from tempfile import TemporaryDirectory

from bura.lab.bench import Figures
from bura.lab.load.people import Caller, medians_ms, timed, timed_moves, timed_moves_in_deal
from bura.lab.load.servers import bare, serving, site_without_pauses


def action_suite(actions: int = 2_000) -> Figures:
    """An action over HTTP, beside a bare FastAPI route that commits one SQLite row."""
    with (
        TemporaryDirectory() as folder,
        serving(site_without_pauses, f"{folder}/site") as ours,
        serving(bare, f"{folder}/bare") as theirs,
        closing(Caller(ours.port)) as player,
        closing(Caller(theirs.port)) as plain,
    ):
        rows = timed(lambda: plain.ask("", "/rows", {"action": "lead As", "version": 1}))
        action_ms, row_ms = medians_ms(actions, timed_moves(player), rows)
        by_deal = (timed_moves_in_deal(player, number) for number in (1, 10))
        first_ms, tenth_ms = medians_ms(actions // 2, *by_deal)
    return {
        "action_median_ms": action_ms,
        "bare_median_ms": row_ms,
        "action_to_bare": action_ms / row_ms,
        "tenth_deal_to_first": tenth_ms / first_ms,
    }
