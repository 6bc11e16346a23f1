"""`bura bench tables`: what players do, on the browser's own protocol, row by row."""

import os
import sys

from bura.lab.bench import Figures
from bura.lab.load.latency import latency_row
from bura.lab.load.moves import (
    champion_row,
    cluster_row,
    full_server_row,
    moves_row,
    tenth_deal_row,
)
from bura.lab.load.spectators import spectators_row

# Not the site's own settings, which name a database that people play on.
POSTGRESQL_VARIABLE = "BURA_BENCH_POSTGRESQL"
REDIS_VARIABLE = "BURA_BENCH_REDIS"


def tables_suite() -> Figures:
    cluster = _cluster_figures()  # first, so that a wrong address is refused at once
    rows = (moves_row, full_server_row, latency_row, tenth_deal_row, champion_row, spectators_row)
    return {name: value for row in rows for name, value in row().items()} | cluster


def _cluster_figures() -> Figures:
    postgresql, redis = os.environ.get(POSTGRESQL_VARIABLE), os.environ.get(REDIS_VARIABLE)
    if postgresql and redis:
        return cluster_row(postgresql, redis)
    print(
        f"Two servers are not measured: set {POSTGRESQL_VARIABLE} to an empty database's URL, "
        f"and {REDIS_VARIABLE} to a Redis that no site uses.",
        file=sys.stderr,
    )
    return {}
