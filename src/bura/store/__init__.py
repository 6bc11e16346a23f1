"""Every line of SQL, the migrations and the bus. Functions run on their caller's connection."""

from sqlalchemy import Connection

from bura.store.bus import Bus
from bura.store.choosing_bus import open_bus
from bura.store.database import Database
from bura.store.errors import StorageError

__all__ = ["Bus", "Connection", "Database", "StorageError", "open_bus"]
