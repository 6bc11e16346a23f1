"""`python -m tests.bench_tables`: `bura bench tables`, with a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys

from bura.lab.load.tables import POSTGRESQL_VARIABLE, REDIS_VARIABLE
from tests.services import PostgreSQL, Redis

if __name__ == "__main__":
    with PostgreSQL() as postgresql, Redis() as redis:
        addresses = {POSTGRESQL_VARIABLE: postgresql.new_database(), REDIS_VARIABLE: redis.url}
        command = [sys.executable, "-m", "bura", "bench", "tables", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=os.environ | addresses).returncode)
