"""No module imports itself by way of others, even inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def imports():
    graph = grimp.build_graph("bura", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_there_is_no_import_cycle():
    TopologicalSorter(imports()).prepare()


def test_a_cycle_would_be_noticed():
    planted = imports()
    planted["bura.cardroom.games.timekeeper"].add("bura.cardroom.room")
    with pytest.raises(CycleError):
        TopologicalSorter(planted).prepare()
