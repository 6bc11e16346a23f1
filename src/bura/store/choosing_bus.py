"""Choosing the bus. Redis's client is an extra, so it is imported only when it is asked for."""

from importlib.util import find_spec

from bura.store.bus import Bus
from bura.store.errors import StorageError


def open_bus(url: str | None) -> Bus:
    """A Redis or Valkey server's URL, or None. Raises `StorageError`."""
    if url is None:
        return Bus()
    if find_spec("redis") is None:
        raise StorageError(
            'Redis needs its client: run pip install ".[cluster]" in the project\'s folder'
        )
    from bura.store.redis_bus import RedisBus

    return RedisBus(url)
