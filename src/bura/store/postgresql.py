"""Reaching PostgreSQL, with the settings that make a commit durable and a wait finite."""

from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from bura.store import migrations
from bura.store.errors import StorageError, cause_of, drivers_error

WRITERS = 8

_CONNECTIONS = 16  # the writers, the readers, and some for commands

# Defaults, which the URL may replace. Without them a lost host holds a thread for many minutes.
_PATIENCE = {
    "connect_timeout": "5",
    "tcp_user_timeout": "15000",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "client_encoding": "utf8",
}
_SESSION = (
    "SET lock_timeout = '10s'",
    "SET default_transaction_isolation = 'read committed'",
    # A server that froze, or lost its network, must not keep a game locked.
    "SET idle_in_transaction_session_timeout = '30s'",
    # Every other value waits for the local disk at least, and is the operator's choice.
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
)
_DEADLOCK = "40P01"


def name_of(url: URL) -> str:
    """The address without its password, which may also be in the query."""
    return url.set(query={}).render_as_string(hide_password=True)


def open_engine(url: URL) -> Engine:
    """An engine on the database, once it is known to be reachable and ours."""
    if find_spec("psycopg") is None:
        raise StorageError(
            'PostgreSQL needs psycopg: run pip install ".[cluster]" in the project\'s folder'
        )
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query={**_PATIENCE, **url.query}),
        pool_size=_CONNECTIONS,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"autocommit": True},  # the driver begins no transaction: `Database` does
    )
    event.listen(engine, "connect", _set_up_session)
    name = name_of(url)
    try:
        with engine.connect() as connection:
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise StorageError(f"the database {name} must have the encoding UTF8")
            migrations.check_is_ours(connection, name)
    except DBAPIError as error:
        raise StorageError(f"the database {name} cannot be used: {cause_of(error)}") from error
    finally:
        engine.dispose()
    return engine


def is_deadlock(error: StorageError) -> bool:
    cause = error.__cause__ and drivers_error(error.__cause__)
    return getattr(cause, "sqlstate", None) == _DEADLOCK


def _set_up_session(driver: Any, _: object) -> None:
    for setting in _SESSION:
        driver.execute(setting)
