"""Which tests make the quick set and the property tests, and the order in which files start."""

from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test

_TESTS = Path(__file__).parent
_QUICK_FOLDERS = {
    *("api", "cardroom", "fair", "languages", "moderation", "records", "rules", "tournaments"),
    *("verification", "wallet"),
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the quick set")
    parser.addoption("--properties", action="store_true", help="only the property tests")


def pytest_ignore_collect(collection_path, config):
    """Importing the other folders would take much of the quick set's time."""
    is_folder = collection_path.parent == _TESTS and collection_path.is_dir()
    if config.getoption("quick") and is_folder and collection_path.name not in _QUICK_FOLDERS:
        return True
    return None


def _is_slow(item):
    return item.get_closest_marker("slow") is not None


def _is_quick(item):
    database = getattr(item, "callspec", None) and item.callspec.params.get("address")
    return not (_is_slow(item) or "postgresql" in (database, *item.fixturenames))


def _is_property(item):
    return is_hypothesis_test(item.function) or hasattr(item.module, "seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for option, is_wanted in (("quick", _is_quick), ("properties", _is_property)):
        if config.getoption(option):
            config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
            items[:] = filter(is_wanted, items)
    # Slow files start first and quick ones last, so that no worker is left running alone.
    slow_files = {item.path for item in items if _is_slow(item)}
    items.sort(
        key=lambda item: (item.path not in slow_files, item.path.parent.name in _QUICK_FOLDERS)
    )
