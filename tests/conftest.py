import gc
import shutil

import pytest
from hypothesis import settings

from bura.store import Database
from tests.hashing import hash_cheaply
from tests.seeds import FRESH_SEED
from tests.services import PostgreSQL, Redis
from tests.site import Site, wait_until

pytest_plugins = ["tests.selection"]

settings.register_profile("seeded", derandomize=not FRESH_SEED, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """A collection over all that earlier tests left would stall a site here for seconds."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)  # the default collects too often for Numba and SQLAlchemy


@pytest.fixture(autouse=True)
def cheap_hashes():
    with pytest.MonkeyPatch.context() as patch:
        hash_cheaply(patch.setattr)
        yield patch


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying a database is much quicker than migrating one."""
    file = tmp_path_factory.mktemp("migrated") / "bura.sqlite3"
    Database.open(str(file)).close()
    return file


@pytest.fixture
def site(migrated_file, tmp_path):
    """A running site, which must pass its audit when the test ends."""
    with Site(shutil.copy(migrated_file, tmp_path)) as running:
        yield running


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    """A new, empty database of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "bura.sqlite3")
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def any_site(address, migrated_file):
    if "://" not in address:
        shutil.copy(migrated_file, address)
    with Site(address) as running:
        yield running


@pytest.fixture
def two_sites(postgresql, redis):
    """Two servers that share their games, and the decks that they deal."""
    address = postgresql.new_database()
    with Site(address, redis=redis.url) as first, Site(address, redis=redis.url) as second:
        second.decks = first.decks
        wait_until(lambda: first.room.bus.is_connected and second.room.bus.is_connected)
        yield first, second
