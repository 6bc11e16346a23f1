"""`bura admin` with no site running. Its acts are tested beside one, in tests/moderation."""

import json

from bura.store import Database, migrations
from tests.site import Site


def test_it_makes_no_database_and_migrates_none(refusal, tmp_path):
    assert "misspelt.sqlite3" in refusal("admin", "log", "--database", "misspelt.sqlite3")
    assert not (tmp_path / "misspelt.sqlite3").exists()
    with Database.open("old.sqlite3", migrate=False) as old:
        with old.writing() as connection:
            migrations.upgrade(connection, "0005")
        assert "run bura serve" in refusal("admin", "ban", "Omid", "--database", "old.sqlite3")
        assert old.revision() == "0005"


def test_accounts_are_found_and_bad_input_gets_one_sentence(bura, refusal, tmp_path):
    with Site(tmp_path / "default.sqlite3") as site:
        for name in ("علی", "علیرضا", "Sara"):
            site.account(name)

    def listed(*arguments):
        found = json.loads(bura("admin", "players", *arguments, "--json").stdout)["players"]
        return [each["name"] for each in found]

    assert bura("admin", "add-operator", "sara").stdout.startswith("Sara is an operator.")
    assert bura("admin", "ban", "علي").stdout == "علی is banned.\n"
    assert listed() == ["Sara", "علیرضا", "علی"]
    assert listed("علي") == ["علی", "علیرضا"]
    assert (listed("--operators"), listed("--banned")) == (["Sara"], ["علی"])
    assert bura("admin", "players", "--banned").stdout.endswith("UTC\tعلی\tbanned\n")
    bura("admin", "rename", "علیرضا", "Reza")
    assert listed("علیرضا") == ["Reza"]

    assert refusal("admin", "ban", "Nobody") == "bura: there is no player by that name.\n"
    assert refusal("admin", "ban", "\udcff") == "bura: there is no player by that name.\n"
    assert "at most 200" in refusal("admin", "ban", "Reza", "--reason", "x" * 201)
    assert "could pass for staff" in refusal("admin", "rename", "Reza", "Admin")
    assert "not an operator" in refusal("admin", "remove-operator", "Reza")
    assert "only one of" in refusal("admin", "players", "Reza", "--banned")
    assert "either" in refusal("admin", "notice", "Hello", "--remove")
