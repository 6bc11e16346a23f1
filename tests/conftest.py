import pytest
from hypothesis import settings

from tests.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def site(tmp_path):
    """A running site, which must pass its audit when the test ends."""
    with Site(tmp_path / "bura.sqlite3") as running:
        yield running
