"""The last moment at which any server is known to have been running."""

from sqlalchemy import Connection, bindparam, select, update

from bura.store.schema import heartbeat
from bura.store.statement import Statement

_GET = Statement(select(heartbeat.c.beat_ms))
_LOCK = Statement(select(heartbeat.c.beat_ms).with_for_update())
_STEADY_RUN = Statement(select(heartbeat.c.beat_ms, heartbeat.c.steady_since_ms))
_SET = Statement(update(heartbeat).values(beat_ms=bindparam("to")))

# These rows outgrow the memory, so they go through a temporary file of about 140 KB.
_TRY_THE_DISK = ("SET LOCAL work_mem = '64kB'", "SELECT count(*) FROM generate_series(1, 10000)")


def get(connection: Connection) -> int:
    return int(_GET.first(connection)[0])


def lock(connection: Connection) -> int:
    return int(_LOCK.first(connection)[0])


def set_to(connection: Connection, beat_ms: int) -> None:
    _SET.run(connection, to=beat_ms)


def steady_run(connection: Connection) -> tuple[int, int]:
    """The last beat, and since when there has been no long gap between two."""
    row = _STEADY_RUN.first(connection)
    return int(row[0]), int(row[1])


def set_steady_since(connection: Connection, since_ms: int) -> None:
    connection.execute(update(heartbeat).values(steady_since_ms=since_ms))


def resume(connection: Connection, now_ms: int) -> int:
    """Note that a stop is over, and return when the one before it was."""
    earlier_ms = connection.execute(select(heartbeat.c.resumed_ms)).scalar_one()
    connection.execute(update(heartbeat).values(resumed_ms=now_ms))
    return int(earlier_ms)


def require_room(connection: Connection) -> None:
    """Fail on a full disk, where PostgreSQL refuses moves but still updates this row in place."""
    if connection.dialect.name == "postgresql":
        for statement in _TRY_THE_DISK:
            connection.exec_driver_sql(statement)
