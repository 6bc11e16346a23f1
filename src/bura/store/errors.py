"""What goes wrong with a database, in words for its operator."""

from sqlalchemy.exc import DBAPIError


class StorageError(Exception):
    """The database cannot be used, or could not do this. The text is one plain sentence."""


def cause_of(error: Exception) -> str:
    """The driver's own words. SQLAlchemy's would add the statement, and a link."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]
