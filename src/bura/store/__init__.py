"""Every line of SQL, and the migrations. Each module's functions run on a caller's connection."""

from sqlalchemy import Connection

from bura.store.database import Database
from bura.store.errors import StorageError

__all__ = ["Connection", "Database", "StorageError"]
