"""Upgrading a large released database, with a kill on the way.

The long run: python -m tests.release.many_games 1000000
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import inspect, text

from bura.cardroom.games.audit import audit
from bura.store import Database, migrations
from bura.store.copying import copy
from tests.services import PostgreSQL

RELEASE = Path(__file__).parent / "0.1.0"

# It kills itself at the report of progress that it is given the number of, if any.
_UPGRADE = """
import logging, os, resource, sys
from itertools import count
from bura.store import Database, migrations

address, rows_at_once, fatal = sys.argv[1:]
migrations.ROWS_AT_ONCE, reports = int(rows_at_once), count(1)
logging.getLogger("bura.migrations").addFilter(
    lambda report: next(reports) != int(fatal) or os.kill(os.getpid(), 9)
)
Database.open(address).close()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak >> (20 if sys.platform == "darwin" else 10))
"""


def fill(address, count):
    """The release's database, and that many more games. They are won by each player in turn."""
    model = json.loads((RELEASE / "facts.json").read_bytes())["games"]["people"]["id"]
    with (
        Database.open_to_read(str(RELEASE / "bura.sqlite3")) as source,
        Database.open(address, migrate=False) as database,
    ):
        copy(source, database)
        with database.writing() as connection:
            query = text("SELECT creator_id, opponent_id FROM games WHERE id = :id")
            one, other = connection.execute(query, {"id": model}).one()

            def cloned(column):
                # Multiplying by a large odd number scatters the ids, as real ones are.
                value = f"replace({column}, '{model}', CAST(n * 2654435761 % 4294967296 AS TEXT))"
                swapped = value
                for old, new in ((one, "~"), (other, one), ("~", other)):
                    swapped = f"replace({swapped}, '{old}', '{new}')"
                return f"CASE WHEN n % 2 = 0 THEN {value} ELSE {swapped} END"

            for table, key in (("games", "id"), ("seats", "game_id"), ("entries", "game_id")):
                names = [each["name"] for each in inspect(connection).get_columns(table)]
                names = [name for name in names if name != "number"]
                values = (cloned(n) if n.endswith(("id", "owner")) else n for n in names)
                numbers = (
                    f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM ns WHERE n < {count}"
                )
                connection.execute(
                    text(
                        f"WITH RECURSIVE ns(n) AS ({numbers}) "
                        f"INSERT INTO {table} ({', '.join(names)}) "
                        f"SELECT {', '.join(values)} FROM ns, {table} WHERE {key} = '{model}'"
                    )
                )


def upgrade(address, rows_at_once, fatal_report=0):
    command = [sys.executable, "-c", _UPGRADE, address, str(rows_at_once), str(fatal_report)]
    return subprocess.run(command, capture_output=True, text=True)


def kill_and_upgrade(address, count, rows_at_once=migrations.ROWS_AT_ONCE):
    fill(address, count)
    assert upgrade(address, rows_at_once, 1 + count // rows_at_once // 2).returncode == -9
    with Database.open(address, migrate=False) as database:
        assert database.revision() == "0002", "the release can no longer open it"
    began = time.monotonic()
    finished = upgrade(address, rows_at_once)
    peak_mib, progress = finished.stdout, finished.stderr
    assert finished.returncode == 0, progress
    seconds = round(time.monotonic() - began)
    with Database.open(address) as database, database.reading() as connection:
        report = audit(connection)
    assert report.faults == []
    lines = len(progress.splitlines())
    return {"games": report.games, "seconds": seconds, "peak MiB": int(peak_mib), "lines": lines}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, PostgreSQL() as server:
        for name, place in (("SQLite", f"{scratch}/db"), ("PostgreSQL", server.new_database())):
            print(name, kill_and_upgrade(place, int(sys.argv[1])), flush=True)
