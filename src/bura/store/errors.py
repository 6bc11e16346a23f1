"""What goes wrong with a database, in words for its operator."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout


class StorageError(Exception):
    """The database cannot be used, or could not do this. The text is one plain sentence."""


def drivers_error(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def cause_of(error: Exception) -> str:
    """The driver's first line. The rest, and SQLAlchemy's words, can quote a row's secrets."""
    return str(drivers_error(error)).strip().partition("\n")[0]


def failures_of(engine: Engine) -> tuple[type[Exception], ...]:
    return (DBAPIError, PoolTimeout, engine.dialect.loaded_dbapi.Error)


@contextmanager
def reporting(engine: Engine, name: str) -> Iterator[None]:
    """Turn any failure of the database into a `StorageError`."""
    try:
        yield
    except failures_of(engine) as error:
        raise StorageError(f"the database {name} failed: {cause_of(error)}") from error
