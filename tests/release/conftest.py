import pytest

from tests.release.source import extract_release


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    try:
        return extract_release(tmp_path_factory.mktemp("released"))
    except LookupError as error:
        pytest.fail(str(error), pytrace=False)
